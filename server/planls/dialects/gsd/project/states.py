"""Where each plan of a phase stands."""

from pathlib import Path

from planls.dialects.base.overview import State
from planls.dialects.gsd.project.outcome import Outcome
from planls.dialects.gsd.project.phase import Phase, PhasePlan, read_phase
from planls.workspace import Workspace


def states_in(files: Workspace, folder: Path, all_live: bool) -> dict[Path, State]:
    phase = files.derive(read_phase, folder, all_live)
    stopped = [m for m in phase.scheduled if m.outcome in (Outcome.HALTED, Outcome.BLOCKED)]
    blocked = phase.behind(stopped)
    return {member.place.path: _state(phase, member, blocked) for member in phase.members}


def _state(phase: Phase, member: PhasePlan, blocked: set[PhasePlan]) -> State:
    if member.header.superseded:
        return State.SUPERSEDED
    if _is_done(member):
        return State.DONE
    # One cycle stops the whole phase.
    if member in blocked or phase.cycle_groups:
        return State.BLOCKED
    return State.READY if all(map(_is_done, phase.graph[member])) else State.WAITING


def _is_done(member: PhasePlan) -> bool:
    return member.outcome in (Outcome.DONE, Outcome.HALTED)
