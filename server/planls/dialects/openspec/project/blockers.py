"""What keeps a live change from being archived, in a few words each, for its status."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from planls.dialects.openspec.model.delta import Delta
from planls.dialects.openspec.model.metadata import RETIRE_CAPABILITIES, SKIP_SPECS
from planls.dialects.openspec.project.change import Change, change_name, read
from planls.dialects.openspec.project.merge import Merge, merge_of
from planls.text import Location, Source, Span, line_around
from planls.wording import clip


class Blocker(NamedTuple):
    """A mistake that a rule reports as an error."""

    location: Location
    reason: str


def blockers(change: Change) -> Iterator[Blocker]:
    """The first one in each file."""
    for capability, path in change.deltas.items():
        delta = read(change.files, path, Delta)
        if delta is None:
            yield Blocker(_top(Source(path, "")), f"the delta for {capability} cannot be read")
        elif first := next(_in_delta(change, capability, delta), None):
            yield first
    for path in change.misplaced:
        if source := change.files.source(path):
            yield Blocker(_top(source), f"{path.name} is where OpenSpec does not read it")
    metadata = change.metadata
    if metadata and change.has_unusable_skip:
        span = metadata.asks_for(SKIP_SPECS) or Span(0, 0)
        yield Blocker(Location(metadata.source, span), "skip_specs cannot be used")


def awaited(change: Change) -> list[Path]:
    """A delta of each change that must be archived before this one."""
    merges = filter(None, (merge_of(change.files, path) for path in change.deltas.values()))
    paths = (entry.holder.source.path for merge in merges for entry in merge.providers.values())
    return list({change_name(path): path for path in paths}.values())


def _top(source: Source) -> Location:
    return Location(source, line_around(source.text, 0))


def _in_delta(change: Change, capability: str, delta: Delta) -> Iterator[Blocker]:
    if not (delta.entries or delta.unpaired):
        yield Blocker(_top(delta.source), f"the delta for {capability} changes nothing")
    for entry in delta.unpaired:
        yield Blocker(entry.location, "a rename lacks its other half")
    for entry, _ in delta.clashes:
        yield Blocker(entry.location, f"{_named(entry.name)} is in the delta twice")
    for entry in delta.written:
        if not entry.holder.block.is_complete:
            yield Blocker(entry.location, f"{_named(entry.name)} lacks text or a scenario")
        for heading in entry.holder.block.bare_headings:
            location = Location(delta.source, heading.line.shift(entry.holder.offset))
            yield Blocker(location, f"{_named(heading.title)} is not a requirement")
    if merge := merge_of(change.files, delta.source.path):
        yield from _in_merge(change, capability, merge)


def _in_merge(change: Change, capability: str, merge: Merge) -> Iterator[Blocker]:
    if merge.main and merge.main_fault:
        location = Location(merge.main.source, merge.main_fault.span)
        yield Blocker(location, f"the main spec of {capability} is malformed")
    for entry in merge.missing:
        if entry not in merge.providers and merge.is_refused(entry):
            yield Blocker(entry.location, f"{_named(entry.name)} is not in the main spec")
    for entry in merge.dropped:
        yield Blocker(entry.location, f"{_named(entry.name)} drops a scenario")
    if merge.empties_spec and not change.has_flag(RETIRE_CAPABILITIES):
        yield Blocker(merge.delta.removed[0].location, f"it leaves {capability} empty")


def _named(name: str) -> str:
    return f'"{clip(name, 40)}"'
