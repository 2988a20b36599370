"""Source text, spans and edits. Every offset counts code points."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

BOM = "\ufeff"

# The only line ends that editors count. `str.splitlines` also splits at U+2028 and form feeds.
LINE_END = re.compile(r"\r\n|\r|\n")
_LINE_FEED = re.compile("\n")  # A search for this is several times quicker.


class Span(NamedTuple):
    """A range of text. `end` is exclusive."""

    start: int
    end: int

    def shift(self, by: int) -> "Span":
        return tuple.__new__(Span, (self[0] + by, self[1] + by))  # Twice as quick as `Span()`.

    def holds(self, offset: int) -> bool:
        """Whether `offset` is inside the span or at either end of it."""
        return self.start <= offset <= self.end

    def touches(self, other: "Span") -> bool:
        return self.start <= other.end and other.start <= self.end

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def trimmed(self, text: str) -> "Span":
        """The same span without the white space at its edges."""
        inner = self.of(text)
        start = self.end - len(inner.lstrip())
        return Span(start, start + len(inner.strip()))


class Position(NamedTuple):
    """A place as people count it: lines and columns from 1, in code points."""

    line: int
    column: int


class LineIndex:
    """Where each line of a text starts. Lines count from 0."""

    def __init__(self, text: str, starts: list[int] | None = None) -> None:
        self.text = text
        if starts is None:
            line_end = LINE_END if "\r" in text else _LINE_FEED
            starts = [0, *map(re.Match.end, line_end.finditer(text))]
        self.starts = starts

    def __len__(self) -> int:
        return len(self.starts)

    def line_at(self, offset: int) -> int:
        return bisect_right(self.starts, offset) - 1

    def span(self, line: int) -> Span:
        """The line without its line end."""
        start = self.starts[line]
        if line + 1 == len(self.starts):
            return Span(start, len(self.text))
        end = self.starts[line + 1]
        return Span(start, end - (2 if self.text.endswith("\r\n", start, end) else 1))

    def position(self, offset: int) -> Position:
        line = self.line_at(offset)
        return Position(line + 1, offset - self.starts[line] + 1)

    def edited(self, span: Span, new: str) -> "LineIndex":
        """The index of the text after one replacement, scanning only the lines it touches."""
        text = self.text[: span.start] + new + self.text[span.end :]
        growth = len(text) - len(self.text)
        # Scan one more line on each side, because an edit can join or split a CRLF.
        first = max(self.line_at(span.start) - 1, 0)
        after = self.line_at(span.end) + 1
        stop = self.starts[after] + growth if after < len(self.starts) else len(text)
        middle = [end.end() for end in LINE_END.finditer(text, self.starts[first], stop)]
        rest = [start + growth for start in self.starts[after + 1 :]]
        return LineIndex(text, self.starts[: first + 1] + middle + rest)


@dataclass(frozen=True)
class Source:
    """One version of a file. `raw` is its exact content, and `text` is what parsers read."""

    path: Path
    text: str
    bom: bool = False
    """The file begins with a byte order mark, which is not part of `text`."""
    cr_only: bool = False
    """Every line ends in a carriage return alone. `text` has a line feed in place of each."""

    @classmethod
    def of(cls, path: Path, raw: str) -> "Source":
        cr_only = "\n" not in raw and "\r" in raw
        text = raw.replace("\r", "\n") if cr_only else raw
        return cls(path, text.removeprefix(BOM), raw.startswith(BOM), cr_only)

    @classmethod
    def indexed(cls, path: Path, lines: LineIndex) -> "Source":
        """Like `of`, for raw text whose lines are known already."""
        source = cls.of(path, lines.text)
        if not (source.bom or source.cr_only):
            vars(source)["lines"] = lines
        return source

    @property
    def raw(self) -> str:
        return BOM * self.bom + (LINE_END.sub("\r", self.text) if self.cr_only else self.text)

    @property
    def on_disk(self) -> bool:
        """False for a buffer with no place in the file system, such as a new editor tab."""
        return self.path.is_absolute()

    @cached_property
    def lines(self) -> LineIndex:
        return LineIndex(self.text)

    @cached_property
    def newline(self) -> str:
        found = LINE_END.search(self.text)
        return found[0] if found else "\n"


class Location(NamedTuple):
    source: Source
    span: Span


class Edit(NamedTuple):
    """Replace `span` with `text`, in the file at `path` or else in the file being checked.

    Write line ends as LF: they become the file's own before the edit is applied.
    """

    span: Span
    text: str
    path: Path | None = None


def insert(offset: int, text: str, path: Path | None = None) -> Edit:
    return Edit(Span(offset, offset), text, path)


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """Apply edits that do not overlap. Insertions at one offset keep their order."""
    pieces: list[str] = []
    done = 0
    for edit in sorted(edits, key=lambda edit: edit.span):
        if edit.span.start < done:
            raise ValueError(f"edits overlap at offset {edit.span.start}")
        pieces += text[done : edit.span.start], edit.text
        done = edit.span.end
    return "".join(pieces) + text[done:]


def line_around(text: str, offset: int) -> Span:
    """The line that contains `offset`, without its line end. Needs no index."""
    start = text.rfind("\n", 0, offset) + 1
    start = max(start, text.rfind("\r", start, offset) + 1)
    end = LINE_END.search(text, offset)
    return Span(start, end.start() if end else len(text))


def whole_lines(text: str, span: Span) -> Span:
    """The lines that `span` covers, with the last one's line end."""
    end = LINE_END.search(text, span.end)
    return Span(line_around(text, span.start).start, end.end() if end else len(text))


def indent_at(text: str, offset: int) -> str:
    """The white space that begins the line around `offset`."""
    line = line_around(text, offset).of(text)
    return line[: len(line) - len(line.lstrip(" \t"))]
