"""The code actions that are not fixes: status changes and refactorings."""

from collections.abc import Iterator
from functools import partial

from planls.dialects.gsd.editor.outline import known_schedule
from planls.dialects.gsd.edits import ordering
from planls.dialects.gsd.edits.scaffold import add_children
from planls.dialects.gsd.edits.split import split_changes, why_not_split
from planls.dialects.gsd.edits.split_points import why_not_split_at
from planls.dialects.gsd.edits.supersede import supersede_by, why_not_superseded_by
from planls.dialects.gsd.model.document import GsdPlan
from planls.dialects.gsd.project.outcome import Outcome, is_finished
from planls.dialects.gsd.project.phase import phase_of
from planls.findings import ActionKind, Fix
from planls.text import Edit, Span, line_around, whole_lines
from planls.wording import all_of

_MOST_SUCCESSORS = 12


def actions(plan: GsdPlan, selection: Span) -> Iterator[Fix]:
    header = plan.doc.header
    if header.editable and selection.start < header.bounds.end:
        yield from _status_actions(plan)
        scheduled = known_schedule(plan)
        if scheduled and scheduled[0].has_stale_waves:
            fix = ordering.recompute_waves(scheduled[0])
            wave = header.field("wave")
            # On a wrong `wave`, the finding offers it already.
            if not (wave and whole_lines(header.text, wave.span).touches(selection)):
                yield Fix(fix.title, fix.recipe, kind=ActionKind.REFACTOR)
        yield from _supersede_actions(plan, selection)
    for index, block in enumerate(plan.doc.tasks):
        task = block.value
        if not task.anchor.shift(block.offset).touches(selection):
            continue
        if names := task.lacking(guidance=True):
            # Not a fix of the finding: `--fix` should not fill plans with placeholders for an info.
            edits = list(add_children(task, names, plan.doc.indent_of(block)))
            yield Fix(f"Add {all_of(f'<{name}>' for name in names)}", edits, offset=block.offset)
        if not (why_not_split_at(plan.doc, index) or why_not_split(plan)):
            title = "Move this task and the later ones to a new plan"
            yield Fix(title, partial(split_changes, plan, index), kind=ActionKind.REFACTOR)


def _supersede_actions(plan: GsdPlan, selection: Span) -> Iterator[Fix]:
    """One for each sibling that could take over, the newest first. On `plan:` and `status:`."""
    header = plan.doc.header
    entries = filter(None, map(header.field, ("plan", "status")))
    if not any(line_around(header.text, e.span.start).touches(selection) for e in entries):
        return
    phase = phase_of(plan)
    member = phase.by_path.get(plan.path)
    if member is None or (member.outcome is Outcome.DONE and not plan.all):
        return
    for successor in phase.live[: -_MOST_SUCCESSORS - 1 : -1]:
        if not why_not_superseded_by(phase, member, successor):
            yield supersede_by(plan.files, phase, member, successor)


def _status_actions(plan: GsdPlan) -> Iterator[Fix]:
    header = plan.doc.header
    if header.superseded and (entry := header.field("status")):
        removal = Edit(whole_lines(header.text, entry.span), "")
        yield Fix("Bring this superseded plan back", [removal], kind=ActionKind.STATUS)
    elif not is_finished(plan.files, plan.path) and (edits := header.set("status", "superseded")):
        yield Fix("Mark this plan superseded", edits, kind=ActionKind.STATUS)
