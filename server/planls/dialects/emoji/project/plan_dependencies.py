"""Dependencies between plans, from the `Depends On` field."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from planls.dialects.emoji.model.document import EmojiDocument, is_unset, parse
from planls.dialects.emoji.model.lines import DEPENDS_ON
from planls.dialects.emoji.model.marks import Status
from planls.dialects.emoji.model.references import Token
from planls.dialects.kit.ordering import spell_cycle
from planls.dialects.kit.paths import resolve
from planls.graph import cycle_through
from planls.limits import MAX_LINKED_PLANS, InputTooLargeError
from planls.text import Span
from planls.wording import clip
from planls.workspace import Kind, Workspace

_ITEM = re.compile(r"(?:\([^()]*+\)|[^,])++")
_BEFORE_REMARK = re.compile(r"\.md(?=#| ++[(–—-])", re.IGNORECASE)
_WRAPPED = re.compile(r"""\[[^\]]*+\]\(([^)]++)\)|`([^`]++)`|"([^"]++)"|'([^']++)'""")


class Link(NamedTuple):
    written: Token
    path: Path
    real: str
    """The path with symbolic links resolved, so that a search through linked folders ends."""


class Summary(NamedTuple):
    """What one plan needs to know of another."""

    title: str
    status: Status
    progress: str


def _written_paths(value: Token) -> Iterator[Token]:
    """The paths in a `Depends On` value, without quoting, link syntax, anchors or remarks."""
    for item in () if is_unset(value.text) else _ITEM.finditer(value.text):
        span = Span(*item.span()).trimmed(value.text)
        if (wrapped := _WRAPPED.match(value.text, *span)) and wrapped.lastindex:
            span = Span(*wrapped.span(wrapped.lastindex))
        if suffix := _BEFORE_REMARK.search(value.text, *span):
            span = Span(span.start, suffix.end())
        if not is_unset(text := span.of(value.text)):
            yield Token(span.shift(value.span.start), text)


def links(doc: EmojiDocument, path: Path) -> list[Link]:
    """The plans in `Depends On`. Empty for an untitled buffer, which has no folder."""
    field = doc.fields.get(DEPENDS_ON)
    return links_in(field.value, path) if field and path.is_absolute() else []


def links_in(value: Token, path: Path) -> list[Link]:
    written = list(islice(_written_paths(value), MAX_LINKED_PLANS + 1))
    _limit(len(written), value.span)
    return [_link(path, token) for token in written]


def real_folder(path: Path) -> Path:
    """The folder that a plan's `Depends On` paths start from, with symbolic links followed."""
    return Path(_real(path)).parent


def _link(path: Path, written: Token) -> Link:
    target = resolve(real_folder(path), written.text)
    real = _real(target)
    # The editor knows a file by the path that the user opened, so prefer that spelling.
    as_opened = resolve(path.parent, written.text)
    same_file = as_opened == target or _real(as_opened) == real
    return Link(written, as_opened if same_file else target, real)


def _limit(count: int, span: Span) -> None:
    if count > MAX_LINKED_PLANS:
        message = f"`{DEPENDS_ON}` leads to more than {MAX_LINKED_PLANS} plans, the limit."
        raise InputTooLargeError(message, span)


def _real(path: Path) -> str:
    try:
        return os.path.realpath(path)
    except ValueError:  # No file can have this name.
        return str(path)


def _plan_at(files: Workspace, path: Path) -> EmojiDocument | None:
    with suppress(InputTooLargeError):  # This is reported when that plan is checked.
        doc = files.parse(parse, path)
        if doc and (doc.structure.title or doc.structure.tasks):
            return doc
    return None


def summary(files: Workspace, path: Path) -> Summary | None:
    """None when there is no emoji plan at `path`."""
    if doc := _plan_at(files, path):
        structure = doc.structure
        title = doc.title(structure.title).text if structure.title else ""
        return Summary(title, structure.status, structure.progress)
    return None


def unfinished_plans(files: Workspace, doc: EmojiDocument, path: Path) -> list[str]:
    """The `Depends On` paths, as written, of the plans that are not done or do not exist."""

    def is_unfinished(link: Link) -> bool:
        if other := summary(files, link.path):
            return other.status is not Status.DONE
        return files.kind(link.path) is not Kind.FILE

    return [clip(link.written.text) for link in links(doc, path) if is_unfinished(link)]


def _targets(files: Workspace, path: str) -> dict[str, str]:
    """Maps each of a plan's links from `real` to `path`. Strings hash faster than paths."""
    with suppress(InputTooLargeError):
        if doc := _plan_at(files, Path(path)):
            return {link.real: str(link.path) for link in links(doc, Path(path))}
    return {}


class Cycle(NamedTuple):
    first: Link
    paths: list[str]
    """From the plan back to itself."""

    @property
    def route(self) -> str:
        """The cycle for a message, with paths relative to its first plan."""
        return spell_cycle(clip(self._written(path)) for path in self.paths)

    def _written(self, path: str) -> str:
        with suppress(ValueError):  # It is on another drive.
            path = os.path.relpath(_real(Path(path)), real_folder(Path(self.paths[0])))
        return Path(path).as_posix()


def plan_cycle(files: Workspace, path: Path, own: Sequence[Link]) -> Cycle | None:
    """The shortest cycle through the plan at `path`, if its links were `own`."""
    if not own:
        return None
    start, first = _real(path), {link.real: str(link.path) for link in own}
    paths = {start: str(path)}

    def edges(real: str) -> Iterable[str]:
        targets = first if real == start else files.derive(_targets, paths[real])
        for target in targets:
            paths.setdefault(target, targets[target])
        _limit(len(paths) - 1, own[0].written.span)
        return targets

    way = cycle_through(start, edges)
    if way is None:
        return None
    return Cycle(next(link for link in own if link.real == way[1]), [paths[real] for real in way])
