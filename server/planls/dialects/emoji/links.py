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


class Summary(NamedTuple):
    """What one plan needs to know of another."""

    title: str
    status: Status
    progress: str
    depends_on: tuple[Path, ...]


def written_paths(value: Token) -> Iterator[Token]:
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
    if field is None or not path.is_absolute():
        return []
    return [Link(token, resolve(path.parent, token.text)) for token in written_paths(field.value)]


def summary(files: Workspace, path: Path) -> Summary | None:
    """None when there is no emoji plan at `path`."""
    return files.derive(_summary, path)


def _summary(files: Workspace, path: Path) -> Summary | None:
    with suppress(InputTooLargeError):
        doc = files.parse(parse, path)
        if doc and (doc.structure.title or doc.structure.tasks):
            structure, paths = doc.structure, tuple(link.path for link in links(doc, path))
            title = doc.entry(structure.title).title.text if structure.title else ""
            return Summary(title, structure.status, structure.progress, paths)
    return None


def plan_cycle(files: Workspace, path: Path, depends_on: Sequence[Path]) -> list[Path] | None:
    """The shortest way back to the plan at `path`, were those its dependencies."""

    def edges(node: Path) -> Sequence[Path]:
        if node == path:
            return depends_on
        found = summary(files, node)
        return found.depends_on if found else ()

    return cycle_through(path, edges)


def route(cycle: Sequence[Path]) -> list[str]:
    """A cycle's plans, as the first of them would write their paths."""
    return [_relative(path, cycle[0].parent) for path in cycle]


def _relative(path: Path, folder: Path) -> str:
    same_drive = path.anchor == folder.anchor
    return Path(os.path.relpath(path, folder) if same_drive else path).as_posix()
