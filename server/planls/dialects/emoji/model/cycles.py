"""Finds cycles among the tasks and phases of one plan."""

from collections.abc import Iterator

from planls.dialects.emoji.model.flavours import NodeKind
from planls.dialects.emoji.model.structure import Node, Structure
from planls.dialects.kit.ordering import cycles


def task_cycles(structure: Structure) -> Iterator[tuple[list[Node], frozenset[Node]]]:
    """For each group of nodes that wait for each other: one cycle, and the group."""
    edges = [(owner, target) for owner, _, target in structure.all_dependencies() if target]
    # Usually every dependency is on an earlier task, and then there can be no cycle.
    if any(to.place >= owner.place or to.kind is NodeKind.PHASE for owner, to in edges):
        # A phase waits for its tasks, so a task that waits for its own phase is on a cycle.
        graph = {node: list(node.tasks) for node in structure.parts}
        for owner, target in edges:
            graph[owner].append(target)
        yield from cycles(graph)


def nodes_on_cycles(structure: Structure) -> set[Node]:
    return {node for _, group in structure.derive(task_cycles) for node in group}
