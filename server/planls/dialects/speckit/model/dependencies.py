"""Resolves the dependencies that the tasks of one file name."""

import re
from bisect import bisect_left, bisect_right
from functools import cached_property
from typing import NamedTuple

from planls.dialects.kit.ordering import cycles
from planls.dialects.speckit.model.ids import number_of, split_id
from planls.dialects.speckit.model.task_facts import SpecKitTask
from planls.limits import MAX_DEPENDENCIES, InputTooLargeError
from planls.text import Span

_WORD_AFTER_ID = re.compile(r"[-._]\w+$")


class Edge(NamedTuple):
    task: SpecKitTask
    needs: SpecKitTask
    span: Span
    """The id or range that names `needs`."""


class Unresolved(NamedTuple):
    task: SpecKitTask
    id: str
    span: Span


class Dependencies:
    def __init__(self, tasks: list[SpecKitTask], by_id: dict[str, SpecKitTask]) -> None:
        self._tasks, self._by_id = tasks, by_id
        self.edges: dict[SpecKitTask, list[Edge]] = {}
        """Only for the tasks that name a dependency, in the file's order."""
        self.unresolved: list[Unresolved] = []
        count = 0
        for task in tasks:
            for first, last, relative in task.facts.dependencies:
                span = relative.shift(task.offset)
                found = self.tasks_named(first, last)
                if not found:
                    self.unresolved.append(Unresolved(task, first, span))
                if (count := count + len(found)) > MAX_DEPENDENCIES:
                    limit = f"{MAX_DEPENDENCIES:,} dependencies, the limit."
                    raise InputTooLargeError(f"The tasks have more than {limit}", span)
                # A range or a family of ids may include the task that names it.
                names_itself = first == task.id and last is None
                needed = (each for each in found if each is not task or names_itself)
                self.edges.setdefault(task, []).extend(Edge(task, each, span) for each in needed)

    def tasks_named(self, first: str, last: str | None = None) -> list[SpecKitTask]:
        """A range means the tasks that exist in it, and `T012` may mean `T012a` and `T012b`."""
        if last:
            return self._numbered(*sorted([number_of(first), number_of(last)]))
        if task := self._by_id.get(first) or self._by_id.get(_WORD_AFTER_ID.sub("", first)):
            return [task]
        number = number_of(first)
        family = [t for t in self._numbered(number, number) if "".join(split_id(t.id)[:2]) == first]
        return family or [task for task, covers in self._ranges if number in covers]

    def _numbered(self, low: int, high: int) -> list[SpecKitTask]:
        numbers, tasks = self._by_number
        return tasks[bisect_left(numbers, low) : bisect_right(numbers, high)]

    @cached_property
    def _by_number(self) -> tuple[list[int], list[SpecKitTask]]:
        tasks = sorted(self._by_id.values(), key=lambda task: (number_of(task.id), task.offset))
        return [number_of(task.id) for task in tasks], tasks

    @cached_property
    def _ranges(self) -> list[tuple[SpecKitTask, range]]:
        return [(task, task.facts.covers) for task in self._tasks if task.facts.covers]

    def needed_by(self, task: SpecKitTask) -> list[SpecKitTask]:
        return list(dict.fromkeys(edge.needs for edge in self.edges.get(task, ())))

    @cached_property
    def cycles(self) -> list[tuple[list[SpecKitTask], frozenset[SpecKitTask]]]:
        edges = self.edges
        if all(edge.needs.offset < task.offset for task in edges for edge in edges[task]):
            return []
        graph = {task: [e.needs for e in edges[task] if e.needs in edges] for task in edges}
        return list(cycles(graph))

    @cached_property
    def outside_cycles(self) -> dict[SpecKitTask, list[Edge]]:
        """The edges that are not part of a cycle."""
        if not self.cycles:
            return self.edges
        group_of = {task: group for _, group in self.cycles for task in group}
        return {
            task: [edge for edge in edges if edge.needs not in group_of.get(task, ())]
            for task, edges in self.edges.items()
        }
