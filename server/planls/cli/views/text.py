"""Overviews for people."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from planls.cli.console import Console, Style, width_of
from planls.cli.paths import shown
from planls.dialects.overview import Overview, Part, State
from planls.wording import all_of, clip

_STYLES = {
    State.READY: Style.CYAN,
    State.WAITING: Style.DIM,
    State.RUNNING: Style.BLUE,
    State.QUESTION: Style.YELLOW,
    State.BLOCKED: Style.RED,
    State.DONE: Style.GREEN,
    State.SUPERSEDED: Style.DIM,
}
_INDENT = "  "
_SHORTEST_TITLE = 30


def lines(console: Console, overviews: Sequence[Overview], note: str) -> list[str]:
    found = [line for overview in overviews for line in (*_overview(console, overview), "")]
    return [*found, note] if note else found[:-1]


def _overview(console: Console, overview: Overview) -> Iterator[str]:
    paint = console.paint
    state = paint(overview.state, _STYLES[overview.state]) if overview.state else ""
    facts = ", ".join(filter(None, [state, paint(overview.progress)]))
    yield f"{paint(clip(overview.title), Style.BOLD)}{': ' * bool(facts)}{facts}"
    yield _INDENT + paint(shown(overview.path), Style.DIM)
    if overview.depends_on:
        yield _INDENT + paint(f"Depends on {all_of(map(shown, overview.depends_on))}")
    yield from _parts(console, overview.parts, _INDENT)
    for conflict in overview.conflicts:
        verb = "both write" if len(conflict.ids) == 2 else "all write"
        clash = paint(f"{all_of(conflict.ids)} {verb} {all_of(conflict.paths)}")
        yield f"{_INDENT}{paint('Conflict:', Style.RED)} {clash}"
    yield from (_INDENT + paint(note) if note else "" for note in overview.notes)


def _parts(console: Console, parts: Sequence[Part], indent: str) -> Iterator[str]:
    by_wave = any(part.wave is not None for part in parts)
    ids = max((width_of(console.legible(part.id)) for part in parts), default=0)
    states = max((len(part.state or "") for part in parts), default=0)
    ordered = sorted(parts, key=lambda part: (part.wave is None, part.wave or 0))
    for wave, members in groupby(ordered, lambda part: part.wave):
        if by_wave:
            yield indent + console.paint("No wave" if wave is None else f"Wave {wave}", Style.BOLD)
        for part in members:
            inner = indent + _INDENT * by_wave
            yield _part(console, part, inner, states, ids)
            yield from _parts(console, part.parts, inner + _INDENT)


def _part(console: Console, part: Part, indent: str, states: int, ids: int) -> str:
    """One row. `states` and `ids` are the widths of its first two columns."""
    paint = console.paint
    state = paint(
        (part.state or "").ljust(states), _STYLES[part.state] if part.state else Style.DIM
    )
    name = paint(part.id, Style.BOLD) + " " * (ids - width_of(console.legible(part.id)))
    begun = part.state not in (None, State.READY, State.WAITING)
    said = any(name in part.detail for name in part.depends_on)
    after = f"after {all_of(part.depends_on)}" if part.depends_on and not (begun or said) else ""
    facts = "; ".join(filter(None, [part.detail, after]))
    room = console.width - len(indent) - states - ids - len(facts) - len("     ()")
    title = paint(clip(part.title, max(room, _SHORTEST_TITLE)))
    row = "  ".join(filter(None, [state, name, title]))
    return f"{indent}{row} {paint(f'({facts})', Style.DIM) if facts else ''}".rstrip()
