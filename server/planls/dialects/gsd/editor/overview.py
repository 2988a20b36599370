"""A phase as `planls status` and the editor's views show it."""

import re
from dataclasses import replace
from pathlib import Path

from planls.dialects.base.overview import Conflict, Overview, Part, State, current_work
from planls.dialects.gsd.layout import normal_id, place_of, possible_phase_ids
from planls.dialects.gsd.model.document import GsdDocument, GsdPlan
from planls.dialects.gsd.project.conflicts import writers_in
from planls.dialects.gsd.project.phase import Phase, PhasePlan, phase_of, plans_in
from planls.dialects.gsd.project.progress import Progress, progress_of
from planls.dialects.gsd.project.roadmap import phase_dependencies
from planls.dialects.gsd.project.states import PlanStatus, awaited_phases, cycles_in, states_in
from planls.syntax.markdown.lines import scan_lines
from planls.text import Location
from planls.wording import all_of, clip, counted
from planls.workspace import Workspace

# A heading such as "Plan 03-02: Index the titles" repeats the id that is shown beside it.
_HEADING = re.compile(r"#{1,2}[ \t]++(?:Plan [\w.-]++ ?[:–—-] ?(?=\S))?(.+)")


def unit_has_name(folder: Path, name: str) -> bool:
    """Whether the name is this phase's id, with or without padding and project code."""
    if name == folder.name:
        return True
    wanted = normal_id(re.sub(r"(?i)^phase[-_ ]?", "", name))
    has_number = any(character.isdigit() for character in wanted)
    is_phase = not place_of(folder / "PLAN.md").quick
    return has_number and is_phase and wanted in possible_phase_ids(folder.name)


def brief_overview(files: Workspace, folder: Path) -> Overview | None:
    progress = files.derive(progress_of, folder)
    has_scheduled_plans = progress.outcomes.total() > len(progress.unscheduled)
    if not (progress.finished and has_scheduled_plans):
        return None
    return _heading(files, folder, progress, _finished_status(progress))


def overview(plan: GsdPlan) -> Overview | None:
    phase, files = phase_of(plan), plan.files
    if not phase.members:
        return None
    progress = files.derive(progress_of, phase.folder)
    statuses = files.derive(states_in, phase.folder, plan.all)
    groups = files.derive(writers_in, phase.folder, plan.all).groups()
    conflicts = [
        Conflict([member.id for member in group], paths, "wave-file-conflict")
        for group, paths in groups.items()
    ]
    members = sorted(phase.members, key=lambda m: phase.waves.get(m, len(phase.members) + 1))
    parts = [_part(phase, member, statuses[member.place.path]) for member in members]
    status = _phase_status(files, phase, progress, parts)
    return replace(
        _heading(files, phase.folder, progress, status),
        parts=parts,
        conflicts=conflicts,
        current=current_work(parts) if not progress.finished else "",
        notes=[
            f"{path.name} counts towards progress, but GSD never runs it."
            for path in progress.unscheduled
        ],
        data={
            "state": status.state,
            "reason": status.reason,
            "done": progress.done,
            "total": progress.total,
            "without_summary": progress.without_summary,
            "plans": [_data(phase, member, statuses[member.place.path]) for member in members],
            "conflicts": [{"plans": c.ids, "files": c.paths} for c in conflicts],
        },
    )


def _heading(files: Workspace, folder: Path, progress: Progress, status: PlanStatus) -> Overview:
    """The part of a phase's overview that needs no plan to be parsed."""
    earlier = [] if progress.finished else phase_dependencies(files, place_of(folder / "PLAN.md"))
    return Overview(
        section="phases",
        path=folder,
        title=folder.name,
        state=status.state,
        progress=progress.text,
        reason=status.reason,
        depends_on=[
            other.folder
            for other in earlier
            if other.folder and files.derive(plans_in, other.folder)
        ],
    )


def _finished_status(progress: Progress) -> PlanStatus:
    return PlanStatus(State.DONE if progress.total else State.SUPERSEDED)


def _phase_status(
    files: Workspace, phase: Phase, progress: Progress, parts: list[Part]
) -> PlanStatus:
    if progress.finished:
        return _finished_status(progress)
    states = {part.state for part in parts}
    if State.READY in states:
        has_begun = not states <= {State.READY, State.WAITING, State.SUPERSEDED}
        return PlanStatus(State.RUNNING if has_begun else State.READY)
    if cycles := cycles_in(phase):
        return PlanStatus(State.BLOCKED, f"{all_of(cycles)} stops the whole phase")
    for part in parts:
        if part.state is State.HALTED:
            state = State.BLOCKED if State.BLOCKED in states else State.HALTED
            return PlanStatus(state, f"{part.id} halted")
        if part.state is State.BLOCKED:
            return PlanStatus(State.BLOCKED, f"{part.id} is blocked")
    if State.WAITING in states:
        phases = files.derive(awaited_phases, phase.folder)
        return PlanStatus(State.WAITING, f"needs {all_of(phases)}" if phases else "")
    for state, words in (State.FAILED, "{} failed"), (State.UNCONFIRMED, "empty SUMMARY for {}"):
        if state in states:
            return PlanStatus(state, words.format(all_of(p.id for p in parts if p.state is state)))
    return PlanStatus(State.BLOCKED, "GSD never runs the plans that are left")


def _title(doc: GsdDocument) -> str:
    """The objective, or else the `title` key, or else the first heading."""
    if doc.objective:
        return doc.objective
    if (title := doc.header.scalar("title")) and title.text.strip():
        return title.text
    lines = (line for block in doc.prose[:1] for line in scan_lines(block.text))
    return next((found[1] for line in lines if (found := _HEADING.match(line.text))), "")


def _part(phase: Phase, member: PhasePlan, status: PlanStatus) -> Part:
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
    # The only changes are to supersede a plan that has not run, and to bring it back.
    can_change = member.header.superseded or not member.finished
    return Part(
        member.id,
        clip(_title(doc)),
        member.location,
        status.state,
        detail=counted(len(tasks), "task"),
        wave=phase.waves.get(member),
        depends_on=[target.id for target in phase.graph.get(member, ())],
        parts=tasks,
        reason=status.reason,
        can_change_status=can_change and member.readable and member.header.editable,
    )


def _data(phase: Phase, member: PhasePlan, status: PlanStatus) -> dict[str, object]:
    return {
        "id": member.place.id,
        "path": member.place.path,
        "state": status.state,
        "reason": status.reason,
        "wave": phase.waves.get(member),
        "declared_wave": member.header.wave,
        "depends_on": [target.place.id for target in phase.graph.get(member, ())],
        "tasks": len(member.doc.tasks),
        "objective": member.doc.objective,
    }
