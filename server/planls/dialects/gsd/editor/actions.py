"""What can be done to a plan besides mending it."""

from collections.abc import Iterator

from planls.dialects.gsd.editor.outline import known_schedule
from planls.dialects.gsd.edits import ordering
from planls.dialects.gsd.edits.scaffold import add_children
from planls.dialects.gsd.model.document import GsdPlan
from planls.dialects.gsd.project.outcome import is_finished
from planls.findings import ActionKind, Fix
from planls.text import Edit, Span, whole_lines
from planls.wording import all_of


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
    for block in plan.doc.tasks:
        task = block.value
        if task.anchor.shift(block.offset).touches(selection) and (
            names := task.lacking(guidance=True)
        ):
            # Not a fix of the finding: `--fix` should not fill plans with placeholders for an info.
            edits = list(add_children(task, names, plan.doc.indent_of(block)))
            yield Fix(f"Add {all_of(f'<{name}>' for name in names)}", edits, offset=block.offset)


def _status_actions(plan: GsdPlan) -> Iterator[Fix]:
    header = plan.doc.header
    if header.superseded and (entry := header.field("status")):
        removal = Edit(whole_lines(header.text, entry.span), "")
        yield Fix("Bring this superseded plan back", [removal], kind=ActionKind.STATUS)
    elif not is_finished(plan.files, plan.path) and (edits := header.set("status", "superseded")):
        yield Fix("Mark this plan superseded", edits, kind=ActionKind.STATUS)
