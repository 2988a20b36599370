"""Converting between offsets and the client's positions, in UTF-8, UTF-16 or UTF-32."""

from bisect import bisect_right
from dataclasses import dataclass

from lsprotocol import types

from planls.text import LineIndex, Span

Corners = tuple[int, int, int, int]
"""A range in a form that is small and hashable."""


def corners(range: types.Range) -> Corners:
    return range.start.line, range.start.character, range.end.line, range.end.character


def range_from(corners: Corners) -> types.Range:
    return types.Range(types.Position(*corners[:2]), types.Position(*corners[2:]))


@dataclass(frozen=True, slots=True)
class Positions:
    lines: LineIndex
    """The text as the client has it."""
    encoding: str
    skipped: int = 0
    """1 if that text starts with a byte order mark, which offsets do not count."""

    def position(self, offset: int) -> types.Position:
        offset = min(max(offset, 0) + self.skipped, len(self.lines.text))
        line = self.lines.line_at(offset)
        return types.Position(line, self._width(self.lines.text[self.lines.starts[line] : offset]))

    def range(self, span: Span) -> types.Range:
        return types.Range(self.position(span.start), self.position(span.end))

    def offset(self, position: types.Position) -> int:
        """A position past the end of its line or of the text is moved back to that end."""
        if position.line < 0:
            return 0
        if position.line >= len(self.lines):
            return len(self.lines.text) - self.skipped
        line = self.lines.span(position.line)
        units = max(position.character, 0)
        text = self.lines.text[line.start : min(line.start + units, line.end)]
        return max(line.start + self._characters_in(text, units) - self.skipped, 0)

    def span(self, range: types.Range) -> Span:
        return Span(*sorted((self.offset(range.start), self.offset(range.end))))

    def _width(self, text: str) -> int:
        if self.encoding == "utf-32" or text.isascii():
            return len(text)
        if self.encoding == "utf-8":
            return len(text.encode("utf-8", "surrogatepass"))
        return len(text.encode("utf-16-le", "surrogatepass")) // 2

    def _characters_in(self, text: str, units: int) -> int:
        """How many whole characters of `text` fit in this many code units."""
        if self._width(text) <= units:
            return len(text)
        return bisect_right(range(1, len(text) + 1), units, key=lambda n: self._width(text[:n]))
