"""Finding cycles among the tasks and phases of one plan."""

from collections.abc import Iterator

from planls.dialects.emoji.model.flavours import NodeKind
from planls.dialects.emoji.model.structure import Node, Structure
from planls.graph import cycle_groups, cycle_through


def _graph(structure: Structure) -> dict[Node, list[Node]]:
    """A phase waits for its tasks, so a task that waits for its own phase is on a cycle."""
    graph = {node: list(node.tasks) for node in structure.parts}
    for owner, _, target in structure.all_dependencies():
        if target:
            graph[owner].append(target)
    return graph


def nodes_on_cycles(structure: Structure) -> Iterator[tuple[Node, frozenset[Node]]]:
    """Each node on a cycle, with all the nodes that share a cycle with it."""
    # Usually every dependency is on an earlier task, and then there can be no cycle.
    if any(
        target and (target.place >= owner.place or target.kind is NodeKind.PHASE)
        for owner, _, target in structure.all_dependencies()
    ):
        yield from cycle_groups(_graph(structure)).items()


def task_cycles(structure: Structure) -> Iterator[list[Node]]:
    """One cycle for each group of nodes that wait for each other."""
    groups = dict(structure.derive(nodes_on_cycles))
    graph = _graph(structure) if groups else {}
    inside = {node: [n for n in graph[node] if n in group] for node, group in groups.items()}
    seen: set[Node] = set()
    for node in structure.parts:
        is_new = node in groups and node not in seen
        if is_new and (cycle := cycle_through(node, inside.__getitem__)):
            seen |= groups[node]
            yield cycle
