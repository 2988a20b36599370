"""What main specs and deltas have in common: sections that hold requirements."""

from bisect import bisect_right
from functools import cached_property

from planls.dialects.openspec.model.blocks import BlockText
from planls.dialects.openspec.model.cutting import cut_blocks
from planls.syntax.blocks import BlockCache
from planls.text import Location, Source, Span


class Placed:
    """A block at its place in a file. Spans in `block` count from `offset`; the others do not."""

    __slots__ = ("block", "offset", "source")

    def __init__(self, source: Source, offset: int, block: BlockText) -> None:
        self.source = source
        self.offset = offset
        self.block = block

    @property
    def name(self) -> str:
        return self.block.name

    @property
    def name_span(self) -> Span:
        return self.block.name_span.shift(self.offset)

    @property
    def line(self) -> Span:
        return self.block.line.shift(self.offset)

    @property
    def span(self) -> Span:
        """Up to the start of the next block."""
        return Span(self.offset, self.offset + len(self.block.text))

    @property
    def location(self) -> Location:
        return Location(self.source, self.name_span)


class Section:
    """A `##` heading and the requirements under it. The top of a file is one with no title."""

    def __init__(self, head: Placed) -> None:
        self.head = head
        """The heading, and the text down to the first requirement."""
        self.title = head.block.section
        self.operation = head.block.operation
        self.requirements: list[Placed] = []

    @property
    def span(self) -> Span:
        last = self.requirements[-1] if self.requirements else self.head
        return Span(self.head.offset, last.span.end)

    @property
    def blocks(self) -> list[Placed]:
        return [self.head, *self.requirements]

    def block_at(self, offset: int) -> Placed:
        index = bisect_right(self.requirements, offset, key=lambda each: each.offset)
        return self.requirements[index - 1] if index else self.head


class SpecFile:
    def __init__(self, source: Source, cache: BlockCache) -> None:
        self.source = source
        blocks, self.open_fence = cut_blocks(source.text, cache)
        self.sections: list[Section] = []
        for block in blocks:
            placed = Placed(source, block.offset, block.value)
            if not placed.block.name:
                self.sections.append(Section(placed))
            elif self.sections:
                self.sections[-1].requirements.append(placed)
            else:
                self.sections.append(Section(Placed(source, 0, BlockText(""))))
                self.sections[0].requirements.append(placed)
        self.sections = self.sections or [Section(Placed(source, 0, BlockText("")))]

    @cached_property
    def requirements(self) -> list[Placed]:
        """Those of every section."""
        return [each for section in self.sections for each in section.requirements]

    def section_at(self, offset: int) -> Section:
        index = bisect_right(self.sections, offset, key=lambda each: each.head.offset)
        return self.sections[index - 1]

    def titled(self, title: str) -> Section | None:
        """The first section with this title, which is given in lower case."""
        return next((each for each in self.sections if each.title.lower() == title), None)
