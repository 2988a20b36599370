"""The data that `planls status` and the editor's views show. All text here is plain, not markup."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from planls.text import Location
from planls.wording import all_of


class State(StrEnum):
    READY = "ready"
    WAITING = "waiting"
    """It can start once a dependency is done."""
    RUNNING = "running"
    QUESTION = "question"
    BLOCKED = "blocked"
    """It cannot go on until someone steps in."""
    FAILED = "failed"
    """It ran and failed, and its tool will not run it again."""
    HALTED = "halted"
    """It stopped part of the way through, and its tool will not run it again."""
    UNCONFIRMED = "unconfirmed"
    """Its tool counts it as done, but the record of its result is empty."""
    DONE = "done"
    SUPERSEDED = "superseded"


@dataclass(frozen=True, slots=True)
class Part:
    """A plan in a phase, a phase or task in a plan, a step of a change."""

    id: str
    """Unique in its overview, and short enough to show."""
    title: str
    location: Location
    """Where a click goes, and where the part's status actions are offered."""
    state: State | None = None
    detail: str = ""
    wave: int | None = None
    depends_on: Sequence[str] = ()
    parts: Sequence["Part"] = ()
    reason: str = ""
    """Why it is in this state, as a phrase shown after the state: "needs 03-01"."""
    can_change_status: bool = False
    """Whether the dialect offers a status action at `location`."""


@dataclass(frozen=True, slots=True)
class Conflict:
    """Parts that may run at the same time and write the same files."""

    ids: Sequence[str]
    paths: Sequence[str]
    rule: str = ""
    """The rule that reports it. The conflict is not shown where the user has silenced that rule."""


@dataclass(frozen=True, slots=True)
class Overview:
    """One unit of work, such as a GSD phase, an emoji plan or a paqad change."""

    section: str
    """The list that it joins in `status --format json`. Dialects may share one."""
    path: Path
    title: str
    state: State | None
    progress: str
    """A few words, such as "2/5 done"."""
    parts: Sequence[Part] = ()
    conflicts: Sequence[Conflict] = ()
    depends_on: Sequence[Path] = ()
    """The paths of other overviews."""
    current: str = ""
    """What is being worked on or can start, with its state, for a status bar: "T004 ready"."""
    notes: Sequence[str] = ()
    """Lines printed at the end of the text format."""
    data: Mapping[str, object] = field(default_factory=dict)
    """Its JSON keys, apart from `path`. A `Path` value is written like a finding's path."""
    reason: str = ""
    """Why it is in this state, as in `Part.reason`."""
    archived: bool = False
    """Whether its tool has closed it, whatever its state."""

    @property
    def finished(self) -> bool:
        """Finished work is folded away."""
        return self.archived or self.state in (State.DONE, State.SUPERSEDED)


def current_work(parts: Sequence[Part]) -> str:
    """Text for `Overview.current`, such as "03-02 and 03-03 ready" or "7 ready"."""
    ready = [part.id for part in parts if part.state is State.READY]
    return f"{all_of(ready) if len(ready) < 4 else len(ready)} ready" if ready else ""
