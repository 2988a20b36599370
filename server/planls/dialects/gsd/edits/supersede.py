"""Replaces a plan by a sibling: marks it superseded, and points its dependents at the sibling."""

from collections.abc import Iterator

from planls.dialects.base.refactorings import RefactoringError
from planls.dialects.gsd.edits import roadmap_entries
from planls.dialects.gsd.edits.plan_numbers import unpadded
from planls.dialects.gsd.edits.preconditions import phase_and_member, why_dependents_are_unknown
from planls.dialects.gsd.edits.reschedule import NewSchedule
from planls.dialects.gsd.edits.sections import append_to_section, summary_references
from planls.dialects.gsd.model.document import GsdPlan
from planls.dialects.gsd.project.decision_coverage import uncovered_decisions
from planls.dialects.gsd.project.decisions import decisions_of
from planls.dialects.gsd.project.outcome import summary_names, summary_of
from planls.dialects.gsd.project.phase import Phase, PhasePlan
from planls.dialects.gsd.project.roadmap import roadmap_phase
from planls.findings import ActionKind, Fix
from planls.syntax.tree import Object, Scalar
from planls.syntax.yaml.list_edits import change_list, items_of
from planls.text import Edit, whole_lines
from planls.wording import clip, one_of
from planls.workspace import Workspace

_MOST_NAMED = 10


def supersede(plan: GsdPlan, successor_id: str) -> Fix:
    phase, member = phase_and_member(plan)
    successor = _find_successor(phase, member, successor_id)
    if reason := why_not_superseded_by(phase, member, successor):
        raise RefactoringError(reason)
    return supersede_by(plan.files, phase, member, successor)


def _find_successor(phase: Phase, member: PhasePlan, written: str) -> PhasePlan:
    name = written.strip().replace("\\", "/").rpartition("/")[2].removesuffix(".md")
    name = name.removesuffix("-PLAN")
    matches = phase.names.matches(written) or phase.names.matches(name)
    if len(matches) > 1:
        raise RefactoringError(f"{name} could mean {one_of(match.id for match in matches)}.")
    found = next(iter(matches), None) or phase.superseded.find(name)
    if found := found or phase.by_number.get(unpadded(name) or ""):
        return found
    others = [other.id for other in phase.scheduled if other is not member][:_MOST_NAMED]
    choices = f"Choose {one_of(others)}." if others else "It has no other plan."
    raise RefactoringError(f"This phase has no plan {clip(written)}. {choices}")


def why_not_superseded_by(phase: Phase, member: PhasePlan, successor: PhasePlan) -> str | None:
    if successor is member:
        return f"{member.id} cannot supersede itself."
    if successor.header.superseded:
        return f"{successor.id} is superseded too, so it will never run."
    if not successor.place.id:
        return f"{successor.id} has no id that other plans could depend on."
    if not (member.header.superseded or member.header.set("status", "superseded")):
        return f"{member.id} has no frontmatter in which `status` can be set."
    if reason := why_dependents_are_unknown(phase):
        return reason
    for dependent in _dependents(phase, member):
        if dependent is not successor and successor in phase.behind([dependent]):
            return (
                f"{dependent.id} would have to wait for {successor.id}, which waits for it. "
                f"Change the `depends_on` of one of them first."
            )
    return None


def supersede_by(files: Workspace, phase: Phase, member: PhasePlan, successor: PhasePlan) -> Fix:
    title = f"Supersede {member.id} by {successor.id}"
    return Fix(title, lambda: _edits(files, phase, member, successor), kind=ActionKind.REFACTOR)


def _dependents(phase: Phase, member: PhasePlan) -> list[PhasePlan]:
    """The plans whose `depends_on` names this one, also when it is superseded already."""
    names = phase.superseded if member.header.superseded else phase.names
    return [
        other
        for other in phase.scheduled
        if other is not member
        and any(names.find(token.text) is member for token in other.header.dependencies)
    ]


def _edits(files: Workspace, phase: Phase, old: PhasePlan, new: PhasePlan) -> Iterator[Edit]:
    if not old.header.superseded:
        yield from _in(old, old.header.set("status", "superseded"))
    others = [member for member in phase.scheduled if member is not old]
    # A SUMMARY that exists can still be read.
    readers = [m for m in others if any(summary_references(m.doc, old.place))]
    readers = [] if summary_of(files, old.place) else readers
    schedule = _new_schedule(phase, old, new, readers)
    yield from schedule.edits({old: new})
    for reader in readers:
        yield from _read_successor(schedule, reader, old, new)
    for member in others:
        yield from _in(member, _couple_with_successor(phase, member, old, new))
    yield from _take_decisions(files, old, new, others)
    claimed = {item.text for member in others for item in member.header.items("requirements")}
    if left := [item.text for item in old.header.items("requirements") if item.text not in claimed]:
        yield from _in(new, new.header.append("requirements", list(dict.fromkeys(left))))
    if entry := roadmap_phase(files, old.place):
        yield from roadmap_entries.note_superseded(entry, old.place, new.id)
        yield from roadmap_entries.update_waves(entry, schedule.declared_waves())


def _in(member: PhasePlan, edits: list[Edit]) -> list[Edit]:
    return [edit._replace(path=member.place.path) for edit in edits]


def _take_decisions(
    files: Workspace, old: PhasePlan, new: PhasePlan, others: list[PhasePlan]
) -> list[Edit]:
    """Tell the successor's executor of the locked decisions that only the old plan covered."""
    decisions = decisions_of(files, old.place.folder).values()
    uncovered = uncovered_decisions(decisions, [other.doc for other in others])
    never_covered = uncovered_decisions(uncovered, [old.doc])
    ids = [decision.id for decision in uncovered if decision not in never_covered]
    if not ids:
        return []
    sentence = f"This plan supersedes {old.id}, and must carry out {', '.join(ids)} in its place."
    return _in(new, append_to_section(new.doc, "objective", f"\n{sentence}"))


def _new_schedule(
    phase: Phase, old: PhasePlan, new: PhasePlan, readers: list[PhasePlan]
) -> NewSchedule:
    schedule = NewSchedule(phase)
    inherited = [target for target in schedule.edges.pop(old, []) if target not in (old, new)]
    for member in _dependents(phase, old):
        # A successor that waited for the old plan now waits for what the old plan waited for.
        targets = [*schedule.edges[member], *(inherited if member is new else [new])]
        schedule.edges[member] = [target for target in dict.fromkeys(targets) if target is not old]
    for reader in readers:
        if not (schedule.waits_for(reader, new) or schedule.waits_for(new, reader)):
            schedule.edges[reader].append(new)
    schedule.keep_order()
    return schedule


def _read_successor(
    schedule: NewSchedule, reader: PhasePlan, old: PhasePlan, new: PhasePlan
) -> Iterator[Edit]:
    """Point the `@` line at the successor's SUMMARY, or remove it where that is of no use."""
    is_wanted = not (
        schedule.waits_for(new, reader) or any(summary_references(reader.doc, new.place))
    )
    for name in summary_references(reader.doc, old.place):
        if is_wanted:
            yield Edit(name, summary_names(new.place)[0], reader.place.path)
        else:
            yield Edit(whole_lines(reader.doc.source.text, name), "", reader.place.path)
        is_wanted = False


def _couple_with_successor(
    phase: Phase, member: PhasePlan, old: PhasePlan, new: PhasePlan
) -> list[Edit]:
    header = member.header
    entry = header.field("coupling_justified")
    spans = [
        span
        for span, name, _ in header.couplings()
        if (phase.names.find(name) or phase.superseded.find(name)) is old
    ]
    if member is not new or entry is None:
        return [Edit(span, new.place.id) for span in spans]
    about_old = (
        index
        for index, item in enumerate(items_of(entry))
        if isinstance(item, Scalar | Object) and any(item.span.holds(s.start) for s in spans)
    )
    return change_list(header.text, entry, dict.fromkeys(about_old))
