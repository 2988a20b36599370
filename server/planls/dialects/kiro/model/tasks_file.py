"""A parsed `tasks.md`."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from planls.dialects.kiro.model.graph import Graph, fence_with_waves, first_json_fence
from planls.dialects.kiro.model.number_lists import NumberList, dependencies, references
from planls.dialects.kiro.model.numbers import parent_of
from planls.dialects.kiro.model.task_line import GRAMMAR, KiroTask, TaskFacts, has_star
from planls.dialects.kit.passages import Heading, Passage
from planls.dialects.kit.tasks import Checklist, nest_by_indent
from planls.syntax.blocks import BlockCache
from planls.text import Source

_GRAPH_TITLE = re.compile(r"(?i)\W*Task Dependency Graph\W*")


class PlacedGraph(NamedTuple):
    graph: Graph
    offset: int
    """Add it to the graph's spans."""


class PlacedList(NamedTuple):
    numbers: NumberList
    offset: int
    """Add it to the list's spans."""


class TasksFile(Checklist[TaskFacts]):
    def __init__(self, source: Source, cache: BlockCache) -> None:
        super().__init__(source, cache, GRAMMAR)
        self.tasks = [
            task
            for task, following in zip_longest(self.tasks, self.tasks[1:])
            if _is_numbered(task, following)
        ]
        nest_by_indent(self.tasks)
        _nest_by_number(self.tasks)

    @cached_property
    def optional(self) -> set[KiroTask]:
        """The tasks with a star, and their sub-tasks."""
        found: set[KiroTask] = set()
        for task in self.tasks:
            if task.parent in found or has_star(task):
                found.add(task)
        return found

    def required(self, tasks: list[KiroTask]) -> list[KiroTask]:
        return [task for task in tasks if task not in self.optional]

    @cached_property
    def required_leaves(self) -> list[KiroTask]:
        return [task for task in self.required(self.tasks) if not task.children]

    @property
    def finished(self) -> bool:
        deciding = self.required_leaves or self.required(self.tasks) or self.tasks
        return all(task.done for task in deciding) if deciding else self.all_boxes_ticked()

    @cached_property
    def known_numbers(self) -> set[str]:
        """The tasks' numbers. `2` counts if there is a `2.1`, whose parent may be a heading."""
        return {*self.by_id, *(parent_of(id) for id in self.by_id if "." in id)}

    @cached_property
    def references(self) -> list[PlacedList]:
        return list(self._lists(references))

    @cached_property
    def dependencies(self) -> list[PlacedList]:
        return list(self._lists(dependencies))

    def _lists(self, read: Callable[[Passage], list[NumberList]]) -> Iterator[PlacedList]:
        for block in self.blocks:
            for numbers in block.derive(read):
                yield PlacedList(numbers, block.offset)

    def owner(self, offset: int) -> KiroTask | None:
        """The task that a detail line belongs to. Only a heading ends a task's details."""
        task = self.task_above(offset)
        return task if task and task.heading is self.heading_above(offset) else None

    @cached_property
    def graph_heading(self) -> Heading | None:
        titled = (h for h in self.headings if h.level == 2 and _GRAPH_TITLE.fullmatch(h.title))
        return next(titled, None)

    @cached_property
    def graph(self) -> PlacedGraph | None:
        """Without the usual heading, which may be translated, any fence with waves is taken."""
        start, end, read = 0, len(self.source.text), fence_with_waves
        if heading := self.graph_heading:
            start, read = heading.span.start, first_json_fence
            later = (h.span.start for h in self.headings if h.level <= 2 and h.span.start > start)
            end = next(later, end)
        elif '"waves"' not in self.source.text:
            return None
        for block in self.blocks:
            if start <= block.offset < end and (graph := block.derive(read)):
                return PlacedGraph(graph, block.offset + graph.start)
        return None

    @cached_property
    def wave_of(self) -> dict[KiroTask, int]:
        """The index of each task's wave. A task that is in none has its parent's."""
        entries = self.graph.graph.by_id if self.graph else {}
        found: dict[KiroTask, int] = {}
        for task in self.tasks if entries else ():
            if entry := entries.get(task.id):
                found[task] = entry.wave
            elif task.parent in found:
                found[task] = found[task.parent]
        return found


def _is_numbered(task: KiroTask, following: KiroTask | None) -> bool:
    """`- [ ] 404 pages load` is a checklist item, unless a task `404.1` follows it."""
    if "." in task.id or task.text.line["dot"]:
        return True
    return following is not None and parent_of(following.id) == task.id


def _nest_by_number(tasks: list[KiroTask]) -> None:
    """cc-sdd does not indent sub-tasks. Put such a `2.1` under the `2.` above it."""
    above: dict[str, KiroTask] = {}
    for task in tasks:
        if task.parent is None:
            parent = above.get(parent_of(task.id))
            if parent and parent.heading is task.heading:
                parent.adopt(task)
            elif "." not in task.id:
                above.clear()
            above[task.id] = task
