"""Finds the requirements that two live changes both rewrite."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from planls.dialects.openspec.model.blocks import Operation
from planls.dialects.openspec.model.delta import Delta, Entry
from planls.dialects.openspec.project.capability import Capability
from planls.dialects.openspec.project.merge import scenarios_not_in

_MOST_RIVALS = 10


class Conflict(NamedTuple):
    entry: Entry
    rivals: list[Entry]
    """The other changes' entries. At most ten are listed."""
    stacked: bool
    """Whether the blocks merge without loss if the one with fewer scenarios is archived first."""


def conflicts(capability: Capability, delta: Delta) -> Iterator[Conflict]:
    others = capability.entries(without=delta.source.path)
    if not others:
        return
    for entry in (*delta.removed, *delta.written):
        same_name = others.get(delta.name_before(entry), ())
        if len(same_name) < 2 or entry in delta.clashing:
            continue
        rivals = (each for each in same_name if _are_rivals(entry, each))
        stacked: list[Entry] = []
        clashing: list[Entry] = []
        for rival in islice(rivals, _MOST_RIVALS):
            is_stacked = extends(entry, rival) or extends(rival, entry)
            (stacked if is_stacked else clashing).append(rival)
        if clashing or stacked:
            yield Conflict(entry, clashing or stacked, stacked=not clashing)


def _are_rivals(entry: Entry, other: Entry) -> bool:
    if other.side or other.holder.source.path == entry.holder.source.path:
        return False
    operations = {entry.operation, other.operation}
    if len(operations) == 2:
        return Operation.ADDED not in operations
    return (
        Operation.REMOVED not in operations and entry.holder.block.body != other.holder.block.body
    )


def extends(entry: Entry, other: Entry) -> bool:
    """Whether both modify the requirement, and `entry` has all the other's scenarios and more."""
    larger, smaller = entry.holder.block, other.holder.block
    return (
        entry.operation is other.operation is Operation.MODIFIED
        and len(larger.scenarios) > len(smaller.scenarios)
        and not scenarios_not_in(smaller, larger.scenario_names)
    )
