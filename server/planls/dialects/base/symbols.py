"""What a dialect tells the editor about a plan. Navigation is written once, over these."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from planls.assist import Hover
from planls.findings import Change, Fix
from planls.text import Location, Span


class Target(NamedTuple):
    """A place in a file that need not have been read. The line and column count from 0."""

    path: Path
    line: int = 0
    column: int = 0


class RenameError(Exception):
    """The new name cannot be used. The message is shown to the user."""


@dataclass(frozen=True, slots=True)
class Mention:
    """One place where a plan writes an id or a path. The functions run only when asked."""

    span: Span
    id: Hashable
    """Equal for all mentions of one thing, in any file. Put the thing's scope in it."""
    declares: bool = False
    definition: Callable[[], Location | Target | None] | None = None
    """For a thing that no plan declares, such as a requirement, a symbol or a file."""
    link: bool = False
    """Whether to show it as a link to its `definition`."""
    hover: Callable[[], Hover | None] | None = None
    rename: Callable[[str], Iterable[Change]] | None = None
    """Every change that a new name takes. May raise `RenameError`."""
    rename_note: str = ""
    """What to tell the user after a rename, such as what keeps the old name."""


class ItemKind(Enum):
    SECTION = auto()
    FIELD = auto()
    TASK = auto()
    CHECKPOINT = auto()
    OPTION = auto()
    NOTE = auto()


@dataclass(frozen=True, slots=True)
class Item:
    """A part of the outline. It folds, and an ignore comment above it covers all of it."""

    name: str
    kind: ItemKind
    span: Span
    name_span: Span
    detail: str = ""
    children: Sequence["Item"] = ()


@dataclass(frozen=True, slots=True)
class Lens:
    """A line of text above `span`. A click applies `fix`, or lists `places`."""

    span: Span
    title: str
    fix: Fix | None = None
    places: Sequence[Location] = ()


class Hint(NamedTuple):
    offset: int
    label: str
    tooltip: str = ""
