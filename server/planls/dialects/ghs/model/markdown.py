"""A parsed Markdown file of a bundle: the plan, the snapshot or the review."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from planls.dialects.ghs.model.cards import Card, cut_cards
from planls.syntax.blocks import Block, BlockCache
from planls.syntax.markdown.blocks import cut
from planls.syntax.markdown.parser import read_markdown
from planls.syntax.markdown.result import Verbatim
from planls.text import Span

CONTRACT = "> SCOPE CONTRACT"

_CONTRACT_LINE = re.compile(r"(?<![^\r\n]) {0,3}(>[ \t*_]*+SCOPE CONTRACT)")
_BEFORE_HEADING = re.compile(r"\n(?=#{1,6}[ \t])")
_NUMBERING = re.compile(
    r"[\s*_]*+(?:§?\s*+[0-9]{1,2}(?:\.[0-9]++)*+[.)、\s]|[一二三四五六七八九十]++[、.])?[\s*_]*+"
)


class Heading(NamedTuple):
    span: Span
    level: int
    title_span: Span
    title: str
    """Without its numbering and emphasis."""

    def shift(self, by: int) -> "Heading":
        return Heading(self.span.shift(by), self.level, self.title_span.shift(by), self.title)


class Section(NamedTuple):
    """The text from one heading in the first column to the next."""

    prose: str
    headings: list[Heading]
    comments: list[tuple[Span, str]]
    left_open: Verbatim | None


@dataclass(frozen=True, eq=False)
class Page:
    text: str
    sections: list[Block[Section]]
    never_closed: Span | None
    cards: list[Block[Card]]

    @cached_property
    def headings(self) -> list[Heading]:
        return [h.shift(block.offset) for block in self.sections for h in block.value.headings]

    def headings_at(self, level: int) -> list[Heading]:
        return [
            h.shift(b.offset) for b in self.sections for h in b.value.headings if h.level == level
        ]

    @cached_property
    def prose(self) -> str:
        """The text without its code and comments. Offsets stay the same."""
        ends = [*(block.offset for block in self.sections[1:]), len(self.text)]
        pieces = zip(self.sections, ends, strict=False)
        return "".join(block.value.prose.ljust(end - block.offset, "\n") for block, end in pieces)

    def is_prose(self, offset: int) -> bool:
        """Whether the character at `offset` is outside code and comments. False for a space."""
        block = self.sections[bisect_right(self.sections, offset, key=lambda b: b.offset) - 1]
        return bool(block.value.prose[offset - block.offset :][:1].strip())

    @cached_property
    def contract(self) -> Span | None:
        """The line that marks a third-generation plan. It counts only above the first section."""
        for block in self.sections:
            prose, headings = block.value.prose, block.value.headings
            body = next((h.span.start for h in headings if h.level > 1), len(prose))
            if found := _CONTRACT_LINE.search(prose, 0, body):
                return Span(*found.span(1)).shift(block.offset)
            if body < len(prose):
                break
        return None

    @property
    def title(self) -> Heading | None:
        first = next((block for block in self.sections if block.value.headings), None)
        found = first and first.value.headings[0]
        if not first or not found or found.level > 1:
            return None
        return found.shift(first.offset)

    @property
    def top(self) -> Span:
        """What to underline for the file as a whole."""
        return self.title.span if self.title else Span(0, min(1, len(self.text)))


def read_page(text: str, cache: BlockCache) -> Page:
    return Page(text, *cut(text, cache, _BEFORE_HEADING, _read_section), cut_cards(text, cache))


def _read_section(text: str) -> Section:
    markdown = read_markdown(text)
    headings = [
        Heading(h.span, h.level, h.text, _NUMBERING.sub("", h.text.of(text), 1).rstrip("*_ "))
        for h in markdown.headings
    ]
    comments = [(comment.span, comment.span.of(text)) for comment in markdown.comments]
    return Section(markdown.prose(text), headings, comments, markdown.left_open)
