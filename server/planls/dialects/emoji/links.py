"""The graph of plans that `Depends On` makes."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from planls.dialects.emoji.document import Document, is_unset, parse
from planls.dialects.emoji.lines import DEPENDS_ON
from planls.dialects.emoji.marks import Status
from planls.dialects.emoji.references import Token
from planls.dialects.paths import resolve
from planls.graph import cycle_through
from planls.limits import InputTooLargeError
from planls.text import Span
from planls.workspace import Workspace

_ITEM = re.compile(r"[^,]+")
_WRAPPED = re.compile(r"""\[[^\]]*+\]\(([^)]++)\)|`([^`]++)`|"([^"]++)"|'([^']++)'""")


class Link(NamedTuple):
    written: Token
    path: Path
    real: str
    """The same for every path to one file, so that linked folders make no endless graph."""


class Summary(NamedTuple):
    """What one plan needs to know of another."""

    title: str
    status: Status
    progress: str
    depends_on: Sequence[tuple[Path, str]]
    """The `path` and `real` of each link."""


def _written_paths(value: Token) -> Iterator[Token]:
    """The paths in a `Depends On` value, without backticks, quotes or link syntax."""
    for item in _ITEM.finditer(value.text):
        span = Span(*item.span()).trimmed(value.text)
        if (wrapped := _WRAPPED.match(value.text, *span)) and wrapped.lastindex:
            span = Span(*wrapped.span(wrapped.lastindex))
        text = span.of(value.text)
        if not is_unset(text) and not text.startswith("NONE "):
            yield Token(span.shift(value.span.start), text)


def links(doc: Document, path: Path) -> list[Link]:
    """Empty for a buffer with no folder to count from."""
    field = doc.fields.get(DEPENDS_ON)
    return links_in(field.value, path) if field and path.is_absolute() else []


def links_in(value: Token, path: Path) -> list[Link]:
    found = ((token, resolve(path.parent, token.text)) for token in _written_paths(value))
    return [Link(token, target, _real(target)) for token, target in found]


def _real(path: Path) -> str:
    try:
        return os.path.realpath(path)
    except ValueError:  # No file can have this name.
        return str(path)


def summary(files: Workspace, path: Path) -> Summary | None:
    """None when there is no emoji plan at `path`."""
    return files.derive(_summary, path)


def _summary(files: Workspace, path: Path) -> Summary | None:
    with suppress(InputTooLargeError):
        doc = files.parse(parse, path)
        if doc and (doc.structure.title or doc.structure.tasks):
            structure, paths = doc.structure, [(link.path, link.real) for link in links(doc, path)]
            title = doc.title(structure.title).text if structure.title else ""
            return Summary(title, structure.status, structure.progress, paths)
    return None


class Cycle(NamedTuple):
    first: Link
    paths: list[Path]
    """From the plan back to itself."""


def plan_cycle(files: Workspace, path: Path, own: Sequence[Link]) -> Cycle | None:
    """The shortest way back to the plan at `path`, were `own` its links."""
    if not own:
        return None
    start = _real(path)
    paths = {link.real: link.path for link in reversed(own)} | {start: path}

    def edges(real: str) -> Iterator[str]:
        if real == start:
            yield from (link.real for link in own)
        elif found := summary(files, paths[real]):
            for target, target_real in found.depends_on:
                paths.setdefault(target_real, target)
                yield target_real

    way = cycle_through(start, edges)
    if way is None:
        return None
    return Cycle(next(link for link in own if link.real == way[1]), [paths[real] for real in way])


def route(cycle: Sequence[Path]) -> list[str]:
    """A cycle's plans, as the first of them would write their paths."""
    return [_relative(path, cycle[0].parent) for path in cycle]


def _relative(path: Path, folder: Path) -> str:
    same_drive = path.anchor == folder.anchor
    return Path(os.path.relpath(path, folder) if same_drive else path).as_posix()
