"""Splits Markdown into blocks that can each be parsed on their own."""

import re
from collections.abc import Callable
from typing import Generic, NamedTuple, Protocol, TypeVar

from planls.limits import MAX_MARKDOWN_LINES, InputTooLargeError
from planls.syntax.blocks import Block, BlockCache
from planls.syntax.markdown.lines import COMMENT_END, COMMENT_START
from planls.syntax.markdown.result import Verbatim
from planls.text import Span, whole_lines


class Parsed(Protocol):
    @property
    def left_open(self) -> Verbatim | None: ...


T = TypeVar("T", bound=Parsed)


class Cut(NamedTuple, Generic[T]):
    blocks: list[Block[T]]
    never_closed: Span | None
    """The marker of a fence or comment that runs to the end of the text."""


def cut(
    text: str, cache: BlockCache, boundary: re.Pattern[str], parser: Callable[[str], T]
) -> Cut[T]:
    """`boundary` matches the line end before a heading or bullet in the first column.

    Such a line ends every list and quote, so only a fence or comment can continue past it. When a
    block leaves one open, the next block begins after its closing marker.
    """
    if max(text.count("\n"), text.count("\r")) > MAX_MARKDOWN_LINES:
        raise InputTooLargeError(
            f"This file has more than {MAX_MARKDOWN_LINES:,} lines, the limit."
        )
    blocks: list[Block[T]] = []
    start = 0
    while start < len(text):
        found = boundary.search(text, start)
        end = found.end() if found else len(text)
        block = cache.block(parser, text[start:end], start)
        blocks.append(block)
        if opened := block.value.left_open:
            closing = _closing(opened.marker).search(text, end - 1) if found else None
            if closing is None:
                at = start + opened.span.start
                return Cut(blocks, Span(at, at + len(opened.marker)))
            end = whole_lines(text, Span(closing.end(), closing.end())).end
        start = end
    return Cut(blocks, None)


def _closing(marker: str) -> re.Pattern[str]:
    if marker == COMMENT_START:
        return re.compile(COMMENT_END)
    return re.compile(rf"[\r\n] {{0,3}}{marker[0]}{{{len(marker)},}}+[ \t]*+(?![^\r\n])")
