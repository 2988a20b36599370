"""Markdown's block structure, with offsets: headings, list items, code and comments."""

from dataclasses import dataclass, field
from typing import NamedTuple

from planls.syntax.markdown.lines import blank_spans
from planls.text import Span


class Heading(NamedTuple):
    span: Span
    level: int
    text: Span
    """Without the `#` marks. Of an underlined heading, the first line."""


class ListItem(NamedTuple):
    span: Span
    """From the start of its first line to the end of its last, nested items included."""
    depth: int
    """0 for an item that is not nested."""


class Verbatim(NamedTuple):
    """A fence or a comment. `span` begins at `marker`, which is what opened it."""

    span: Span
    marker: str
    closed: bool
    info: str = ""


@dataclass(slots=True)
class Markdown:
    """Each list is in the order of the text."""

    headings: list[Heading] = field(default_factory=list)
    items: list[ListItem] = field(default_factory=list)
    fences: list[Verbatim] = field(default_factory=list)
    comments: list[Verbatim] = field(default_factory=list)
    indented_code: list[Span] = field(default_factory=list)
    left_open: Verbatim | None = None
    """A top-level fence or comment that is still open at the end of the text."""

    def prose(self, text: str) -> str:
        """The text with spaces in place of its code blocks and comments. Offsets stay the same."""
        spans = [*(v.span for v in self.fences + self.comments), *self.indented_code]
        return blank_spans(text, sorted(spans))
