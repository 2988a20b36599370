"""Rules for `tasks.md`."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from planls.dialects.base.protocol import Plan
from planls.dialects.base.rules import rule
from planls.dialects.kit.passages import Passage
from planls.dialects.kit.tasks import Task
from planls.dialects.openspec.model.tasks_file import BULLET, TasksFile
from planls.dialects.openspec.project.change import follows_default_schema
from planls.findings import Fix, Problem, Related, Severity
from planls.syntax.blocks import in_each
from planls.syntax.markdown.lines import blank_out, scan_lines
from planls.text import Edit, Span, insert
from planls.wording import quoted

_GROUP_NUMBER = re.compile(r"([0-9]++)\.(?:[ \t]|$)")
_NUMBER = re.compile(r"[0-9]{1,9}")
_LIST_ITEM = re.compile(rf"([ \t]*+){BULLET}[ \t]++(?![-*_ \t]++$)(?=\S)")
_LONG_BOX = re.compile(rf"\s*+{BULLET}\s*+(\[[^\[\]]{{1,40}}+\])\s++[0-9]++\.[0-9]")
_BOX_WITHOUT_BULLET = re.compile(r"\s*+(\[[ xX]\])\s++\S")
_DONE_WORDS = ("done", "xx", "ok", "complete", "completed")


def _under_default_schema(plan: Plan[TasksFile], problems: Iterator[Problem]) -> Iterator[Problem]:
    """Looks up the schema only if there is a problem, since that needs the YAML parser."""
    first = list(islice(problems, 1))
    if first and follows_default_schema(plan.files, plan.path):
        yield from chain(first, problems)


@rule("numbering", Severity.WARNING)
def numbering(plan: Plan[TasksFile]) -> Iterator[Problem]:
    """Under a `## N. Title` heading, each task number starts with N and is used once.

    People and agents refer to tasks by number, so a repeated one gets the wrong task done or
    ticked. Gaps are fine, and so are tasks without a number.

    Wrong:

    ```markdown openspec/changes/add-tax/tasks.md
    ## 1. Build

    - [ ] 1.1 Work out the tax
    - [ ] 1.1 Show the tax
    ```

    Right:

    ```markdown openspec/changes/add-tax/tasks.md
    ## 1. Build

    - [ ] 1.1 Work out the tax
    - [ ] 1.2 Show the tax
    ```
    """
    return _under_default_schema(plan, _misnumbered(plan.doc))


def _misnumbered(document: TasksFile) -> Iterator[Problem]:
    first: dict[str, Task[None]] = {}
    free = _FreeNumbers(document)
    for heading, _, tasks in document.groups:
        numbered = _GROUP_NUMBER.match(heading.title) if heading else None
        if numbered is None:
            continue
        group = numbered[1]
        for task in tasks:
            if not task.id:
                continue
            leading = task.id.partition(".")[0]
            if leading.lstrip("0") != group.lstrip("0"):
                prefix, related = group, []
                cause = f"stands in group {quoted(group)}, but its number points to another group"
            elif (earlier := first.setdefault(task.id, task)) is not task:
                prefix = task.id.rpartition(".")[0]
                related = [Related(earlier.name_span, "It is first used here.")]
                cause = "has the number of an earlier task"
            else:
                continue
            new = free.take(prefix)
            yield Problem(
                task.name_span,
                f"Task {task.name} {cause}, so a reference to it may reach the wrong task. "
                f"The next free number is {quoted(new)}.",
                [Fix(f"Renumber it {quoted(new)}", [Edit(task.name_span, new)])],
                related,
            )


class _FreeNumbers:
    def __init__(self, document: TasksFile) -> None:
        self._document = document
        self._highest: dict[str, int] = {}

    def take(self, prefix: str) -> str:
        """The number after the highest that begins with `prefix`. Each is given out once."""
        if not self._highest:
            for id in self._document.by_id:
                before, _, last = id.rpartition(".")
                number = _NUMBER.match(last)
                highest = max(self._highest.get(before, 0), int(number[0]) if number else 0)
                self._highest[before] = highest
        self._highest[prefix] = self._highest.get(prefix, 0) + 1
        return f"{prefix}.{self._highest[prefix]}"


@rule("no-tasks", Severity.WARNING)
def no_tasks(plan: Plan[TasksFile]) -> Iterator[Problem]:
    """The items in `tasks.md` need checkboxes.

    OpenSpec counts only list items that begin with a box. With none, it shows the change as having
    no tasks, and archives it without asking about unfinished work.

    Wrong:

    ```markdown openspec/changes/add-tax/tasks.md
    1. Work out the tax
    2. Show the tax
    ```

    Right:

    ```markdown openspec/changes/add-tax/tasks.md
    1. [ ] Work out the tax
    2. [ ] Show the tax
    ```
    """
    return _under_default_schema(plan, iter(()) if plan.doc.tasks else _unboxed_list(plan.text))


def _unboxed_list(text: str) -> Iterator[Problem]:
    lines = list(scan_lines(text))
    items = [(line, found) for line in lines if (found := _LIST_ITEM.match(line.text))]
    boxes = [(line, found) for line in lines if (found := _BOX_WITHOUT_BULLET.match(line.text))]
    if boxes:
        first, title = boxes[0][0], "Put a bullet before each box"
        edits = [insert(line.start + found.start(1), "- ") for line, found in boxes]
    elif items:
        first, title = items[0][0], "Add a box to each item"
        outermost = min(len(found[1]) for _, found in items)
        ends = (line.start + found.end() for line, found in items if len(found[1]) == outermost)
        edits = [insert(end, "[ ] ") for end in ends]
    else:
        return
    yield Problem(
        first.span.trimmed(text),
        "OpenSpec counts no task in this file, so it cannot track the work. A task is a list item "
        "that begins with a box, as in `- [ ] 1.1 Title`.",
        [Fix(title, edits)],
    )


@rule("malformed-line", Severity.WARNING)
def malformed_line(plan: Plan[TasksFile]) -> Iterator[Problem]:
    """A task needs a bullet, and a box with at most one character in it.

    OpenSpec does not count any other line. The change then looks finished while that work is
    still open.

    Wrong:

    ```markdown openspec/changes/add-tax/tasks.md
    - [x] 1.1 Work out the tax
    - [WIP] 1.2 Show the tax
    ```

    Right:

    ```markdown openspec/changes/add-tax/tasks.md
    - [x] 1.1 Work out the tax
    - [ ] 1.2 Show the tax
    ```
    """
    return _under_default_schema(plan, _uncounted_lines(plan.doc))


def _uncounted_lines(document: TasksFile) -> Iterator[Problem]:
    found = list(in_each(document.blocks, _uncounted, document.grammar.line))
    if found and document.tasks:
        prose = blank_out(document.source.text)
        yield from (problem for problem in found if problem.span.of(prose).strip())


def _uncounted(passage: Passage, task_line: re.Pattern[str]) -> Iterator[Problem]:
    for line in passage.lines():
        found = _LONG_BOX.match(line.text) or _BOX_WITHOUT_BULLET.match(line.text)
        if found is None or task_line.match(line.text):
            continue
        span = Span(*found.span(1)).shift(line.start)
        if found.re is _LONG_BOX:
            box = "[x]" if found[1][1:-1].strip().lower() in _DONE_WORDS else "[ ]"
            cause, advice = f"{quoted(found[1])} is not a checkbox", "Write `[ ]` or `[x]`."
            fix = Fix(f"Change to `{box}`", [Edit(span, box)])
        else:
            cause, advice = "This box has no bullet", "Begin the line with `- `."
            fix = Fix("Add a bullet", [insert(span.start, "- ")])
        message = f"{cause}, so OpenSpec does not count this task and may call the change finished."
        yield Problem(span, f"{message} {advice}", [fix])
