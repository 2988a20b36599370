"""Finds the requirements that two live changes both rewrite."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from planls.dialects.openspec.model.blocks import Operation
from planls.dialects.openspec.model.delta import Delta, Entry
from planls.dialects.openspec.project.capability import Capability
from planls.dialects.openspec.project.merge import scenarios_not_in
from planls.workspace import Workspace

_MOST_RIVALS = 10


class Conflict(NamedTuple):
    entry: Entry
    rivals: list[Entry]
    """The other changes' entries. At most ten are listed."""
    stacked: bool
    """Whether the blocks merge without loss if the one with fewer scenarios is archived first."""


_Versions = dict[Operation, dict[str, list[Entry]]]
"""The entries for one requirement, by operation and text, so that equal ones are compared once."""


def conflicts(capability: Capability, delta: Delta) -> Iterator[Conflict]:
    if not capability.entries(without=delta.source.path):
        return
    shared = capability.files.derive(_shared_requirements, capability.root, capability.name)
    for entry in (*delta.removed, *delta.written):
        versions = shared.get(delta.name_before(entry))
        if versions is None or entry in delta.clashing:
            continue
        stacked: list[Entry] = []
        clashing: list[Entry] = []
        for rival in islice(_rivals(entry, versions), _MOST_RIVALS):
            is_stacked = extends(entry, rival) or extends(rival, entry)
            (stacked if is_stacked else clashing).append(rival)
        if clashing or stacked:
            yield Conflict(entry, clashing or stacked, stacked=not clashing)


def _shared_requirements(files: Workspace, root: Path, capability: str) -> dict[str, _Versions]:
    found: dict[str, _Versions] = {}
    for name, entries in Capability(files, root, capability).entries().items():
        if entries[0].holder.source is not entries[-1].holder.source:
            versions = found[name] = {}
            for each in entries:
                texts = versions.setdefault(each.operation, {})
                texts.setdefault(_text(each), []).append(each)
    return found


def _text(entry: Entry) -> str:
    return "" if entry.operation is Operation.REMOVED else entry.holder.block.body


def _rivals(entry: Entry, versions: _Versions) -> Iterator[Entry]:
    adds = entry.operation is Operation.ADDED
    for operation in (Operation.ADDED,) if adds else (Operation.MODIFIED, Operation.REMOVED):
        for text, entries in versions.get(operation, {}).items():
            if operation is not entry.operation or text != _text(entry):
                path = entry.holder.source.path
                yield from (each for each in entries if each.holder.source.path != path)


def extends(entry: Entry, other: Entry) -> bool:
    """Whether both modify the requirement, and `entry` has all the other's scenarios and more."""
    larger, smaller = entry.holder.block, other.holder.block
    return (
        entry.operation is other.operation is Operation.MODIFIED
        and len(larger.scenarios) > len(smaller.scenarios)
        and not scenarios_not_in(smaller, larger.scenario_names)
    )
