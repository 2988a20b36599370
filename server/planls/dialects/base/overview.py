"""What `planls status` and the editor's views draw. All text here is plain."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from planls.text import Location


class State(StrEnum):
    READY = "ready"
    WAITING = "waiting"
    """For a dependency that is not done yet."""
    RUNNING = "running"
    QUESTION = "question"
    BLOCKED = "blocked"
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


@dataclass(frozen=True, slots=True)
class Conflict:
    """Parts that may run together and write the same files."""

    ids: Sequence[str]
    paths: Sequence[str]


@dataclass(frozen=True, slots=True)
class Overview:
    """One unit of work: a GSD phase, an emoji plan, a paqad change or a ghs bundle."""

    section: str
    """The list that it joins in `status --format json`, such as "phases"."""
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
    """The part being worked on, for a status bar."""
    notes: Sequence[str] = ()
    """Lines that close the text form."""
    data: Mapping[str, object] = field(default_factory=dict)
    """Its JSON form, less `path`. A `Path` in it is written as findings' paths are."""
