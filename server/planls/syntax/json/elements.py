"""Incremental JSON parsing: array elements that an edit did not touch are reused.

The edit is found by comparing the old and new text. Runs of elements before and after it are
copied with their cached results, so a keystroke does not visit every element.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import compress, count
from typing import Any, NamedTuple, TypeVar

from planls.findings import Problem
from planls.syntax.tree import Array, Node, Scalar, shifted
from planls.text import Span

R = TypeVar("R")

_Results = dict[Callable[..., object], tuple[tuple[object, ...], list[Any]]]


class Difference(NamedTuple):
    """The span of an edit's new text, and how much longer the file became."""

    span: Span
    growth: int

    @classmethod
    def between(cls, old: str, new: str) -> "Difference":
        most = min(len(old), len(new))
        head = _agreement(most, lambda a, b: new.startswith(old[a:b], a))
        tail = _agreement(
            most - head, lambda a, b: new.endswith(old[-b : len(old) - a], 0, len(new) - a)
        )
        return cls(Span(head, len(new) - tail), len(new) - len(old))


def _agreement(most: int, agree: Callable[[int, int], bool]) -> int:
    """How many characters match. A binary search lets C code do the comparing."""
    low, high = 0, most
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if agree(low, middle) else (low, middle - 1)
    return low


class _Run(NamedTuple):
    """A run of reused elements: its new index, its old index and its length."""

    here: int
    there: int
    length: int


class Elements(Array):
    """An array that is not inside another. `nodes` keep the spans of the parse that made them."""

    def __init__(self, start: int, earlier: "Elements | None") -> None:
        self.span = Span(start, start)
        self.flow = True
        self.nodes: list[Node] = []
        self.shifts: list[int] = []
        self._with_errors: list[int] = []
        self._runs: list[_Run] = []
        self._results: _Results = {}
        self._earlier_results: _Results = earlier._results if earlier else {}

    @cached_property
    def items(self) -> list[Node]:  # type: ignore[override]
        return [self.item(index) for index in range(len(self.nodes))]

    def item(self, index: int) -> Node:
        node, shift = self.nodes[index], self.shifts[index]
        return shifted(node, shift) if shift else node

    def span_of(self, index: int) -> Span:
        return self.nodes[index].span.shift(self.shifts[index])

    def index_from(self, offset: int) -> int:
        """The first element that ends at or after `offset`."""
        return bisect_left(range(len(self.nodes)), offset, key=lambda i: self.span_of(i).end)

    def add(self, node: Node, *, has_error: bool) -> None:
        """`has_error` is for a syntax error in the element, or between it and the one before."""
        if has_error:
            self._with_errors.append(len(self.nodes))
        self.nodes.append(node)
        self.shifts.append(0)

    def reuse_from(self, earlier: "Elements", offset: int, edit: Difference) -> int | None:
        """Add the run of valid elements that begins at `offset`, if any, and return its end."""
        before = offset < edit.span.start
        if not before and offset < edit.span.end:
            return None
        moved = 0 if before else edit.growth
        first = earlier.index_from(offset - moved + 1)
        next_error = bisect_left(earlier._with_errors, first)
        stop = (earlier._with_errors[next_error : next_error + 1] or [len(earlier.nodes)])[0]
        if before:
            stop = min(stop, earlier.index_from(edit.span.start + 1))
        # How a scalar is read depends on what follows it.
        if first < stop and isinstance(earlier.nodes[stop - 1], Scalar):
            stop -= 1
        if first >= stop or earlier.span_of(first).start != offset - moved:
            return None
        self._runs.append(_Run(len(self.nodes), first, stop - first))
        self.nodes += earlier.nodes[first:stop]
        shifts = earlier.shifts[first:stop]
        self.shifts += [shift + moved for shift in shifts] if moved else shifts
        return self.span_of(-1).end

    def each(self, compute: Callable[..., R], *arguments: object) -> list[R]:
        """`compute(node, *arguments)` for every element, worked out only for those that are new.

        `compute` is the key, so pass a named function. Spans in a result need the element's shift.
        """
        known = self._results.get(compute)
        if known and known[0] == arguments:
            return known[1]
        earlier = self._earlier_results.get(compute)
        results: list[R] = []
        if earlier and earlier[0] == arguments:
            for here, there, length in self._runs:
                results += [compute(node, *arguments) for node in self.nodes[len(results) : here]]
                results += earlier[1][there : there + length]
        results += [compute(node, *arguments) for node in self.nodes[len(results) :]]
        self._results[compute] = arguments, results
        return results

    def where(
        self, compute: Callable[..., R | None], *arguments: object
    ) -> Iterator[tuple[int, R]]:
        """The results of `each` that are true, with their elements' indexes."""
        results = self.each(compute, *arguments)
        return zip(compress(count(), results), filter(None, results), strict=True)

    def problems(
        self, check: Callable[..., Iterable[Problem]], *arguments: object
    ) -> Iterator[Problem]:
        """Like `each`, for a check that returns a list. Its problems get current offsets."""
        for index, found in self.where(check, *arguments):
            yield from (problem.shift(self.shifts[index]) for problem in found)
