"""What a check produces.

A rule yields a `Problem`. The engine adds the rule's name and a level to make a `Diagnostic`.
Reports and the API get a `Finding`: plain data, with lines and columns in place of offsets.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from planls.text import Edit, LineIndex, Position, Source, Span


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    INFO = "info"
    HINT = "hint"

    @property
    def is_advice(self) -> bool:
        return self in (Severity.INFO, Severity.HINT)

    def reaches(self, level: "Severity") -> bool:
        """Whether this is `level` or a more serious one."""
        order = list(Severity)
        return order.index(self) <= order.index(level)


class CreateFile(NamedTuple):
    """Make a file that does not exist yet."""

    path: Path
    text: str


class RenameFile(NamedTuple):
    """Move a file, after the edits to it."""

    path: Path
    to: Path


Change = Edit | CreateFile | RenameFile


class ActionKind(StrEnum):
    FIX = "quickfix"
    STATUS = "quickfix.status"
    REFACTOR = "refactor"


@dataclass(frozen=True, slots=True)
class Fix:
    """One undoable step: the repair of a problem, or an action that a dialect offers.

    Pass a function for `recipe` when the changes are costly to compute: most are never applied.
    A fix is `safe` when it is the one right answer.
    """

    title: str
    recipe: Sequence[Change] | Callable[[], Iterable[Change]] = field(compare=False)
    safe: bool = False
    kind: ActionKind = ActionKind.FIX
    offset: int = field(default=0, compare=False)

    def changes(self) -> list[Change]:
        changes = self.recipe() if callable(self.recipe) else self.recipe
        return [
            Edit(change.span.shift(self.offset), change.text)
            if isinstance(change, Edit) and change.path is None
            else change
            for change in changes
        ]


class Related(NamedTuple):
    """Another place that takes part in a problem, in `source` or else in the same file."""

    span: Span
    message: str
    source: Source | None = None


@dataclass(frozen=True, slots=True)
class Problem:
    """A mistake that a rule found. Its likeliest fix comes first."""

    span: Span
    message: str
    fixes: Sequence[Fix] = ()
    related: Sequence[Related] = ()
    severity: Severity | None = None
    """Set when this case's level differs from its rule's."""
    breaks_spec: bool = False
    """An info that breaks a "must" or "never" of the spec, which `--strict` makes an error."""
    needs_siblings: bool = False
    """A file that is not written yet may resolve it, so the hook waits until the agent stops."""
    off_by_default: bool = False
    """Advice that shows only when its rule is selected or has a level, or under `--strict`."""
    once_per_file: bool = False
    """The engine folds a rule's problems that have this flag, and the same level, into one."""
    parts: Sequence["Problem"] = ()
    """The problems that the engine folded into this one. Rules leave it empty."""

    def shift(self, by: int) -> "Problem":
        return Problem(
            self.span.shift(by),
            self.message,
            [replace(fix, offset=fix.offset + by) for fix in self.fixes],
            [r if r.source else Related(r.span.shift(by), r.message) for r in self.related],
            self.severity,
            self.breaks_spec,
            self.needs_siblings,
            self.off_by_default,
            self.once_per_file,
        )


class Diagnostic(NamedTuple):
    rule: str
    severity: Severity
    problem: Problem


@dataclass(frozen=True, slots=True)
class RelatedPlace:
    path: Path
    start: Position
    end: Position
    message: str
    source_line: str = ""


@dataclass(frozen=True, slots=True)
class FixSummary:
    title: str
    safe: bool
    editor_only: bool = False
    """It renames a file, which `--fix` never does."""


@dataclass(frozen=True, slots=True)
class Finding:
    """One mistake in one file. `end` is exclusive, and `source_line` is the line of `start`."""

    path: Path
    rule: str
    severity: Severity
    message: str
    start: Position
    end: Position
    related: tuple[RelatedPlace, ...] = ()
    fixes: tuple[FixSummary, ...] = ()
    source_line: str = ""
    needs_siblings: bool = False


def finding_of(source: Source, diagnostic: Diagnostic) -> Finding:
    problem, lines = diagnostic.problem, source.lines
    return Finding(
        source.path,
        diagnostic.rule,
        diagnostic.severity,
        problem.message,
        lines.position(problem.span.start),
        lines.position(problem.span.end),
        tuple(_place(related.source or source, related) for related in problem.related),
        tuple(map(_summary, problem.fixes)),
        _line(lines, lines.line_at(problem.span.start)),
        problem.needs_siblings,
    )


def _summary(fix: Fix) -> FixSummary:
    renames = not callable(fix.recipe) and any(isinstance(c, RenameFile) for c in fix.recipe)
    return FixSummary(fix.title, fix.safe, renames)


def _place(source: Source, related: Related) -> RelatedPlace:
    start, end = map(source.lines.position, related.span)
    line = _line(source.lines, start.line - 1)
    return RelatedPlace(source.path, start, end, related.message, line)


@lru_cache(maxsize=4)  # The findings on one very long line share one copy of it.
def _line(lines: LineIndex, number: int) -> str:
    return lines.span(number).of(lines.text)
