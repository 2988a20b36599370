"""Dependency graphs: each node maps to the nodes that it waits for. Nothing here recurses."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

N = TypeVar("N", bound=Hashable)


def reachable(starts: Iterable[N], edges: Callable[[N], Iterable[N]]) -> set[N]:
    """`starts` and every node that they lead to."""
    seen = set(starts)
    pending = list(seen)
    while pending:
        for node in edges(pending.pop()):
            if node not in seen:
                seen.add(node)
                pending.append(node)
    return seen


def dependents(graph: Mapping[N, Sequence[N]]) -> dict[N, list[N]]:
    """The graph with its edges turned round."""
    turned: dict[N, list[N]] = {node: [] for node in graph}
    for node, targets in graph.items():
        for target in targets:
            turned[target].append(node)
    return turned


def levels(graph: Mapping[N, Sequence[N]]) -> dict[N, int]:
    """Each node's longest chain of dependencies. Nodes in or behind a cycle are left out."""
    waiting = {node: len(targets) for node, targets in graph.items()}
    turned = dependents(graph)
    found = {node: 0 for node, count in waiting.items() if not count}
    ready = deque(found)
    while ready:
        node = ready.popleft()
        for dependent in turned[node]:
            waiting[dependent] -= 1
            if not waiting[dependent]:
                found[dependent] = found[node] + 1
                ready.append(dependent)
    return found


def cycle_groups(graph: Mapping[N, Sequence[N]]) -> dict[N, frozenset[N]]:
    """For each node on a cycle, all the nodes that share a cycle with it."""
    turned = dependents(graph)
    placed: set[N] = set()
    found: dict[N, frozenset[N]] = {}
    for root in reversed(list(_finishing_order(graph))):
        if root in placed:
            continue
        members = frozenset(reachable([root], lambda n: (m for m in turned[n] if m not in placed)))
        placed.update(members)
        if len(members) > 1 or root in graph[root]:
            found.update(dict.fromkeys(members, members))
    return found


def _finishing_order(graph: Mapping[N, Sequence[N]]) -> Iterator[N]:
    seen: set[N] = set()
    for root in graph:
        if root in seen:
            continue
        seen.add(root)
        stack = [(root, iter(graph[root]))]
        while stack:
            for node in stack[-1][1]:
                if node not in seen:
                    seen.add(node)
                    stack.append((node, iter(graph[node])))
                    break
            else:
                yield stack.pop()[0]


def cycle_through(start: N, edges: Callable[[N], Iterable[N]]) -> list[N] | None:
    """The shortest way from `start` back to itself, with `start` at both ends."""
    came_from: dict[N, N] = {}
    pending = deque([start])
    while pending and start not in came_from:
        node = pending.popleft()
        for target in edges(node):
            if target not in came_from:
                came_from[target] = node
                pending.append(target)
    if start not in came_from:
        return None
    path = [start, came_from[start]]
    while path[-1] != start:
        path.append(came_from[path[-1]])
    return path[::-1]
