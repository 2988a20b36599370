"""Completion of criteria and task numbers in `tasks.md`."""

import re
from collections.abc import Iterator

from planls.assist import Completion, CompletionKind
from planls.dialects.base.protocol import Plan
from planls.dialects.kiro.model.graph import Graph, task_list
from planls.dialects.kiro.model.number_lists import DEPENDS_LABEL, REQUIREMENTS_LABEL
from planls.dialects.kiro.model.numbers import FreeNumbers, numeric, parent_of
from planls.dialects.kiro.model.task_line import KiroTask
from planls.dialects.kiro.model.tasks_file import TasksFile
from planls.dialects.kiro.project.spec import Spec
from planls.text import Span, line_around
from planls.wording import clip

_AFTER_BOX = re.compile(r"(?P<indent>[ \t]*+)- \[.\](?:\\?\*)? ")
_LIST_SO_FAR = re.compile(r"(?:[^_*]*[-–,，、] ?)?")
_NUMBER_CHARACTERS = "0123456789."
_NUMBER = re.compile(r"[0-9][0-9.]*")
_REST_OF_NUMBER = re.compile(r"[0-9.]*")
_MOST_TEXT_READ = 1_000


def complete(plan: Plan[TasksFile], offset: int) -> Iterator[Completion]:
    tasks, text = plan.doc, plan.text
    start = max(line_around(text, offset).start, offset - _MOST_TEXT_READ)
    before = text[start:offset].rstrip(_NUMBER_CHARACTERS)
    rest = _REST_OF_NUMBER.match(text, offset)
    span = Span(start + len(before), rest.end() if rest else offset)
    if tasks.graph and _in_wave(tasks.graph.graph, offset - tasks.graph.offset):
        yield from _wave_members(
            tasks, tasks.graph.graph, span, in_quotes=before.count('"') % 2 == 1
        )
    elif box := _AFTER_BOX.fullmatch(before):
        yield from _next_numbers(tasks, start, len(box["indent"].expandtabs(4)), span)
    elif (listed := _listed_after(REQUIREMENTS_LABEL, before)) is not None:
        file = Spec.of(plan.files, plan.path).requirements
        for id in sorted(file.criteria.keys() - listed, key=numeric) if file else ():
            detail = clip(file.criteria[id].text, 200) if file else ""
            yield Completion(span, id, CompletionKind.REFERENCE, detail)
    elif (listed := _listed_after(DEPENDS_LABEL, before)) is not None:
        own = tasks.owner(offset)
        listed |= {task.id for task in (own, *own.ancestors())} if own else set()
        earlier = [task for task in tasks.by_id.values() if task.id not in listed]
        earlier.sort(key=lambda task: (task.offset > offset, abs(task.offset - offset)))
        yield from (_task(task, span) for task in earlier)


def _listed_after(label: re.Pattern[str], before: str) -> set[str] | None:
    """The numbers between the label and the cursor. None if the cursor is not in such a list."""
    for found in label.finditer(before):
        if _LIST_SO_FAR.fullmatch(before, found.end()):
            return set(_NUMBER.findall(before, found.end()))
    return None


def _in_wave(graph: Graph, offset: int) -> bool:
    lists = filter(None, map(task_list, graph.waves))
    return any(
        each.span.start < offset < each.span.end + (graph.text[each.span.end - 1] != "]")
        for each in lists
    )


def _wave_members(
    tasks: TasksFile, graph: Graph, span: Span, *, in_quotes: bool
) -> Iterator[Completion]:
    """Open sub-tasks that are in no wave come first."""
    leaves = [task for task in tasks.by_id.values() if not task.children]
    leaves.sort(key=lambda t: (t.id in graph.by_id, t.done, "." not in t.id, t.offset))
    for task in leaves:
        yield _task(task, span, None if in_quotes else f'"{task.id}"')


def _task(task: KiroTask, span: Span, text: str | None = None) -> Completion:
    return Completion(span, task.id, CompletionKind.REFERENCE, clip(task.title), text=text)


def _next_numbers(tasks: TasksFile, line: int, indent: int, span: Span) -> Iterator[Completion]:
    above = tasks.task_above(line - 1)
    family = [above, *above.ancestors()] if above else []
    parents = [task.id for task in family if task.text.indent < indent][:1]
    if not parents:  # A sub-task may be written flush left.
        flush = above and "." in above.id and above.text.indent == indent
        parents = [parent_of(above.id), ""] if above and flush else [""]
    free = FreeNumbers(task.id for task in tasks.tasks if task.offset != line)
    for parent in parents:
        number = free.next_under(parent) + ("" if parent else ".")
        yield Completion(span, number, CompletionKind.VALUE, "the next free number")
