"""The state of each plan in a phase, and the reason for it."""

from pathlib import Path
from typing import NamedTuple

from planls.dialects.base.overview import State
from planls.dialects.gsd.layout import place_of
from planls.dialects.gsd.project.outcome import Outcome, summary_of
from planls.dialects.gsd.project.phase import Phase, PhasePlan, read_phase
from planls.dialects.gsd.project.progress import progress_of
from planls.dialects.gsd.project.roadmap import PhaseDependency, phase_dependencies, roadmap_phase
from planls.wording import all_of
from planls.workspace import Workspace


class PlanStatus(NamedTuple):
    state: State
    reason: str = ""

    def __str__(self) -> str:
        return f"{self.state}: {self.reason}" if self.reason else self.state


_NO_RERUN = "GSD will not run it again"
_BY_OUTCOME = {
    Outcome.DONE: PlanStatus(State.DONE),
    Outcome.FAILED: PlanStatus(State.FAILED, f"its SUMMARY says it failed; {_NO_RERUN}"),
    Outcome.HALTED: PlanStatus(State.HALTED, f"its SUMMARY says it halted; {_NO_RERUN}"),
    Outcome.EMPTY: PlanStatus(State.UNCONFIRMED, f"its SUMMARY is empty; {_NO_RERUN}"),
    Outcome.BLOCKED: PlanStatus(State.BLOCKED, "its SUMMARY says it is blocked"),
    Outcome.SUPERSEDED: PlanStatus(State.SUPERSEDED),
}
_CLOSED_BY = {
    Outcome.ARCHIVED: "it is archived",
    Outcome.PHASE_FINISHED: "the roadmap marks its phase as finished",
}


def states_in(files: Workspace, folder: Path, all_live: bool) -> dict[Path, PlanStatus]:
    phase = files.derive(read_phase, folder, all_live)
    blocked, cycles = _blocked(phase), cycles_in(phase)
    phases = files.derive(awaited_phases, folder) if phase.live else []

    def status(member: PhasePlan) -> PlanStatus:
        if member.header.superseded:
            return PlanStatus(State.SUPERSEDED)
        if known := _BY_OUTCOME.get(member.outcome):
            return known
        if why := _CLOSED_BY.get(member.outcome):
            summary = "a blocked SUMMARY" if summary_of(files, member.place) else "no SUMMARY"
            return PlanStatus(State.DONE, f"{summary}, but {why}")
        if member in blocked:
            return PlanStatus(State.BLOCKED, blocked[member])
        if cycles:
            return PlanStatus(State.WAITING, f"{cycles[0]} stops the whole phase")
        dependencies = phase.graph[member]
        if awaited := [*phases, *(other.id for other in dependencies if not other.finished)]:
            return PlanStatus(State.WAITING, f"needs {all_of(awaited)}")
        failed = [other.id for other in dependencies if other.outcome is Outcome.FAILED]
        return PlanStatus(State.READY, f"but {all_of(failed)} failed" if failed else "")

    return {member.place.path: status(member) for member in phase.members}


def cycles_in(phase: Phase) -> list[str]:
    """A name for each cycle of dependencies."""
    return [_cycle_name(group) for group in dict.fromkeys(phase.cycle_groups.values())]


def _cycle_name(group: frozenset[PhasePlan]) -> str:
    return f"the cycle of {all_of(sorted(member.id for member in group))}"


def _blocked(phase: Phase) -> dict[PhasePlan, str]:
    """The plans in a cycle, and those that depend on a cycle or on a stopped plan, with why."""
    reasons: dict[PhasePlan, str] = {}
    causes: list[tuple[list[PhasePlan], str]] = []
    for group in dict.fromkeys(phase.cycle_groups.values()):
        name = _cycle_name(group)
        reasons |= dict.fromkeys(group, f"in {name}" if len(group) > 1 else "depends on itself")
        causes.append((list(group), f"held up by {name}"))
    for member in phase.scheduled:
        if member.outcome is Outcome.HALTED:
            causes.append(([member], f"{member.id} halted"))
        elif member.outcome is Outcome.BLOCKED:
            causes.append(([member], f"{member.id} is blocked"))
    for pending, reason in causes:
        while pending:
            for dependent in phase.dependents[pending.pop()]:
                if dependent not in reasons:
                    reasons[dependent] = reason
                    pending.append(dependent)
    return reasons


def awaited_phases(files: Workspace, folder: Path) -> list[str]:
    """The names of the unfinished phases that the roadmap says this phase depends on."""
    place = place_of(folder / "PLAN.md")
    entry = roadmap_phase(files, place)
    if entry is None:
        return []

    def is_unfinished(other: PhaseDependency) -> bool:
        # `other.finished` may come from an archived roadmap, of a phase that has been reopened.
        own = roadmap_phase(files, place_of(other.folder / "PLAN.md")) if other.folder else None
        if own.finished if own else other.finished:
            return False
        progress = files.derive(progress_of, other.folder) if other.folder else None
        if progress and progress.outcomes:
            return not all(o.finished and o is not Outcome.HALTED for o in progress.outcomes)
        # A phase with no plans here is either still to plan or archived.
        sections = entry.roadmap.sections.get(other.id, ())
        is_current = any(not (each.milestone and each.milestone.shipped) for each in sections)
        return is_current or other.id in entry.roadmap.checkboxes

    return [f"phase {o.id}" for o in phase_dependencies(files, place) if is_unfinished(o)]
