"""A parsed `tasks.md`."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from planls.dialects.kit.passages import Passage
from planls.dialects.kit.tasks import Checklist, Group, TaskState
from planls.dialects.speckit.model.dependencies import Dependencies
from planls.dialects.speckit.model.ids import free_ids, split_id
from planls.dialects.speckit.model.patterns import TASK_ID
from planls.dialects.speckit.model.task_facts import GRAMMAR, SpecKitTask, TaskFacts
from planls.syntax.blocks import BlockCache
from planls.text import Source, Span

_ALMOST_A_TASK = re.compile(
    r"(?<![^\r\n])(?P<indent>[ \t]*+)(?P<bullet>[-*+][ \t]*+)?\[(?P<inside>[ \txX]{0,3}|P)\]"
    rf"(?P<gap>[ \t]*+)\**(?P<id>{TASK_ID})"
)
_PHASE = re.compile(r"(?i)\b(?:phase|fase|faza|etapa|фаза|этап)|阶段|階段|フェーズ|단계|เฟส")


class BrokenTask(NamedTuple):
    """A line with a task's id, after a box that is written wrongly."""

    line: re.Match[str]
    offset: int

    @property
    def id(self) -> str:
        return self.line["id"]

    @property
    def ticked(self) -> bool:
        return "x" in self.line["inside"].lower()

    @property
    def span(self) -> Span:
        return Span(self.line.end("indent"), self.line.end()).shift(self.offset)


class TasksFile(Checklist[TaskFacts]):
    def __init__(self, source: Source, cache: BlockCache) -> None:
        super().__init__(source, cache, GRAMMAR)

    @cached_property
    def broken(self) -> list[BrokenTask]:
        """Only those whose id no task has. The others are remarks about a task."""
        return [
            BrokenTask(line, block.offset)
            for block in self.blocks
            for line in block.derive(_almost_tasks)
            if line["id"] not in self.by_id
        ]

    @property
    def finished(self) -> bool:
        if any(task.unfinished for task in self.tasks):
            return False
        if not all(line.ticked for line in self.broken):
            return False
        return bool(self.tasks or self.broken) or self.all_boxes_ticked()

    @cached_property
    def steps(self) -> list[list[SpecKitTask]]:
        """The tasks in running order. A step is one plain task, or a run of `[P]` tasks."""
        steps: list[list[SpecKitTask]] = []
        previous = None
        for task in self.tasks:
            if previous and task.facts.parallel and _continues_run(previous, task):
                steps[-1].append(task)
            else:
                steps.append([task])
            previous = task
        return steps

    @cached_property
    def runs(self) -> list[list[SpecKitTask]]:
        """The steps with more than one task."""
        return [step for step in self.steps if len(step) > 1]

    @cached_property
    def repeats(self) -> list[tuple[SpecKitTask, SpecKitTask]]:
        """Each task whose id is taken, after the task that has it.

        A list under a heading that is not a phase may repeat the ids of other sections.
        """
        if len(self.by_id) == len(self.tasks):
            return []
        firsts: dict[tuple[int, str], SpecKitTask] = {}
        found = []
        for group in self.groups:
            scope = -1 if _is_phase(group) else group.span.start
            for task in group.tasks:
                if task.state is not TaskState.SET_ASIDE and task.facts.covers is None:
                    first = firsts.setdefault((scope, task.id), task)
                    if first is not task:
                        found.append((first, task))
        return found

    @cached_property
    def dependencies(self) -> Dependencies:
        return Dependencies(self.tasks, self.by_id)

    @cached_property
    def by_story(self) -> dict[str, list[SpecKitTask]]:
        found: dict[str, list[SpecKitTask]] = {}
        for task in self.tasks:
            for story in dict.fromkeys(label.story for label in task.facts.labels):
                found.setdefault(story, []).append(task)
        return found

    def free_ids(self, without: SpecKitTask | None = None) -> Iterator[str]:
        """`without` is a task whose id is still being typed."""
        taken = [line.id for line in self.broken]
        for task in self.tasks:
            if task is not without:
                covers = task.facts.covers
                taken.append(f"{split_id(task.id)[0]}{covers[-1]:03}" if covers else task.id)
        yield from free_ids(taken)


def _almost_tasks(passage: Passage) -> list[re.Match[str]]:
    return [
        line
        for line in _ALMOST_A_TASK.finditer(passage.visible)
        if not GRAMMAR.line.match(line[0]) and (line["bullet"] or line["inside"] != "P")
    ]


def _continues_run(previous: SpecKitTask, task: SpecKitTask) -> bool:
    return (
        previous.facts.parallel is not None
        and not previous.last_in_list
        and not task.text.line["heading"]
    )


def _is_phase(group: Group[TaskFacts]) -> bool:
    return group.heading is None or _PHASE.search(group.heading.title) is not None
