"""Finds what makes an order of work unsound: dependency cycles, and files written at one time."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from planls.graph import cycle_groups, cycle_through

N = TypeVar("N", bound=Hashable)

_LONGEST_CYCLE_SHOWN = 12


def cycles(graph: Mapping[N, Sequence[N]]) -> Iterator[tuple[list[N], frozenset[N]]]:
    """For each set of nodes that wait for each other: one cycle among them, and the set.

    The cycle is the shortest through the set's first node, which it has at both ends.
    """
    groups = cycle_groups(graph)
    reported: set[N] = set()
    for node in graph:
        if node in groups and node not in reported:
            group = groups[node]
            reported |= group
            inside = {each: [to for to in graph[each] if to in group] for each in group}
            yield cycle_through(node, inside.__getitem__) or [], group


def spell_cycle(names: Iterable[str]) -> str:
    """Such as "A → B → A". The middle of a long cycle is left out."""
    shown = list(names)
    if len(shown) > _LONGEST_CYCLE_SHOWN:
        left_out = shown[_LONGEST_CYCLE_SHOWN - 2 : -1]
        shown[_LONGEST_CYCLE_SHOWN - 2 : -1] = [f"{len(left_out):,} more"]
    return " → ".join(shown)


def shared_files(together: Mapping[N, Iterable[str]]) -> dict[str, list[N]]:
    """Given what each of some simultaneous tasks writes, the files with several writers."""
    writers: dict[str, list[N]] = {}
    for node, paths in together.items():
        for path in dict.fromkeys(paths):
            writers.setdefault(path, []).append(node)
    return {path: nodes for path, nodes in writers.items() if len(nodes) > 1}
