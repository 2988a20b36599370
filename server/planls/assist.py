"""Hover and completion results, as plain data."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from planls.text import Span


@dataclass(frozen=True, slots=True)
class Hover:
    """`doc` is Markdown that planls wrote. The other fields are plain text, and may be a user's."""

    span: Span
    title: str
    facts: Sequence[str] = ()
    """Short phrases shown beside the title, such as a type or "required"."""
    doc: str = ""
    notes: Sequence[str] = ()
    """Plain text, a paragraph each."""
    example: str = ""
    language: str = ""
    """That of `example` and `excerpt`."""
    excerpt: str = ""
    """Lines quoted from a file, shown as a code block."""


class CompletionKind(Enum):
    KEY = auto()
    VALUE = auto()
    REFERENCE = auto()
    FILE = auto()
    FOLDER = auto()
    SNIPPET = auto()


@dataclass(frozen=True, slots=True)
class Completion:
    """Text that may replace `span`, which is on one line and contains the cursor."""

    span: Span
    label: str
    kind: CompletionKind
    detail: str = ""
    """Plain text."""
    doc: str = ""
    """Markdown that planls wrote."""
    text: str | None = None
    """What to insert, where that is not the label."""
    snippet: bool = False
    """Whether `text` has tab stops: `$0`, `$1` or `${1:default}`."""
    more: bool = False
    """Whether others were left out, so that the editor must ask again as the user types on."""
    opens_next: bool = False
    """Whether the editor should show the next list after this is accepted, as for a folder."""
