"""A source line with a span marked under it."""

from collections.abc import Iterator
from typing import NamedTuple

from planls.cli.console import Console, width_of

_TAB = "    "
_CUT = "..."


class Snippet(NamedTuple):
    text: str
    indent: int
    """The columns before the mark."""
    length: int


def snippet(console: Console, line: str, start: int, end: int, room: int) -> Snippet:
    """The part of `line` around `start:end` that fits in `room` columns."""
    # Sliced first, since a line can be megabytes long.
    first, last = max(start - room, 0), start + room
    end = min(end, last)
    pieces = line[first:start], line[start:end], line[end:last]
    before, marked, after = (_cells(console, piece) for piece in pieces)
    cut_left, cut_right = first > 0, last < len(line)
    if cut_left or cut_right or _width([*before, *marked, *after]) > room:
        room -= 2 * len(_CUT)
        # The span has first claim on the room, then the text before it, then the text after it.
        lead = max(room // 4, room - _width(marked) - min(_width(after), room // 4))
        kept = list(_fitting(before[::-1], lead))[::-1]
        rest = list(_fitting([*marked, *after], room - _width(kept)))
        cut_left |= len(kept) < len(before)
        cut_right |= len(rest) < len(marked) + len(after)
        before, marked, after = kept, rest[: len(marked)], rest[len(marked) :]
    before = [_CUT] * cut_left + before
    text = "".join([*before, *marked, *after]) + _CUT * cut_right
    return Snippet(text, _width(before), max(_width(marked), 1))


def _cells(console: Console, piece: str) -> list[str]:
    """The text as it is printed, split into the groups of characters that draw as one."""
    shown = console.legible(piece).replace("\t", _TAB)
    if shown.isascii():
        return list(shown)
    from wcwidth import iter_graphemes

    return list(iter_graphemes(shown))


def _width(cells: list[str]) -> int:
    return sum(map(width_of, cells))


def _fitting(cells: list[str], room: int) -> Iterator[str]:
    for cell in cells:
        room -= width_of(cell)
        if room < 0:
            return
        yield cell
