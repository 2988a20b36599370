"""Cuts a Markdown file into passages, so that a keystroke re-reads only the passage it touched."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from planls.limits import MAX_MARKDOWN_LINES, InputTooLargeError
from planls.syntax.blocks import Block, BlockCache
from planls.syntax.markdown.lines import Line, Region, blank_out, find_regions
from planls.text import Source, Span

AT_HEADINGS = re.compile(r"\n(?=#{1,6}[ \t])")
AT_HEADINGS_AND_TASKS = re.compile(r"\n(?=#{1,6}[ \t]|(?P<minor>[-*+] \[))")

# Each passage costs a little on every keystroke, and a long one costs more when it is edited.
_USUAL_LENGTH = 2_000

_HEADING = re.compile(r"(#{1,6})[ \t]++([^\r\n]*)")
_LINE_TEXT = re.compile(r"[^\r\n]+")


class Heading(NamedTuple):
    level: int
    title: str
    span: Span
    """The heading's line, without trailing white space."""

    @property
    def title_span(self) -> Span:
        return Span(self.span.end - len(self.title), self.span.end)


class Passage(NamedTuple):
    """The text from one cut to the next. Its offsets count from its own start."""

    text: str
    visible: str
    """The same text with spaces in place of the fences and comments that are skipped."""
    heading: Heading | None
    """The heading that it begins with."""

    def lines(self) -> Iterator[Line]:
        """The visible lines that are not blank, without trailing white space."""
        for line in _LINE_TEXT.finditer(self.visible):
            if text := line[0].rstrip():
                yield Line(line.start(), text)


@dataclass(frozen=True, eq=False)
class Skip:
    """What a format's own tool does not read. Calling it reads one passage.

    Passages are cached for each instance, so create it once, at module level.
    """

    fences: bool = True
    comments: bool = True

    def __call__(self, text: str) -> Passage:
        visible = blank_out(text, fences=self.fences, comments=self.comments)
        heading = None
        if found := _HEADING.match(visible):
            title = found[2].rstrip()
            heading = Heading(len(found[1]), title, Span(0, found.start(2) + len(title)))
        return Passage(text, visible, heading)

    def covers(self, region: Region) -> bool:
        return self.fences if region.kind == "fence" else region.kind == "comment" and self.comments


FENCES_AND_COMMENTS = Skip()


def cut_passages(
    text: str, cache: BlockCache, skip: Skip, boundary: re.Pattern[str] = AT_HEADINGS
) -> list[Block[Passage]]:
    """Cut after each match of `boundary` that is not inside a skipped fence or comment.

    The pattern sees every line end as `\\n`. Where its group `minor` matches, the text is cut only
    if the passage is long already.
    """
    plain = text.replace("\r", "\n")
    if _count_lines(text) > MAX_MARKDOWN_LINES:
        limit = f"{MAX_MARKDOWN_LINES:,}"
        raise InputTooLargeError(f"This file has more than {limit} lines, the limit.")
    blocks: list[Block[Passage]] = []
    start = read_to = 0
    while start < len(text):
        found = boundary.search(plain, read_to)
        while found and found.lastgroup == "minor" and found.end() - start < _USUAL_LENGTH:
            found = boundary.search(plain, found.end())
        end = found.end() if found else len(text)
        piece = text[read_to:end]
        if found and ("```" in piece or "<!--" in piece or "~~~" in piece):
            region = cache.block(_region_left_open, piece, read_to).value
            if region and skip.covers(region):
                opens = read_to + region.span.start
                spans = (each.span for each in find_regions(text, read_to))
                closes = next((span.end for span in spans if span.start >= opens), 0)
                if closes >= end:
                    read_to = closes
                    continue
        blocks.append(cache.block(skip, text[start:end], start))
        start = read_to = end
    return blocks


def _count_lines(text: str) -> int:
    return max(text.count("\n"), text.count("\r") if "\r" in text else 0)


def _region_left_open(text: str) -> Region | None:
    regions = list(find_regions(text))
    return regions[-1] if regions and not regions[-1].closed else None


def headings_of(blocks: list[Block[Passage]]) -> Iterator[Heading]:
    """The headings in order, with spans that count from the start of the file."""
    for block in blocks:
        if heading := block.value.heading:
            yield Heading(heading.level, heading.title, heading.span.shift(block.offset))


def section_spans(headings: list[Heading], end: int) -> list[Span]:
    """For each heading, the text up to the next heading of its level or above, or up to `end`."""
    ends = [end] * len(headings)
    unclosed: list[int] = []
    for index, heading in enumerate(headings):
        while unclosed and headings[unclosed[-1]].level >= heading.level:
            ends[unclosed.pop()] = heading.span.start
        unclosed.append(index)
    return [Span(heading.span.start, end) for heading, end in zip(headings, ends, strict=True)]


class ProseFile:
    """A parsed Markdown file that has no tasks. A dialect subclasses it for each such file."""

    def __init__(self, source: Source, cache: BlockCache) -> None:
        self.source = source
        self.blocks = cut_passages(source.text, cache, FENCES_AND_COMMENTS)

    @cached_property
    def headings(self) -> list[Heading]:
        return list(headings_of(self.blocks))

    @property
    def title(self) -> str:
        return next((heading.title for heading in self.headings if heading.level == 1), "")
