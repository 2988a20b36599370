"""Checkbox tasks, read by a grammar that each dialect supplies."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from planls.dialects.kit.passages import (
    AT_HEADINGS_AND_TASKS,
    FENCES_AND_COMMENTS,
    Heading,
    Passage,
    Skip,
    cut_passages,
)
from planls.limits import MAX_DEPTH, MAX_TASKS, InputTooLargeError
from planls.syntax.blocks import BlockCache
from planls.text import Source, Span
from planls.wording import clip

F = TypeVar("F")

_BOX = re.compile(r"(?<![^\r\n])[ \t]*+[-*+][ \t]++\[([^\]\r\n])\](?![(\[])")


class TaskState(StrEnum):
    OPEN = "open"
    RUNNING = "running"
    DONE = "done"
    SET_ASIDE = "set aside"


class TaskText(Generic[F]):
    """One task's text. It is cached with its passage, so it knows nothing of other tasks."""

    def __init__(self, grammar: "TaskGrammar[F]", line: re.Match[str], start: int) -> None:
        self.line = line
        """The grammar's match of the first line."""
        self.start = start
        self.id: str = line["id"] or ""
        self.state = grammar.state(line)
        self.indent = _indent(line.string)
        self.visible = line.string
        """The first line and the indented lines below it, without fences and comments."""
        self.last_in_list = False
        """Whether other text follows it in its passage."""
        self._read = grammar.read

    @cached_property
    def facts(self) -> F:
        return self._read(self.line, self.visible)


class Task(Generic[F]):
    """A task at its place in a file. Spans in `facts` count from `offset`; the others do not."""

    __slots__ = ("children", "heading", "id", "last_in_list", "offset", "parent", "state", "text")

    def __init__(self, text: TaskText[F], offset: int, heading: Heading | None) -> None:
        self.text = text
        self.offset = offset
        self.heading = heading
        """The nearest heading above."""
        self.id = text.id
        self.state = text.state
        self.last_in_list = text.last_in_list
        """Whether other text comes between this task and the next."""
        self.parent: Task[F] | None = None
        self.children: list[Task[F]] = []

    @property
    def facts(self) -> F:
        """What the grammar's `read` made of the task."""
        return self.text.facts

    @property
    def mark(self) -> str:
        return self.text.line["mark"]

    @property
    def title(self) -> str:
        return self.text.line["title"].strip()

    @property
    def name(self) -> str:
        """What messages call it."""
        return clip(self.id or self.title, 40)

    @property
    def done(self) -> bool:
        return self.state is TaskState.DONE

    @property
    def unfinished(self) -> bool:
        return self.state is TaskState.OPEN or self.state is TaskState.RUNNING

    def group_span(self, group: str) -> Span:
        """Where a named group of the grammar's pattern matched."""
        return Span(*self.text.line.span(group)).shift(self.offset)

    @property
    def name_span(self) -> Span:
        return self.group_span("id" if self.id else "title")

    @property
    def box_span(self) -> Span:
        mark = self.group_span("mark")
        return Span(mark.start - 1, mark.end + 1)

    @property
    def line_span(self) -> Span:
        return Span(self.offset, self.offset + len(self.text.line.string))

    @property
    def span(self) -> Span:
        """The first line and its details, without the sub-tasks."""
        return Span(self.offset, self.offset + len(self.text.visible))

    def adopt(self, child: "Task[F]") -> None:
        child.parent = self
        self.children.append(child)

    def ancestors(self) -> Iterator["Task[F]"]:
        """Its parent first."""
        task = self.parent
        while task:
            yield task
            task = task.parent

    def with_descendants(self) -> Iterator["Task[F]"]:
        pending = [self]
        while pending:
            task = pending.pop()
            yield task
            pending += reversed(task.children)


@dataclass(frozen=True, eq=False)
class TaskGrammar(Generic[F]):
    line: re.Pattern[str]
    """Matches a task's first line. Its groups are `mark`, `id` (may be absent) and `title`."""
    state: Callable[[re.Match[str]], TaskState]
    read: Callable[[re.Match[str], str], F]
    """Reads the format's own facts from that match and the task's whole visible text."""
    ticks: str = "x"
    """The marks that planls may write for a done task. The first is the default."""
    skip: Skip = FENCES_AND_COMMENTS


class Group(NamedTuple, Generic[F]):
    """The tasks under one `##` heading. Those above the first such heading have none."""

    heading: Heading | None
    span: Span
    tasks: list[Task[F]]


class Checklist(Generic[F]):
    """A parsed task file. A dialect subclasses it to add what else the file holds."""

    def __init__(self, source: Source, cache: BlockCache, grammar: TaskGrammar[F]) -> None:
        self.source = source
        self.grammar = grammar
        self.blocks = cut_passages(source.text, cache, grammar.skip, AT_HEADINGS_AND_TASKS)
        self.headings: list[Heading] = []
        self.tasks: list[Task[F]] = []
        heading = None
        for block in self.blocks:
            texts, offset = block.derive(_read_tasks, grammar), block.offset
            begins_with_task = bool(texts) and texts[0].start == 0
            if self.tasks and not begins_with_task:
                self.tasks[-1].last_in_list = True
            if (own := block.value.heading) and not begins_with_task:
                heading = Heading(own.level, own.title, own.span.shift(offset))
                self.headings.append(heading)
            self.tasks += [Task(text, offset + text.start, heading) for text in texts]
        if len(self.tasks) > MAX_TASKS:
            raise InputTooLargeError(f"This file has more than {MAX_TASKS:,} tasks, the limit.")

    @cached_property
    def by_id(self) -> dict[str, Task[F]]:
        """The first task with each id."""
        return {task.id: task for task in reversed(self.tasks) if task.id}

    @cached_property
    def groups(self) -> list[Group[F]]:
        """Only the groups that have tasks."""
        end = len(self.source.text)
        headings = [heading for heading in self.headings if heading.level <= 2]
        starts = [0, *(heading.span.start for heading in headings)]
        spans = map(Span, starts, [*starts[1:], end])
        groups = [
            Group[F](heading if heading and heading.level == 2 else None, span, [])
            for heading, span in zip([None, *headings], spans, strict=True)
        ]
        for task in self.tasks:
            groups[bisect_right(starts, task.offset) - 1].tasks.append(task)
        return [group for group in groups if group.tasks]

    @property
    def title(self) -> str:
        return next((heading.title for heading in self.headings if heading.level == 1), "")

    @cached_property
    def tick(self) -> str:
        """The tick that the file uses most."""
        return max(self.grammar.ticks, key=[task.mark for task in self.tasks].count)

    def task_at(self, offset: int) -> Task[F] | None:
        """The task whose first line or details hold `offset`."""
        task = self.task_above(offset)
        if task is None:
            return None
        lines = self.source.lines
        return task if lines.line_at(offset) <= lines.line_at(task.span.end) else None

    def task_above(self, offset: int) -> Task[F] | None:
        """The last task that starts at or before `offset`."""
        index = bisect_right(self.tasks, offset, key=lambda task: task.offset)
        return self.tasks[index - 1] if index else None

    def heading_above(self, offset: int) -> Heading | None:
        index = bisect_right(self.headings, offset, key=lambda heading: heading.span.start)
        return self.headings[index - 1] if index else None

    def all_boxes_ticked(self) -> bool:
        """Whether the file has checkboxes, tasks or not, and all are ticked."""
        marks = {mark for block in self.blocks for mark in _BOX.findall(block.value.visible)}
        return bool(marks) and marks <= {"x", "X"}


def _read_tasks(passage: Passage, grammar: TaskGrammar[F]) -> list[TaskText[F]]:
    tasks: list[TaskText[F]] = []
    ends: list[int] = []
    for line in passage.lines():
        if found := grammar.line.match(line.text):
            tasks.append(TaskText(grammar, found, line.start))
            ends.append(line.span.end)
        elif tasks and not tasks[-1].last_in_list:
            if _indent(line.text) > tasks[-1].indent:
                ends[-1] = line.span.end
            else:
                tasks[-1].last_in_list = True
    for task, end in zip(tasks, ends, strict=True):
        task.visible = passage.visible[task.start : end]
    return tasks


def _indent(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip(" \t"))].expandtabs(4))


def nest_by_indent(tasks: list[Task[F]]) -> None:
    """Put each task under the nearest one above with less indentation and the same heading."""
    above: list[Task[F]] = []
    for task in tasks:
        while above and (
            above[-1].text.indent >= task.text.indent or above[-1].heading is not task.heading
        ):
            above.pop()
        if len(above) >= MAX_DEPTH:
            raise InputTooLargeError(f"Tasks nest more than {MAX_DEPTH} deep.", task.line_span)
        if above:
            above[-1].adopt(task)
        above.append(task)


def progress(tasks: list[Task[F]]) -> str:
    """Such as "2/5 done"."""
    aside = sum(task.state is TaskState.SET_ASIDE for task in tasks)
    done = f"{sum(task.done for task in tasks)}/{len(tasks)} done"
    return f"{done}, {aside} set aside" if aside else done
