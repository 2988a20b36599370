"""Overviews as text for a terminal."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from planls.cli.console import Console, Style, width_of
from planls.cli.paths import shown
from planls.dialects.base.overview import Overview, Part, State
from planls.wording import all_of, clip

_STYLES = {
    State.READY: Style.CYAN,
    State.WAITING: Style.DIM,
    State.RUNNING: Style.BLUE,
    State.QUESTION: Style.YELLOW,
    State.BLOCKED: Style.RED,
    State.FAILED: Style.RED,
    State.HALTED: Style.RED,
    State.UNCONFIRMED: Style.YELLOW,
    State.DONE: Style.GREEN,
    State.SUPERSEDED: Style.DIM,
}
_GAP = "  "
_SHORTEST_TITLE = 30
_MOST_DONE_ROWS = 5


def lines(
    console: Console, overviews: Sequence[Overview], note: str, *, brief: bool = False
) -> list[str]:
    """`brief` leaves out the tasks of a done group, and long lists of done tasks, in live work."""
    found = [line for each in overviews for line in (*_overview(console, each, brief), "")]
    return [*found, note] if note else found[:-1]


def _overview(console: Console, overview: Overview, brief: bool) -> Iterator[str]:
    paint = console.paint
    state = paint(overview.state, _STYLES[overview.state]) if overview.state else ""
    facts = ", ".join(filter(None, [state, paint(overview.progress)]))
    reason = paint(f" ({overview.reason})") if overview.reason else ""
    yield f"{paint(clip(overview.title), Style.BOLD)}{': ' * bool(facts)}{facts}{reason}"
    yield _GAP + paint(shown(overview.path), Style.DIM)
    if overview.depends_on:
        yield _GAP + paint(f"Depends on {all_of(map(shown, overview.depends_on))}")
    parts = overview.parts
    done = {each.id for part in parts for each in (part, *part.parts) if each.state is State.DONE}
    if brief and overview.state is not State.DONE:
        parts = list(map(_without_done_parts, parts))
    yield from _parts(console, parts, _GAP, done)
    for conflict in overview.conflicts:
        verb = "both write" if len(conflict.ids) == 2 else "all write"
        sentence = paint(f"{all_of(conflict.ids)} {verb} {all_of(conflict.paths)}")
        yield f"{_GAP}{paint('Conflict:', Style.RED)} {sentence}"
    yield from (_GAP + paint(note) if note else "" for note in overview.notes)


def _without_done_parts(part: Part) -> Part:
    if part.state is State.DONE:
        return replace(part, parts=[])
    if sum(inner.state is State.DONE for inner in part.parts) > _MOST_DONE_ROWS:
        return replace(part, parts=[inner for inner in part.parts if inner.state is not State.DONE])
    return part


def _parts(console: Console, parts: Sequence[Part], indent: str, done: set[str]) -> Iterator[str]:
    """One row for each part, in columns. Only the first row of a wave names the wave."""
    ordered = sorted(parts, key=lambda part: (part.wave is None, part.wave or 0))
    waves = ["no wave" if part.wave is None else f"wave {part.wave}" for part in ordered]
    firsts = ["" if wave == above else wave for above, wave in pairwise(["", *waves])]
    in_waves = any(part.wave is not None for part in parts)
    rows = [
        (wave * in_waves, part.state or "", console.legible(part.id))
        for wave, part in zip(firsts, ordered, strict=True)
    ]
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    for part, row in zip(ordered, rows, strict=True):
        styles = (Style.PLAIN, _STYLES[part.state] if part.state else Style.PLAIN, Style.BOLD)
        cells = [
            console.paint(cell, style) + " " * (width - width_of(cell) + len(_GAP))
            for cell, style, width in zip(row, styles, widths, strict=True)
            if width
        ]
        room = console.width - len(indent) - sum(widths) - len(cells) * len(_GAP)
        yield f"{indent}{''.join(cells)}{_description(console, part, room, done)}".rstrip()
        yield from _parts(console, part.parts, indent + _GAP, done)


def _description(console: Console, part: Part, room: int, done: set[str]) -> str:
    begun = part.state not in (None, State.READY, State.WAITING)
    awaited = [name for name in part.depends_on if name not in done and name not in part.detail]
    after = f"after {all_of(awaited)}" if awaited and not begun else ""
    facts = "; ".join(filter(None, [part.detail, part.reason or after]))
    aside = f"({facts})" if facts else ""
    title = clip(part.title, max(room - len(aside) - 1, _SHORTEST_TITLE))
    return f"{console.paint(title)} {console.paint(aside, Style.DIM)}".lstrip()
