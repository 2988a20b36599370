"""References to phases and tasks, in lists of dependencies and in pointers.

The pointers are the header fields Current Phase and Current Task.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from planls.dialects.emoji.model.flavours import NodeKind
from planls.dialects.emoji.model.marks import KNOWN_MARK_PATTERN, MARK_PATTERN
from planls.text import Span

NUMBER_PATTERN = r"[0-9]\w*+(?:\.\w++)*+"
ANCHOR = "⚓"
EMPHASIS = "`*_"


def _reference_pattern(mark: str, phase_title: str) -> re.Pattern[str]:
    """A phase, a task, or both. With no dash between them, the task must be that phase's."""
    phase, task = (
        rf"(?:(?P<{word}_mark>{mark}) *+)?\b(?P<{word}>{word}\s++(?P<{word}_id>{NUMBER_PATTERN}))"
        for word in ("Phase", "Task")
    )
    either = "(?(Task)|(?(Phase)|(?!)))"
    own_task = rf"(?=(?:{KNOWN_MARK_PATTERN} *+)?Task\s++(?P=Phase_id)\.)"
    between = rf"(?:{phase_title}[-–—➖]\s*+| *+[:,/>→]? *+{own_task})"
    return re.compile(rf"(?:{phase})?(?:(?(Phase){between}){task})?{either}", re.IGNORECASE)


# In a list, a stray symbol is more likely a way of saying "and" than a wrong mark.
# A dash on the next line is a bullet.
_LISTED = _reference_pattern(KNOWN_MARK_PATTERN, r"[^\S\r\n]*+")
_POINTER = _reference_pattern(MARK_PATTERN, ".*?")
# A bracket may be wrapped over lines. One that is never closed ends with its line.
_CLAUSE = re.compile(
    rf"""`[^`\n]*+`
    | \(depends\s++on:(?P<bracketed>
        (?:[^()]++|\((?!depends)[^()]*+\))*+(?=\)) | (?:[^()\n]++|\((?!depends)[^()\n]*+\))*+)
    | (?:{ANCHOR}\ufe0f? | ^[ \t]*+(?:[-*+][ ]++)?[*_]{{0,2}}depends\ on[*_]{{0,2}}:[*_]{{0,2}})
      (?P<open>[^\n]*+)""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


class Token(NamedTuple):
    span: Span
    text: str

    @classmethod
    def of(cls, found: re.Match[str], group: str, otherwise: int = 0) -> "Token":
        """A group of a match. If it did not match, the token is empty and is at `otherwise`."""
        if found[group] is None:
            return cls(Span(otherwise, otherwise), "")
        return cls(Span(*found.span(group)), found[group])

    def shift(self, by: int) -> "Token":
        return Token(self.span.shift(by), self.text)


class Label(NamedTuple):
    """`Task 1.2` or `Phase 1`, which `span` covers, and the mark before it."""

    kind: NodeKind
    span: Span
    mark: Token
    number: Token

    @property
    def name(self) -> str:
        return f"{self.kind} {self.number.text}".rstrip()

    def shift(self, by: int) -> "Label":
        return Label(self.kind, self.span.shift(by), self.mark.shift(by), self.number.shift(by))


class Reference(NamedTuple):
    """One label, or a phase's and then a task's."""

    labels: tuple[Label, ...]

    @property
    def target(self) -> Label:
        return self.labels[-1]

    @property
    def span(self) -> Span:
        return Span(self.labels[0].mark.span.start, self.target.span.end)

    def shift(self, by: int) -> "Reference":
        return Reference(tuple(label.shift(by) for label in self.labels))


class Clause(NamedTuple):
    """A list of dependencies, such as `(depends on: …)`. `inner` is the list alone."""

    span: Span
    inner: Span


def clauses(text: str, within: Span) -> Iterator[Clause]:
    for found in _CLAUSE.finditer(text, *within):
        if found.lastgroup:
            end = found.end() + text.startswith(")", found.end(), within.end)
            yield Clause(Span(found.start(), end), Span(*found.span(found.lastgroup)))


def references(text: str, within: Span) -> Iterator[Reference]:
    """The references in a list of dependencies. Other words in it are ignored."""
    return map(_reference, _LISTED.finditer(text, *within))


def leading_reference(text: str, kind: NodeKind) -> Reference | None:
    """The reference that begins `text`, up to its label of that kind. The rest is a title."""
    found = _POINTER.match(text, len(text) - len(text.lstrip(EMPHASIS)))
    if found is None or not found[kind]:
        return None
    labels = _reference(found).labels
    return Reference(labels[:1] if kind is NodeKind.PHASE else labels)


def _reference(found: re.Match[str]) -> Reference:
    kinds = (kind for kind in (NodeKind.PHASE, NodeKind.TASK) if found[kind])
    return Reference(tuple(_label(found, kind) for kind in kinds))


def _label(found: re.Match[str], kind: NodeKind) -> Label:
    span = Span(*found.span(kind))
    mark = Token.of(found, f"{kind}_mark", span.start)
    return Label(kind, span, mark, Token.of(found, f"{kind}_id"))
