"""Splits a plan at a task. That task and the later ones move to a new plan, which runs next."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from planls.dialects.base.refactorings import RefactoringError
from planls.dialects.gsd.edits import id_mentions, roadmap_entries
from planls.dialects.gsd.edits.plan_numbers import (
    next_free_number,
    number_swapper,
)
from planls.dialects.gsd.edits.preconditions import phase_and_member, why_dependents_are_unknown
from planls.dialects.gsd.edits.reschedule import NewSchedule
from planls.dialects.gsd.edits.sections import also_read, append_to_section
from planls.dialects.gsd.edits.split_parts import Cut
from planls.dialects.gsd.edits.split_points import best_split, file_shares, why_not_split_at
from planls.dialects.gsd.layout import PlanPlace, place_of, plan_number
from planls.dialects.gsd.model.document import GsdDocument, GsdPlan, parse
from planls.dialects.gsd.project.outcome import Outcome, summary_names
from planls.dialects.gsd.project.phase import Phase, PhasePlan, phase_of
from planls.dialects.gsd.project.roadmap import roadmap_phase
from planls.findings import ActionKind, Change, CreateFile, Fix
from planls.syntax.blocks import BlockCache
from planls.syntax.yaml.list_edits import change_list, items_of
from planls.text import LINE_END, Edit, Span, apply_edits, whole_lines
from planls.workspace import Workspace

_SHORT_PLAN = 8
_TASK_LABEL = re.compile(r"^Task [\d.]+\w?\W+")
# These are about the plan's start, or about its wave.
_FIRST_PART_ONLY = ("user_setup", "coupling_justified")


def split(plan: GsdPlan, number: int) -> Fix:
    """`number` counts the tasks from 1, checkpoints included."""
    phase_and_member(plan)
    if reason := why_not_split(plan) or why_not_split_at(plan.doc, number - 1):
        raise RefactoringError(reason)
    title = f"Split {place_of(plan.path).label} at task {number}"
    return Fix(title, lambda: split_changes(plan, number - 1), kind=ActionKind.REFACTOR)


def split_to_fit(plan: GsdPlan, most_tasks: int, most_files: int) -> list[Fix]:
    """The fix for a plan that is too large, if a split can make it smaller."""

    def changes() -> Iterable[Change]:
        index = best_split(plan.doc, most_tasks, most_files)
        return () if index is None else split_changes(plan, index)

    # Finding the best place is slow in a long plan, and there a split nearly always helps.
    is_long = len(plan.doc.tasks) > _SHORT_PLAN
    if why_not_split(plan) or not (is_long or best_split(plan.doc, most_tasks, most_files)):
        return []
    return [Fix("Split this plan in two", changes)]


def why_not_split(plan: GsdPlan) -> str | None:
    """A reason that holds wherever the plan is split."""
    phase, header = phase_of(plan), plan.doc.header
    member = phase.by_path.get(plan.path)
    if member is None or not plan.source.on_disk or plan_number(member.place) is None:
        return f"The name {plan.path.name} has no plan number, so the new plan could get none."
    if header.superseded or member.outcome.has_summary:
        state = "is superseded" if header.superseded else "has a SUMMARY"
        return f"{member.id} {state}, so GSD will not run it. It cannot be split."
    if not (header.editable and header.trusted) or any(b.value.mistake for b in header.blocks):
        return f"The frontmatter of {member.id} cannot be read. Correct it first."
    if not all(block.value.element.closer for block in plan.doc.tasks):
        return f"A task of {member.id} is never closed. Correct that first."
    if reason := why_dependents_are_unknown(phase):
        return reason
    if member not in phase.waves:
        return f"{member.id} is held up by a cycle of dependencies. Correct that first."
    return None


def split_changes(plan: GsdPlan, index: int) -> Iterator[Change]:
    """`index` is the first task to move, counted from 0."""
    phase, old = phase_and_member(plan)
    cut = Cut(plan.doc, index, file_shares(plan.doc, index))
    new = _second_part(plan.files, phase, old, cut)
    schedule = NewSchedule(phase)
    for dependent in phase.dependents[old]:
        schedule.edges[dependent] = [new if t is old else t for t in schedule.edges[dependent]]
    schedule.add(new, made_from=old)
    schedule.keep_order()
    waves = schedule.declared_waves()

    yield from (edit._replace(path=plan.path) for edit in cut.first_part())
    yield from schedule.edits({old: new})
    for member in phase.scheduled:
        if member is not old and schedule.waits_for(member, new):
            yield from also_read(member.doc, old.place, new.place)
    if entry := roadmap_phase(plan.files, old.place):
        title = _TASK_LABEL.sub("", plan.doc.tasks[index].value.title)
        yield from roadmap_entries.add_entry(entry, old.place, new.place, title)
        yield from roadmap_entries.update_waves(entry, waves)
    edits = [
        *_scheduled(new.doc, schedule.edges[new], waves.get(new)),
        *_follows(new.doc, old.place),
    ]
    yield CreateFile(new.place.path, _edited(new.doc, edits).source.raw)


def _second_part(files: Workspace, phase: Phase, old: PhasePlan, cut: Cut) -> PhasePlan:
    """The new plan with its tasks and its id, but still with the old plan's place in the order."""
    number = plan_number(old.place) or ""
    width = len(number) if number.isdigit() else 2
    swap = number_swapper(
        old.place, number, f"{next_free_number(files, phase, old.place):0{width}}"
    )
    place = place_of(old.place.path.with_name(swap(old.place.path.name)))
    doc = _edited(old.doc, cut.second_part())
    source, header, whole = doc.source, doc.header, Span(0, len(doc.source.text))
    edits = [Edit(s.inner, swap(s.text), source.path) for s in [header.scalar("plan")] if s]
    for entry in filter(None, map(header.field, _FIRST_PART_ONLY)):
        lines = whole_lines(header.text, entry.span.trimmed(header.text))
        edits.append(Edit(lines, "", source.path))
    names = id_mentions.file_name_changes(old.place, place)
    mentions = [
        *id_mentions.file_name_edits(source, names, old.place.folder.name, set()),
        *id_mentions.id_edits(source, whole, old.place, place),
    ]
    doc = _edited(doc, id_mentions.without_overlaps(edits, mentions))
    return PhasePlan(place, doc, Outcome.NONE)


def _edited(doc: GsdDocument, edits: Iterable[Edit]) -> GsdDocument:
    source = doc.source
    edits = (edit._replace(text=LINE_END.sub(source.newline, edit.text)) for edit in edits)
    return parse(replace(source, text=apply_edits(source.text, edits)), BlockCache())


def _scheduled(doc: GsdDocument, targets: list[PhasePlan], wave: int | None) -> Iterator[Edit]:
    header, ids = doc.header, [target.place.id for target in targets]
    if wave is not None:
        yield from header.set("wave", str(wave))
    if header.dependencies and (entry := header.field("depends_on")):
        yield from change_list(header.text, entry, dict.fromkeys(range(len(items_of(entry)))), ids)
    else:
        yield from header.append("depends_on", ids, quote='"')


def _follows(doc: GsdDocument, first: PlanPlace) -> Iterator[Edit]:
    """Tell the new plan's executor that the first part is done, and where to read about it."""
    sentence = f"This plan continues {first.label}, which has the earlier tasks."
    yield from append_to_section(doc, "objective", f"\n{sentence}")
    if first.project:
        summary = first.path.with_name(summary_names(first)[0]).relative_to(first.project)
        yield from append_to_section(doc, "context", f"@{summary.as_posix()}")
