"""A delta, `specs/CAPABILITY/spec.md` in a change: what it adds, modifies, removes and renames."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from planls.dialects.openspec.model.blocks import ListedName, Operation, fold
from planls.dialects.openspec.model.specs import Placed, Section, SpecFile
from planls.syntax.blocks import BlockCache
from planls.text import Location, Source, Span


class Entry:
    """One place where a delta names a requirement."""

    __slots__ = ("holder", "listed", "name", "operation", "section")

    def __init__(
        self,
        operation: Operation,
        section: Section,
        holder: Placed,
        listed: ListedName | None = None,
    ) -> None:
        self.operation = operation
        self.section = section
        self.holder = holder
        """The requirement's block, or the block in which `listed` is a line."""
        self.listed = listed
        self.name = listed.name if listed else holder.block.name

    @property
    def side(self) -> str:
        """`FROM` or `TO` in a rename, and otherwise empty."""
        return self.listed.side if self.listed else ""

    @property
    def label(self) -> str:
        """What messages call this kind of entry."""
        return f"`{self.side}:`" if self.side else self.operation

    @property
    def name_span(self) -> Span:
        return (self.listed or self.holder.block).name_span.shift(self.holder.offset)

    @property
    def line(self) -> Span:
        return (self.listed or self.holder.block).line.shift(self.holder.offset)

    @property
    def location(self) -> Location:
        return Location(self.holder.source, self.name_span)


class Rename(NamedTuple):
    old: Entry
    new: Entry


class Clash(NamedTuple):
    """Two entries that OpenSpec does not allow in one delta. `entry` is the one to change."""

    entry: Entry
    other: Entry


class Delta(SpecFile):
    def __init__(self, source: Source, cache: BlockCache) -> None:
        super().__init__(source, cache)
        self.added: list[Entry] = []
        self.modified: list[Entry] = []
        self.removed: list[Entry] = []
        self.renames: list[Rename] = []
        self.unpaired: list[Entry] = []
        """The `FROM:` and `TO:` lines that lack the other half."""
        self.delta_sections = [section for section in self.sections if section.operation]
        for section in self.delta_sections:
            if section.operation is Operation.RENAMED:
                self._pair_renames(section)
            elif section.operation is Operation.REMOVED:
                self.removed += _removals(section)
            elif operation := section.operation:
                entries = self.added if operation is Operation.ADDED else self.modified
                entries += [Entry(operation, section, each) for each in section.requirements]

    def _pair_renames(self, section: Section) -> None:
        old = None
        for holder in section.blocks:
            for listed in holder.block.listed_names:
                entry = Entry(Operation.RENAMED, section, holder, listed)
                if listed.side == "FROM":
                    self.unpaired += [old] if old else []
                    old = entry
                elif listed.side and old:
                    self.renames.append(Rename(old, entry))
                    old = None
                elif listed.side:
                    self.unpaired.append(entry)
        self.unpaired += [old] if old else []

    @cached_property
    def written(self) -> list[Entry]:
        """The entries that hold a whole requirement."""
        return [*self.added, *self.modified]

    @cached_property
    def entries(self) -> list[Entry]:
        return [*(each for pair in self.renames for each in pair), *self.removed, *self.written]

    @cached_property
    def _old_names(self) -> dict[str, str]:
        found: dict[str, str] = {}
        for old, new in self.renames:
            found[new.name] = found.get(old.name, old.name)
        return found

    def name_before(self, entry: Entry) -> str:
        """The name that the entry's requirement has before this delta's renames."""
        if not self.renames or entry.operation is Operation.ADDED:
            return entry.name
        return self._old_names.get(entry.name, entry.name)

    @cached_property
    def replaced(self) -> frozenset[str]:
        """The names, in the main spec, of the requirements that this delta modifies or removes."""
        return frozenset(map(self.name_before, (*self.modified, *self.removed)))

    @cached_property
    def clashes(self) -> list[Clash]:
        named = [*self.removed, *self.written]
        if not self.renames and len({each.name for each in named}) == len(named):
            return []
        found = dict(_repeats(sorted(named, key=lambda each: each.line)))
        for side in zip(*self.renames, strict=True):
            found |= dict(_repeats(list(side)))
        old_names = {old.name: old for old, _ in self.renames}
        old_folded = {fold(name): old for name, old in old_names.items()}
        new_names = {new.name: new for _, new in self.renames}
        for entries, others in ((self.modified, old_names), (self.added, new_names)):
            found |= {each: others[each.name] for each in entries if each.name in others}
        found |= {each: old for each in self.removed if (old := old_folded.get(fold(each.name)))}
        return [Clash(*pair) for pair in found.items()]

    @cached_property
    def clashing(self) -> frozenset[Entry]:
        return frozenset(clash.entry for clash in self.clashes)


class StrayDelta(SpecFile):
    """A delta at a path where OpenSpec does not read it."""


def _removals(section: Section) -> Iterator[Entry]:
    for holder in section.blocks:
        if holder.name:
            yield Entry(Operation.REMOVED, section, holder)
        for listed in holder.block.listed_names:
            if not listed.side:
                yield Entry(Operation.REMOVED, section, holder, listed)


def _repeats(entries: list[Entry]) -> Iterator[Clash]:
    first: dict[str, Entry] = {}
    for entry in entries:
        if first.setdefault(entry.name, entry) is not entry:
            yield Clash(entry, first[entry.name])
