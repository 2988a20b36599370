"""Completion of task ids, marks, dependencies and requirement ids."""

import re
from collections.abc import Iterator

from planls.assist import Completion, CompletionKind
from planls.dialects.base.protocol import Plan
from planls.dialects.speckit.model.document import FeatureFile
from planls.dialects.speckit.model.ids import STORY, ids_in
from planls.dialects.speckit.model.patterns import TASK_START, WORD_START
from planls.dialects.speckit.model.task_facts import DEPENDENCY_PHRASE, SpecKitTask
from planls.dialects.speckit.model.tasks_file import TasksFile
from planls.dialects.speckit.project.feature import Feature
from planls.text import Span, line_around
from planls.wording import clip

_AFTER_BOX = re.compile(r"[ \t]*+[-*+] \[[ xX]\] \**(?P<typed>(?:T-?[0-9]*)?)")
_AFTER_ID = re.compile(rf"{TASK_START}[*_:]*+(?: \[[^\[\]]++\])* (?P<typed>(?:\[\w*)?)")
_IN_DEPENDENCIES = re.compile(
    rf"(?i:{DEPENDENCY_PHRASE})(?:[ *_:：,、/+–-]|and |T-?[0-9]\w*+(?=.))*+(?P<typed>(?:T-?\w*)?)$"
)
_IN_REQUIREMENT = re.compile(rf"{WORD_START}(?P<typed>(?P<prefix>N?FR|SC)-[\w.]{{0,12}})$")
_REST_OF_WORD = re.compile(r"[A-Za-z0-9]*")
_MOST_TEXT_READ = 400


def complete(plan: Plan[FeatureFile], offset: int) -> Iterator[Completion]:
    start = max(line_around(plan.text, offset).start, offset - _MOST_TEXT_READ)
    before, feature = plan.text[start:offset], Feature.of(plan.files, plan.path)
    rest = _REST_OF_WORD.match(plan.text, offset)

    def typed(found: re.Match[str]) -> Span:
        return Span(start + found.start("typed"), rest.end() if rest else offset)

    if found := _IN_REQUIREMENT.search(before):
        yield from _requirements(feature, found["prefix"], typed(found))
    elif not isinstance(tasks := plan.doc, TasksFile):
        return
    elif found := _AFTER_BOX.fullmatch(before):
        new = next(tasks.free_ids(without=tasks.task_at(offset) if found["typed"] else None))
        yield Completion(typed(found), new, CompletionKind.VALUE, "the next free id")
    elif (task := tasks.task_at(offset)) is None:
        return
    elif found := _AFTER_ID.fullmatch(before):
        span = typed(found) if found["typed"] else Span(offset, offset)
        closed = bool(found["typed"]) and plan.text.startswith("]", span.end)
        yield from _marks(feature, tasks, task, Span(span.start, span.end + closed))
    elif found := _IN_DEPENDENCIES.search(before):
        yield from _earlier_tasks(tasks, task, typed(found))


def _requirements(feature: Feature, prefix: str, span: Span) -> Iterator[Completion]:
    spec = feature.spec
    for each in spec.requirement_by_id.values() if spec else ():
        if each.id.startswith(prefix) and each.id_span != span:
            yield Completion(span, each.id, CompletionKind.REFERENCE, clip(each.text, 200))


def _marks(
    feature: Feature, tasks: TasksFile, task: SpecKitTask, span: Span
) -> Iterator[Completion]:
    line, spec = task.text.line.string, feature.spec
    if "[P]" not in line:
        yield Completion(span, "[P]", CompletionKind.VALUE, "may run in parallel")
    phase = next(group.span for group in tasks.groups if task in group.tasks)
    heading = next(block for block in tasks.blocks if block.offset == phase.start)
    own = [cited.id for cited in heading.derive(ids_in) if cited.kind == STORY][:1]
    for story in sorted(spec.stories.values() if spec else (), key=lambda s: s.id not in own):
        if f"[{story.id}]" not in line:
            yield Completion(span, f"[{story.id}]", CompletionKind.REFERENCE, clip(story.title))


def _earlier_tasks(tasks: TasksFile, task: SpecKitTask, span: Span) -> Iterator[Completion]:
    """The nearest first."""
    named = {
        d.first for d in task.facts.dependencies if not d.span.shift(task.offset).touches(span)
    }
    for each in reversed(tasks.tasks):
        if each.offset < task.offset and each.id not in named:
            yield Completion(span, each.id, CompletionKind.REFERENCE, clip(each.title))
