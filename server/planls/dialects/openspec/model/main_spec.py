"""A main spec, `openspec/specs/CAPABILITY/spec.md`, and the faults that OpenSpec rejects it for."""

from collections.abc import Collection, Iterator
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from planls.dialects.openspec.model.blocks import fold
from planls.dialects.openspec.model.specs import Placed, Section, SpecFile
from planls.text import Span, line_around


class FaultKind(Enum):
    DELTA_SECTION = auto()
    OUTSIDE_REQUIREMENTS = auto()
    NAMED_TWICE = auto()
    NO_TEXT = auto()
    NO_SCENARIO = auto()
    BARE_HEADING = auto()
    NO_PURPOSE = auto()
    NO_REQUIREMENTS = auto()


class Fault(NamedTuple):
    kind: FaultKind
    span: Span
    inside: str = ""
    """The requirement whose replacement or removal also ends the fault."""

    def ends_with_merge(self, replaced: Collection[str]) -> bool:
        """Merging adds `## Requirements` if it is missing, and replaces whole requirements."""
        return self.kind is FaultKind.NO_REQUIREMENTS or self.inside in replaced


class MainSpec(SpecFile):
    @cached_property
    def by_name(self) -> dict[str, Placed]:
        """The first requirement with each name."""
        return {each.block.name: each for each in reversed(self.requirements)}

    @cached_property
    def by_folded_name(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for name in self.by_name:
            found.setdefault(fold(name), []).append(name)
        return found

    @cached_property
    def has_purpose(self) -> bool:
        """Whether the first heading called Purpose, of any level, has anything under it."""
        for section in self.sections:
            if section.title.lower() == "purpose":
                return bool(section.head.block.body or section.requirements)
            block = section.head.block
            for index, heading in enumerate(block.headings):
                if heading.title.lower() == "purpose":
                    later = block.headings[index + 1 :]
                    ends = (each.line.start for each in later if each.level <= heading.level)
                    end = next(ends, None)
                    goes_on = (
                        end is None and heading.level == 1 and section is not self.sections[-1]
                    )
                    return goes_on or bool(block.text[heading.line.end : end].strip())
        return False

    def fault_after(self, replaced: Collection[str]) -> Fault | None:
        """The first that outlasts a delta which modifies or removes these requirements."""
        return next((each for each in self.faults if not each.ends_with_merge(replaced)), None)

    @cached_property
    def faults(self) -> list[Fault]:
        """Those of the structure come first, since they are often the cause of the others."""
        home = self.titled("requirements")
        found = [*self._structure_faults(home), *(_content_faults(home) if home else ())]
        top = line_around(self.source.text, 0)
        if not self.has_purpose:
            found.append(Fault(FaultKind.NO_PURPOSE, top))
        if home is None or not (home.requirements or home.head.block.headings):
            found.append(Fault(FaultKind.NO_REQUIREMENTS, top))
        return found

    def _structure_faults(self, home: Section | None) -> Iterator[Fault]:
        for section in self.sections:
            if section.operation:
                yield Fault(FaultKind.DELTA_SECTION, section.head.line)
            elif section is not home:
                for each in section.requirements:
                    yield Fault(FaultKind.OUTSIDE_REQUIREMENTS, each.line)
            elif len(self.by_name) < len(self.requirements):
                for each in section.requirements:
                    if self.by_name[each.name] is not each:
                        yield Fault(FaultKind.NAMED_TWICE, each.line)


def _content_faults(home: Section) -> Iterator[Fault]:
    for heading in home.head.block.headings[:1]:
        if heading.level == 4:  # A scenario that has lost its requirement.
            yield Fault(FaultKind.BARE_HEADING, heading.line.shift(home.head.offset))
    for each in home.blocks:
        block = each.block
        if block.name and not block.is_complete:
            kind = FaultKind.NO_SCENARIO if block.statement else FaultKind.NO_TEXT
            yield Fault(kind, each.line, block.name)
        else:
            for heading in block.bare_headings:
                yield Fault(FaultKind.BARE_HEADING, heading.line.shift(each.offset), block.name)
