"""A phase as `planls status` and the editor's views show it."""

from collections.abc import Iterator
from pathlib import Path

from planls.dialects.base.overview import Conflict, Overview, Part, State
from planls.dialects.gsd.detect import detect
from planls.dialects.gsd.layout import is_lookalike, place_of
from planls.dialects.gsd.model.document import GsdPlan
from planls.dialects.gsd.project.conflicts import writers_in
from planls.dialects.gsd.project.outcome import Outcome, outcome_of
from planls.dialects.gsd.project.phase import Phase, PhasePlan, phase_of
from planls.dialects.gsd.project.states import states_in
from planls.text import Location
from planls.wording import all_of, clip, counted
from planls.workspace import Workspace


def overview(plan: GsdPlan) -> Overview | None:
    phase, files = phase_of(plan), plan.files
    if not phase.members:
        return None
    states = files.derive(states_in, phase.folder, plan.all)
    clashes = files.derive(writers_in, phase.folder, plan.all).groups()
    conflicts = [Conflict([m.id for m in group], paths) for group, paths in clashes.items()]
    members = sorted(phase.members, key=lambda m: phase.waves.get(m, len(phase.members) + 1))
    loose = list(_unscheduled(files, phase.folder))
    done = sum(state is State.DONE for state in states.values())
    done += sum(outcome_of(files, place_of(path)) is Outcome.DONE for path in loose)
    total = len(phase.scheduled) + len(loose)
    state = State.DONE if done == total or members[0].place.archived else _state(states, done)
    ready = [member.id for member in members if states[member.place.path] is State.READY]
    notes = [f"{path.name} counts towards progress, but GSD never runs it." for path in loose]
    if phase.cycle_groups:
        notes.append(
            f"{all_of(sorted(m.id for m in phase.cycle_groups))}: a cycle, so nothing runs."
        )
    return Overview(
        section="phases",
        path=phase.folder,
        title=phase.folder.name,
        state=state,
        progress=f"{done}/{total} done",
        parts=[_part(phase, member, states[member.place.path]) for member in members],
        conflicts=conflicts,
        current=f"{all_of(ready[:4])} ready" if 0 < len(ready) < 5 else "",
        notes=notes,
        data={
            "state": state,
            "done": done,
            "total": total,
            "plans": [_data(phase, member, states[member.place.path]) for member in members],
            "conflicts": [{"plans": c.ids, "files": c.paths} for c in conflicts],
        },
    )


def _unscheduled(files: Workspace, folder: Path) -> Iterator[Path]:
    """Plans under a loose name, which GSD counts and does not run."""
    for name in files.entries(folder):
        path = folder / name
        if "plan" in name.lower() and name.endswith(".md") and not is_lookalike(name):
            source = None if place_of(path).scheduled else files.source(path)
            if source and (name.lower() == "plan.md" or detect(source, files, named=False)):
                yield path


def _state(states: dict[Path, State], done: int) -> State:
    if State.READY in states.values():
        return State.RUNNING if done else State.READY
    return State.BLOCKED


def _part(phase: Phase, member: PhasePlan, state: State) -> Part:
    doc = member.doc
    tasks = [
        Part(
            f"{member.id}#{number}",
            block.value.title,
            Location(doc.source, block.value.anchor.shift(block.offset)),
            detail=block.value.type.removeprefix("checkpoint:")
            if block.value.type != "auto"
            else "",
        )
        for number, block in enumerate(doc.tasks, 1)
    ]
    halted = ", halted" if member.outcome is Outcome.HALTED else ""
    return Part(
        member.id,
        clip(doc.objective),
        member.location,
        state,
        detail=counted(len(tasks), "task") + halted,
        wave=phase.waves.get(member),
        depends_on=[target.id for target in phase.graph.get(member, ())],
        parts=tasks,
    )


def _data(phase: Phase, member: PhasePlan, state: State) -> dict[str, object]:
    return {
        "id": member.place.id,
        "path": member.place.path,
        "state": state,
        "wave": phase.waves.get(member),
        "declared_wave": member.header.wave,
        "depends_on": [target.place.id for target in phase.graph.get(member, ())],
        "tasks": len(member.doc.tasks),
        "objective": member.doc.objective,
    }
