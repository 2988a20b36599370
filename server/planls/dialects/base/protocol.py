"""What a dialect supplies. Everything outside `dialects/` is written against this alone."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar

from planls.assist import Completion, Hover
from planls.dialects.base.overview import Overview
from planls.dialects.base.refactorings import Refactorings
from planls.dialects.base.rules import Rule
from planls.dialects.base.symbols import Hint, Item, Lens, Mention
from planls.findings import Diagnostic, Fix
from planls.syntax.blocks import BlockCache
from planls.text import Edit, Source, Span
from planls.workspace import Workspace

if TYPE_CHECKING:
    from pydantic import BaseModel

D = TypeVar("D")


@dataclass(frozen=True, eq=False)
class Plan(Generic[D]):
    """A parsed file in its workspace: what rules, actions and editor features are given."""

    source: Source
    doc: D
    files: Workspace
    all: bool = False
    """Whether finished plans count as live."""
    roots: tuple[Path, ...] = ()
    """Where to look for a project when the file lies in none."""

    @property
    def path(self) -> Path:
        return self.source.path

    @property
    def text(self) -> str:
        return self.source.text


def _nothing(*_: object) -> tuple[()]:
    return ()


@dataclass(frozen=True, kw_only=True)
class Dialect(Generic[D]):
    name: str
    parse: Callable[[Source, BlockCache], D]
    """Reads no other file, and raises nothing but `InputTooLargeError`."""
    rules: Sequence[Rule[Plan[D]]]
    example_path: str
    """Where a rule's example lies when its fence names no path."""
    schemas: Callable[[], Mapping[str, "type[BaseModel]"]] = dict
    """What `planls schema` prints, by name."""

    finished: Callable[[Workspace, Path], bool] = lambda files, path: False
    """Whether a plan is history, which is kept quiet. It should read little."""
    applies: Callable[[Plan[D], str], bool] = lambda plan, rule: True
    """Whether the named rule runs on this plan at all."""
    unit_rules: frozenset[str] = frozenset()
    """The rules that judge a unit's plans together, and report on just one of them."""
    awaits_plan: Callable[[Plan[D], Diagnostic], bool] = lambda plan, diagnostic: False
    """Whether a `needs_siblings` finding may be settled by a plan that is announced but unwritten.

    The hook then tells no agent of it, since another agent may be about to write that plan.
    """

    actions: Callable[[Plan[D], Span], Iterable[Fix]] = _nothing
    """Status changes and refactorings at a selection, the likeliest first."""
    refactorings: Refactorings[Plan[D]] | None = None
    """What `planls refactor` does."""
    scaffold: Callable[[Source], Iterable[Fix]] = _nothing
    """Ways to begin a plan in an empty file that this dialect's `claim` finds likely."""
    amend: Callable[[Plan[D], Sequence[Edit]], Sequence[Edit]] = lambda plan, edits: edits
    """Add what must go with edits that planls makes for its own ends, such as a new checksum."""

    describe: Callable[[Plan[D], int], Hover | None] = lambda plan, offset: None
    """The schema at a position. A mention's own hover comes before it."""
    complete: Callable[[Plan[D], int], Iterable[Completion]] = _nothing
    mentions: Callable[[Plan[D]], Iterable[Mention]] = _nothing
    neighbours: Callable[[Plan[D]], Iterable[Path]] = _nothing
    """The other files of this dialect that can mention what this plan mentions."""
    outline: Callable[[Plan[D]], Iterable[Item]] = _nothing
    lenses: Callable[[Plan[D]], Iterable[Lens]] = _nothing
    hints: Callable[[Plan[D]], Iterable[Hint]] = _nothing

    section: str = ""
    """Its overviews' list in `status --format json`, which is there even when it is empty."""
    unit: Callable[[Workspace, Path], Path] = lambda files, path: path
    """The path of the overview that a file belongs to."""
    overview: Callable[[Plan[D]], Overview | None] = lambda plan: None
    """The overview that this plan belongs to. One plan of each unit is asked."""
    brief_overview: Callable[[Workspace, Path], Overview | None] = lambda files, unit: None
    """A finished unit's overview without its parts, made without parsing. None for live work."""
    unit_has_name: Callable[[Path, str], bool] = lambda unit, name: False
    """Whether a short name, as in `planls status 29`, means the unit at this path."""
