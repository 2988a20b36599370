"""Plans and units of work across a session, whether or not they are open."""

from pathlib import Path
from typing import NamedTuple

from planls import dialects
from planls.engine.buffer import BufferState
from planls.engine.checking import plan_at
from planls.engine.session import Session
from planls.ide.analysis import Analysis
from planls.ide.safe_calls import attempt


class Unit(NamedTuple):
    dialect: str
    path: Path


def plan_paths(session: Session) -> list[Path]:
    """Open files first, then those in their folders, then the others that may be plans."""
    opened, tracker = _open_paths(session), session.tracker
    return list(dict.fromkeys([*opened, *tracker.plans_beside(opened), *tracker.plans()]))


def _open_paths(session: Session) -> list[Path]:
    buffers = session.buffers.items()
    return [path for path, buffer in buffers if buffer.state is not BufferState.DELETED]


def members_beside(session: Session, path: Path, unit: Unit) -> list[Path]:
    """The unit's plans in the folder of `path`, that one first."""
    opened = (other for other in _open_paths(session) if other.parent == path.parent)
    near = dict.fromkeys([*opened, *session.tracker.plans_in(path.parent)])
    return [path, *(other for other in near if other != path and unit_of(session, other) == unit)]


def parsed(session: Session, path: Path, name: str | None = None) -> Analysis | None:
    """A plan that is parsed but not checked. `name` is its dialect, if that is known."""
    name = name or session.dialect_of(path)
    if name is None:
        return None
    dialect = dialects.load(name)
    plan = attempt(plan_at, session.files, path, dialect, session.options)
    return Analysis(dialect, plan, session.options) if plan else None


def unit_of(session: Session, path: Path, *, named: bool = False) -> Unit | None:
    name = session.dialect_of(path, named=named)
    home = attempt(dialects.load(name).unit, session.files, path) if name else None
    return Unit(name, home) if name and home else None
