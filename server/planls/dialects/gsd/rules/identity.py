"""Rules for a plan's file name, and the numbers that must agree with it."""

import re
from collections.abc import Iterator

from planls.dialects.base.rules import rule
from planls.dialects.gsd.layout import (
    PlanPlace,
    is_scheduled_name,
    phase_number,
    place_of,
    plan_number,
)
from planls.dialects.gsd.model.document import GsdPlan
from planls.dialects.gsd.project.outcome import summary_names
from planls.dialects.gsd.project.phase import member_of
from planls.dialects.gsd.project.planning_folder import own_phase_number
from planls.dialects.gsd.project.summary_references import summaries_written, summary_owner
from planls.findings import Fix, Problem, Related, RenameFile, Severity
from planls.syntax.yaml.edits import set_scalar
from planls.text import Edit, Span
from planls.wording import quoted

_NUMBER = re.compile(r"(?<![^-])0*(\d{1,9})(?:[a-z]|\.\d+)?(?![^-])", re.IGNORECASE)


@rule("plan-id-mismatch", Severity.WARNING)
def plan_id_mismatch(plan: GsdPlan) -> Iterator[Problem]:
    """`phase` and `plan` must have the numbers in the file's path.

    GSD schedules by the file name, while agents name commits and summaries from the frontmatter.
    The usual cause is a plan that was copied from another. For the same reason, `<output>` must
    not name a sibling's SUMMARY in place of the plan's own.

    Wrong:

    ```markdown .planning/phases/01-cart/01-02-PLAN.md
    ---
    plan: 01
    ---
    ```

    Right:

    ```markdown .planning/phases/01-cart/01-02-PLAN.md
    ---
    plan: 02
    ---
    ```
    """
    place, header = place_of(plan.path), plan.doc.header
    if place.quick or not place.scheduled:
        return
    scalar, number = header.scalar("plan"), plan_number(place)
    # The numbers before any slug: `03-01-oauth-2` is plan 01.
    leading = re.split(r"(?<=\d)-(?!\d)", scalar.text.strip())[0] if scalar else ""
    written = _NUMBER.findall(leading)
    if scalar and number and written and written[-1] not in _NUMBER.findall(number):
        yield Problem(
            scalar.span,
            f"`plan` is {quoted(scalar.text)}, but GSD knows this file as {place.id}. "
            f"Write {number}, or rename the file.",
            [Fix(f"Change to {number}", [set_scalar(scalar, number)])],
        )
    scalar, own = header.scalar("phase"), own_phase_number(place)
    if scalar and own and phase_number(scalar.text) not in (None, own):
        name = place.folder.name if phase_number(place.folder.name) == own else own
        yield Problem(
            scalar.span,
            f"`phase` is {quoted(scalar.text)}, but this file is in phase {own}. "
            f"Write {name}, or move the file.",
            [Fix(f"Change to {name}", [set_scalar(scalar, name)])],
        )
    yield from _copied_output(plan, place)


def _copied_output(plan: GsdPlan, place: PlanPlace) -> Iterator[Problem]:
    spans = [
        s.shift(block.offset) for block in plan.doc.prose for s in block.derive(summaries_written)
    ]
    paths = [span.of(plan.text) for span in spans]
    names = [re.split(r"[/\\]", path)[-1] for path in paths]
    own = summary_names(place)
    # A placeholder such as `{phase}-{plan}-SUMMARY.md` stands for the plan's own.
    if any(name in own or re.search("[{<$]|^SUMMARY", name) for name in names):
        return
    for span, path, name in zip(spans, paths, names, strict=True):
        if sibling := summary_owner(plan, path):
            at = Span(span.end - len(name), span.end)
            yield Problem(
                at,
                f"This is the SUMMARY of {sibling.id}. The executor would overwrite it, and GSD "
                f"would never count this plan as done. Write {own[0]}.",
                [Fix(f"Change to {own[0]}", [Edit(at, own[0])])],
            )
            return


@rule("unscheduled-plan-name", Severity.WARNING)
def unscheduled_plan_name(plan: GsdPlan) -> Iterator[Problem]:
    """GSD runs only files named `PLAN.md` or `…-PLAN.md`, and `PLAN-01….md` in `plans/`.

    A plan under any other name, or in another subfolder of its phase, is never run.

    Wrong:

    ```markdown .planning/phases/01-cart/01-PLAN-01-totals.md
    <task><name>Sum the cart</name></task>
    ```

    Right:

    ```markdown .planning/phases/01-cart/01-01-totals-PLAN.md
    <task><name>Sum the cart</name></task>
    ```
    """
    place, name = place_of(plan.path), plan.path.name
    is_meant_to_run = "plan" in name.lower() if place.planning else "PLAN" in name
    if place.scheduled or not (plan.source.on_disk and is_meant_to_run):
        return
    target = place.folder / (name if is_scheduled_name(name) else _scheduled_name(place))
    if target.parent == plan.path.parent:
        title = f"Rename to {target.name}"
        message = f"GSD never runs a file named {quoted(name)}. The name must end in `-PLAN.md`"
    else:
        title = f"Move to {place.folder.name}/{target.name}"
        message = (
            f"GSD never runs a plan in the subfolder {quoted(plan.path.parent.name)}. It must be "
            "in the phase's folder"
        )
    # On macOS and Windows, a name that differs only in case exists too: it is this very file.
    taken = {entry.lower() for entry in plan.files.entries(place.folder) if entry != name}
    is_taken = target.name.lower() in taken or target.name in plan.files.entries(place.folder)
    yield Problem(
        plan.doc.anchor,
        f"{message}, as in {place.folder.name}/{target.name}.",
        [] if is_taken else [Fix(title, [RenameFile(plan.path, target)])],
    )


def _scheduled_name(place: PlanPlace) -> str:
    pieces = [piece for piece in re.split("[-_ ]", place.path.stem) if piece.lower() != "plan"]
    return "-".join([*filter(None, pieces), "PLAN.md"])


@rule("duplicate-plan-id", Severity.ERROR)
def duplicate_plan_id(plan: GsdPlan) -> Iterator[Problem]:
    """Two plans of a phase must not have names that differ only in case.

    GSD looks ids up in any case, and refuses to schedule the phase.

    Wrong:

    ```markdown .planning/phases/01-cart/01-01a-PLAN.md
    <objective>Sum the cart.</objective>
    ```

    ```markdown .planning/phases/01-cart/01-01A-PLAN.md
    <objective>Show the total.</objective>
    ```

    Right:

    ```markdown .planning/phases/01-cart/01-01b-PLAN.md
    <objective>Sum the cart.</objective>
    ```
    """
    if scheduled := member_of(plan):
        phase, member = scheduled
        for twin in phase.names.by_id[member.place.id.lower()]:
            if twin is not member:
                yield Problem(
                    plan.doc.anchor,
                    f"{member.id} and {twin.id} are the same id to GSD, which then refuses the "
                    "whole phase. Rename one of the files.",
                    related=[Related(twin.doc.anchor, f"This is {twin.id}.", twin.doc.source)],
                )
