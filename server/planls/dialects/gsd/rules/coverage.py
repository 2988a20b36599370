"""Rules that compare a phase's plans with its roadmap section and its CONTEXT.md."""

import re
from collections.abc import Iterator

from planls.dialects.base.rules import rule
from planls.dialects.gsd.layout import place_of, plan_number
from planls.dialects.gsd.model.document import GsdPlan
from planls.dialects.gsd.model.frontmatter import Header
from planls.dialects.gsd.project.decision_coverage import uncovered_decisions
from planls.dialects.gsd.project.decisions import CITATION, decisions_of
from planls.dialects.gsd.project.phase import (
    member_of,
    phase_if_first_plan,
    phase_of,
    removed_plans,
)
from planls.dialects.gsd.project.planning_folder import workflow_of
from planls.dialects.gsd.project.requirements import ID, ids_in, requirement_index, section_of
from planls.dialects.gsd.project.roadmap import roadmap_phase
from planls.dialects.gsd.project.roadmap_parser import sort_key
from planls.dialects.gsd.rules.fields import misspelt, rename_key
from planls.findings import Fix, Problem, Related, Severity
from planls.syntax.tree import Array, Object, Scalar, walk
from planls.syntax.yaml.edits import set_scalar
from planls.wording import all_of, clip, near_miss, one_of, quoted


@rule("no-requirements", Severity.ERROR)
def no_requirements(plan: GsdPlan) -> Iterator[Problem]:
    """A phase plan must list the requirements that it works towards.

    An empty list is an error, since GSD's plan checker rejects it. An absent key is a warning when
    a sibling has one. Either is only a hint if the phase's roadmap section lists no ids.

    Older plans do not have the key. If no plan of the phase has it, there is one info, on the
    phase's first live plan.

    Wrong:

    ```markdown
    ---
    requirements: []
    ---
    ```

    Right:

    ```markdown
    ---
    requirements: [CART-01]
    ---
    ```
    """
    header, place = plan.doc.header, place_of(plan.path)
    entry = header.field("requirements")
    if not header.trusted or place.quick or header.hidden_by_error("requirements"):
        return
    if entry and (header.items("requirements") or _holds_objects(header)):
        return
    stray = None if entry else misspelt(header, "requirements")
    section = section_of(plan.files, place)
    level = Severity.HINT if section and not section.ids else None if entry else Severity.WARNING
    advice = "List the ids from the roadmap that this plan works towards."
    if section:
        advice = (
            f"Choose from {one_of(section.ids)}."
            if section.ids
            else "The roadmap gives this phase none."
        )
    if entry:
        message = f"`requirements` is empty, so GSD's plan checker rejects the plan. {advice}"
        yield Problem(entry.key.span, message, severity=level)
    elif stray:
        message = f"This plan has no `requirements`. Is {quoted(stray.name)} meant to be it?"
        yield Problem(stray.key.span, message, [rename_key(stray, "requirements")], severity=level)
    elif any(member.header.field("requirements") for member in phase_of(plan).scheduled):
        message = f"This plan has no `requirements`, so nothing ties it to the roadmap. {advice}"
        yield Problem(header.bounds.opener, message, severity=level)
    elif phase_if_first_plan(plan) or member_of(plan) is None:
        yield Problem(
            header.bounds.opener,
            f"No plan of this phase has `requirements`, so none is tied to the roadmap. {advice}",
            severity=Severity.INFO,
            breaks_spec=True,
        )


def _holds_objects(header: Header) -> bool:
    value = header.value("requirements")
    items = value.items if isinstance(value, Array) else [value]
    return not all(isinstance(item, Scalar) for item in items)


def _claims(header: Header) -> frozenset[str] | None:
    """None when the list cannot be read."""
    if header.is_broken("requirements"):
        return None
    value = header.value("requirements")
    texts = [node.text for node in walk(value) if isinstance(node, Scalar)] if value else []
    objects = (node for node in walk(value) if isinstance(node, Object)) if value else ()
    texts += [entry.name for node in objects for entry in node.entries]
    return frozenset(ids_in(", ".join(texts)))


@rule("uncovered-requirement", Severity.WARNING)
def uncovered_requirement(plan: GsdPlan) -> Iterator[Problem]:
    """Each requirement that the roadmap gives a phase must be claimed by one of its plans.

    It is reported once, on the phase's first live plan, and not at all where no plan of the phase
    claims any id, or where a plan has run and its file has since been deleted.

    Wrong:

    ```markdown
    ---
    requirements: [CART-01]
    ---
    ```

    ```markdown .planning/ROADMAP.md
    ### Phase 1: Cart
    **Requirements**: CART-01, CART-02
    ```

    Right:

    ```markdown
    ---
    requirements: [CART-01, CART-02]
    ---
    ```
    """
    phase, place = phase_if_first_plan(plan), place_of(plan.path)
    section = section_of(plan.files, place) if phase else None
    if phase is None or section is None:
        return
    if plan.files.derive(removed_plans, phase.folder):
        return
    workflow = workflow_of(plan.files, place)
    claims = [
        member.header.derive(_claims) if member.readable else None for member in phase.scheduled
    ]
    if (
        None in claims
        or not any(claims)
        or not (workflow.plan_check or workflow.post_planning_gaps)
    ):
        return
    claimed = {name for names in claims for name in names or ()}
    if missing := {name: at for name, at in section.ids.items() if name not in claimed}:
        entry = plan.doc.header.field("requirements")
        yield Problem(
            entry.key.span if entry else plan.doc.anchor,
            f"The roadmap gives this phase {all_of(missing)}, which no plan claims. Add each "
            "such id to the `requirements` of the plan that delivers it.",
            related=[
                Related(at.span, f"{name} is listed here.", at.source)
                for name, at in missing.items()
            ],
            needs_siblings=True,
        )


@rule("missing-plan", Severity.WARNING)
def missing_plan(plan: GsdPlan) -> Iterator[Problem]:
    """Each plan that the roadmap lists for a phase must have a file.

    GSD runs the files that it finds and then calls the phase complete, so the listed work is never
    done. An unticked plan is reported when a later plan of the phase has a file. It is reported on
    the phase's first live plan, and not while the plans are still being written from an outline.

    Wrong:

    ```markdown .planning/phases/01-cart/01-02-PLAN.md
    <objective>Add the tax.</objective>
    ```

    ```markdown .planning/ROADMAP.md
    ### Phase 1: Cart
    - [ ] 01-01-PLAN.md - Totals
    - [ ] 01-02-PLAN.md - Tax
    ```

    Right:

    ```markdown .planning/phases/01-cart/01-01-PLAN.md
    <objective>Sum the cart.</objective>
    ```
    """
    phase = phase_if_first_plan(plan)
    listed = roadmap_phase(plan.files, place_of(plan.path)) if phase else None
    if phase is None or listed is None:
        return
    names = [*plan.files.entries(phase.folder), *(m.place.path.name for m in phase.members)]
    has_outline = any(name.endswith("PLAN-OUTLINE.md") for name in names)
    if has_outline and not any("SUMMARY" in name for name in names):
        return
    numbers = (plan_number(member.place) for member in phase.members)
    written = {tuple(sort_key(number.upper())) for number in numbers if number}
    missing = []
    for number, entry in listed.plans:
        key = tuple(sort_key(number.upper()))
        # A file such as `03-02a-PLAN.md`, `03-02-plan.md` or `03-02-SUMMARY.md` accounts for it.
        start = entry.id[: entry.id.rindex(f"-{number}") + len(number) + 1]
        has_file = key in written or any(name.startswith(start) for name in names)
        if not (entry.ticked or has_file) and key < max(written, default=()):
            missing.append(entry)
    if missing:
        yield Problem(
            plan.doc.anchor,
            f"The roadmap lists {all_of(entry.id for entry in missing)}, but there is no such "
            "file, so GSD completes the phase without that work. Write the plan, or remove it "
            "from the roadmap.",
            related=[
                Related(entry.location.span, f"{entry.id} is listed here.", entry.location.source)
                for entry in missing[:20]
            ],
            needs_siblings=True,
        )


@rule("unknown-requirement", Severity.INFO)
def unknown_requirement(plan: GsdPlan) -> Iterator[Problem]:
    """A requirement id should occur in a roadmap or requirements file.

    One that does not is often misspelt. With no such file, nothing is reported.

    Wrong:

    ```markdown
    ---
    requirements: [CRAT-01]
    ---
    ```

    ```markdown .planning/REQUIREMENTS.md
    - [ ] **CART-01**: A shopper sees the total
    ```

    Right:

    ```markdown
    ---
    requirements: [CART-01]
    ---
    ```
    """
    place = place_of(plan.path)
    scalars = [s for s in plan.doc.header.items("requirements") if re.fullmatch(ID, s.text)]
    index = requirement_index(plan.files, place) if scalars and not place.quick else None
    section = section_of(plan.files, place)
    for scalar in scalars:
        if index and not index.knows(scalar.text) and not CITATION.fullmatch(scalar.text):
            meant = near_miss(scalar.text, section.ids if section else ())
            yield Problem(
                scalar.span,
                f"No roadmap or requirements file has {scalar.text}, so claiming it covers "
                f"nothing. {f'Did you mean {meant}?' if meant else 'Correct it, or add it there.'}",
                [Fix(f"Change to {meant}", [set_scalar(scalar, meant)])] if meant else [],
            )


@rule("uncovered-decision", Severity.INFO)
def uncovered_decision(plan: GsdPlan) -> Iterator[Problem]:
    """Each locked decision in the phase's CONTEXT.md should be covered by one of its plans.

    A plan covers one by citing its id, or its first six words, in `must_haves`, the objective or
    a task. It is reported once, on the first live plan, unless `workflow.context_coverage_gate` is
    `false`.

    Wrong:

    ```markdown
    <objective>Sum the cart.</objective>
    ```

    ```markdown .planning/phases/01-cart/01-CONTEXT.md
    <decisions>
    - **D-01:** Prices are whole cents
    </decisions>
    ```

    Right:

    ```markdown
    <objective>Sum the cart, in cents (D-01).</objective>
    ```
    """
    phase, place = phase_if_first_plan(plan), place_of(plan.path)
    decisions = decisions_of(plan.files, place.folder) if phase else {}
    if not (phase and decisions and workflow_of(plan.files, place).context_coverage_gate):
        return
    if plan.files.derive(removed_plans, phase.folder):
        return
    missing = uncovered_decisions(decisions.values(), [member.doc for member in phase.scheduled])
    if missing:
        yield Problem(
            plan.doc.anchor,
            f"No plan of this phase covers {all_of(d.id for d in missing)} from its CONTEXT.md. "
            "Cite each id in the task that carries it out.",
            related=[
                Related(d.location.span, clip(d.text), d.location.source) for d in missing[:20]
            ],
            breaks_spec=True,
            needs_siblings=True,
        )
