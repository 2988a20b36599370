"""Finds code fences and HTML comments, for code that reads Markdown line by line.

This needs no Markdown parser and takes linear time, so detection can use it. It follows CommonMark,
but allows three things that agents often write: a fence indented by any amount, code that is
indented less than its fence, and a closing fence followed by a closing tag.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from planls.text import LINE_END, Span

COMMENT_START, COMMENT_END = "<!--", "-->"

_BULLET = r"(?:[-*+]|[0-9]{1,9}[.)])"
_LINE_PREFIX = rf"[ \t>]*+(?:{_BULLET}[ \t][ \t>]*+)*+"
_OPENER = re.compile(
    rf"(?<![^\r\n])(?P<prefix>{_LINE_PREFIX})"
    r"(?:(?P<fence>`{3,}+(?![^`\r\n]*+`)|~{3,}+)(?P<info>[^\r\n]*+)|<!--)"
    r"|\\[\\`<]|(?P<ticks>`++)|<!--"
)
_PART_OF_OPENER = re.compile(r"`|~~~|<!--|\\[\\<]")
_NEXT_LINE = re.compile(r"(?:\r\n|\r|\n)(?P<prefix>[ \t>]*+)(?P<rest>[^\r\n]*+)")
_CLOSING_FENCE = re.compile(r"(`++|~++)[ \t]*+(?:</.*)?")
_ITEM = re.compile(rf"[ \t]*+(?:{_BULLET}[ \t]++)++")
_ITEM_OR_HEADING = re.compile(rf"(?:{_BULLET}|#{{1,6}})[ \t]")
_PARAGRAPH_END = re.compile(r"(?>\r\n|\r|\n)[ \t]*+(?:[\r\n]|```|~~~|#{1,6}[ \t])")
_TICKS = re.compile(r"`+")
_LINE_TEXT = re.compile(r"[^\r\n]+")


class Region(NamedTuple):
    """A part of a Markdown text that is not prose."""

    kind: Literal["fence", "comment", "code span"]
    span: Span
    """From the opening marker to the end of the closing one."""
    marker: str
    """The opening marker: backticks, tildes or `<!--`."""
    closed: bool
    info: str = ""
    """The text after an opening fence, such as `bash`."""


class Line(NamedTuple):
    start: int
    text: str
    """Without the line end."""

    @property
    def span(self) -> Span:
        return Span(self.start, self.start + len(self.text))


def scan_lines(
    text: str, *, skip_fences: bool = True, skip_comments: bool = True, start: int = 0
) -> Iterator[Line]:
    """The lines from offset `start` on that are not blank.

    Skipped text is replaced with spaces, so `line.start` plus an index into `line.text` is an
    offset into `text`. A line that holds only skipped text is left out.
    """
    visible = blank_out(text, fences=skip_fences, comments=skip_comments, start=start)
    for line in _LINE_TEXT.finditer(visible, start):
        if not line[0].isspace():
            yield Line(line.start(), line[0])


def blank_out(
    text: str,
    *,
    fences: bool = True,
    comments: bool = True,
    code_spans: bool = False,
    start: int = 0,
) -> str:
    """The text with spaces in place of the chosen regions. Offsets and line ends do not change."""
    chosen = {"fence": fences, "comment": comments, "code span": code_spans}
    markers = ("```", "~~~") * fences + (COMMENT_START,) * comments + ("`",) * code_spans
    if not any(marker in text for marker in markers):
        return text
    return blank_spans(text, (r.span for r in find_regions(text, start) if chosen[r.kind]))


def blank_spans(text: str, spans: Iterable[Span]) -> str:
    """The text with spaces in place of `spans`, which are in order. Line ends are kept."""
    pieces: list[str] = []
    done = 0
    for span in spans:
        spaces = _LINE_TEXT.sub(lambda run: " " * len(run[0]), span.of(text))
        pieces += text[done : span.start], spaces
        done = span.end
    return "".join(pieces) + text[done:]


def find_regions(text: str, start: int = 0) -> Iterator[Region]:
    """Every fence, comment and code span from offset `start` on, in order. They never overlap.

    A fence that is never closed ends with its list item or quote, or else with the text. A comment
    that is never closed runs to the end of the text if it begins a line, and is prose otherwise.
    """
    scanner = _Scanner(text, start)
    while opener := _next_opener(text, start):
        region = None
        if opener["fence"]:
            region = scanner.fence(opener)
        elif opener["ticks"]:
            region = scanner.code_span(opener)
        elif opener[0].endswith(COMMENT_START):
            region = scanner.comment(opener)
        start = region.span.end if region else opener.end()
        if region:
            yield region


def _next_opener(text: str, start: int) -> re.Match[str] | None:
    """`_OPENER` is slow to search for, so skip the lines that cannot hold one."""
    if part := _PART_OF_OPENER.search(text, start):
        return _OPENER.search(text, max(start, text.rfind("\n", start, part.start())))
    return None


class _Scanner:
    """Finds where each region ends. It remembers its searches, so that none is repeated."""

    def __init__(self, text: str, start: int) -> None:
        self._text = text
        self._comment_end = self._paragraph_end = self._line_end = -1
        self._last_ticks: dict[str, int] = {}
        self._items_read_to = start
        self._item_indents: list[int] = []

    def fence(self, opener: re.Match[str]) -> Region:
        marker, prefix = opener["fence"], opener["prefix"]
        column, quotes = _width(prefix), prefix.count(">")
        item_indent = self._item_indent(opener) if prefix and not quotes else 0
        end, closed = opener.end(), False
        while not closed and (line := _NEXT_LINE.match(self._text, end)):
            indent, rest, line_quotes = (
                _width(line["prefix"]),
                line["rest"],
                line["prefix"].count(">"),
            )
            if line_quotes < quotes or (indent < item_indent and _ITEM_OR_HEADING.match(rest)):
                break
            end = line.end()
            may_close = rest.startswith(marker) and line_quotes == quotes and indent < column + 4
            if may_close and (closer := _CLOSING_FENCE.fullmatch(rest)):
                end, closed = line.start("rest") + closer.end(1), True
        if prefix and not quotes:
            self._items_read_to = end
        span = Span(opener.start("fence"), end)
        return Region("fence", span, marker, closed, opener["info"].strip())

    def _item_indent(self, opener: re.Match[str]) -> int:
        """The column where the content of the list item around a fence begins, or 0."""
        indents = self._item_indents
        for line in _LINE_TEXT.finditer(self._text, self._items_read_to, opener.end()):
            content = line[0].lstrip(" \t")
            if not content or self._text[line.start() - 1 : line.start()] not in "\r\n":
                continue
            while indents and indents[-1] > _width(line[0][: -len(content)]):
                indents.pop()
            if item := _ITEM.match(line[0]):
                indents.append(_width(item[0]))
        return indents[-1] if indents else 0

    def comment(self, opener: re.Match[str]) -> Region | None:
        text, start = self._text, opener.end() - len(COMMENT_START)
        if self._comment_end < start + 2:
            found = text.find(COMMENT_END, start + 2)
            self._comment_end = len(text) if found < 0 else found
        if opener["prefix"] is None:  # A comment that begins inside a paragraph must end in it.
            if self._paragraph_end < start:
                after = _PARAGRAPH_END.search(text, start)
                self._paragraph_end = after.start() if after else len(text)
            if self._comment_end >= self._paragraph_end:
                return None
        closed = self._comment_end < len(text)
        end = self._comment_end + len(COMMENT_END) * closed
        return Region("comment", Span(start, end), COMMENT_START, closed)

    def code_span(self, opener: re.Match[str]) -> Region | None:
        """Only spans within one line count, so a stray backtick cannot hide the lines after it."""
        text, marker, after = self._text, opener["ticks"], opener.end()
        if after > self._line_end:
            line_end = LINE_END.search(text, after)
            self._line_end = line_end.start() if line_end else len(text)
            runs = _TICKS.finditer(text, after, self._line_end)
            self._last_ticks = {run[0]: run.start() for run in runs}
        if self._last_ticks.get(marker, 0) <= after:
            return None
        end = next(run.end() for run in _TICKS.finditer(text, after) if run[0] == marker)
        return Region("code span", Span(opener.start(), end), marker, closed=True)


def _width(prefix: str) -> int:
    return len(prefix.expandtabs(4))
