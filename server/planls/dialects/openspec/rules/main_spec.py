"""The rule for a main spec, which also tells the deltas that depend on it."""

from collections.abc import Iterator

from planls.dialects.base.protocol import Plan
from planls.dialects.base.rules import rule
from planls.dialects.openspec.edits.sections import scenario_headings_fix
from planls.dialects.openspec.model.blocks import Operation
from planls.dialects.openspec.model.delta import Delta
from planls.dialects.openspec.model.main_spec import Fault, FaultKind, MainSpec
from planls.dialects.openspec.project.capability import Capability
from planls.dialects.openspec.project.merge import merge_of
from planls.findings import Fix, Problem, Related, Severity
from planls.text import Edit, insert
from planls.wording import counted, quoted

# What is wrong, and what to do. `{name}` is the requirement's, and `{line}` is the faulty line.
_WORDING = {
    FaultKind.DELTA_SECTION: (
        "{line} belongs in a delta. In a main spec it hides the requirements below it",
        "Merge them into `## Requirements`.",
    ),
    FaultKind.OUTSIDE_REQUIREMENTS: (
        "{name} is not under `## Requirements`, so it is never read",
        "Put every requirement under one such heading, with no other `##` heading between.",
    ),
    FaultKind.NAMED_TWICE: ("{name} is in this spec twice", "Merge the two, or rename one."),
    FaultKind.NO_TEXT: (
        "{name} has no text",
        "The heading is not text: say below it what the system SHALL do.",
    ),
    FaultKind.NO_SCENARIO: ("{name} has no scenario", "Add a `####` heading with its steps."),
    FaultKind.BARE_HEADING: (
        "OpenSpec takes {line} for a requirement, and it has no scenario",
        "Make it bold text, or move it out of `## Requirements`.",
    ),
    FaultKind.NO_PURPOSE: (
        "This spec has no Purpose section with text in it",
        "Say under `## Purpose` what the capability is for.",
    ),
    FaultKind.NO_REQUIREMENTS: (
        "This spec has no requirement",
        "Add a `### Requirement:` heading under `## Requirements`.",
    ),
}


@rule("malformed-spec", Severity.ERROR)
def malformed_spec(plan: Plan[MainSpec | Delta]) -> Iterator[Problem]:
    """A main spec needs a Purpose, and all its requirements under `## Requirements`.

    Each requirement is named once, and has text and a scenario. No delta section may occur: the
    usual cause is a delta that was copied over the spec. `openspec validate` passes a change to a
    malformed spec, and `openspec archive` refuses it.

    Only the first fault is reported. Each delta for the spec gets an info, and is not compared
    with the spec until that is corrected. A requirement that lacks text or a scenario is no fault
    if every live delta for the spec modifies or removes it.

    Wrong:

    ```markdown openspec/specs/cart/spec.md
    ## ADDED Requirements

    ### Requirement: Gift wrap
    The cart SHALL offer gift wrap.

    #### Scenario: One item
    - **THEN** gift wrap is offered
    ```

    Right:

    ```markdown openspec/specs/cart/spec.md
    ## Purpose
    What a shopper sees of the cart.

    ## Requirements

    ### Requirement: Gift wrap
    The cart SHALL offer gift wrap.

    #### Scenario: One item
    - **THEN** gift wrap is offered
    ```
    """
    document, capability = plan.doc, Capability.of(plan.files, plan.path)
    if capability is None:
        return
    if isinstance(document, MainSpec):
        if fault := capability.main_fault(document):
            yield _in_main_spec(document, fault, capability.name)
    elif (merge := merge_of(plan.files, plan.path)) and merge.main and merge.main_fault:
        source, span = merge.main.source, merge.main_fault.span
        yield Problem(
            document.delta_sections[0].head.line,
            f"The main spec of {quoted(capability.name)} is malformed at line "
            f"{source.lines.position(span.start).line}, so `openspec archive` refuses this change. "
            "This delta is not compared with the spec until that is corrected.",
            related=[Related(span, f"{_cause(merge.main, merge.main_fault)}.", source)],
            severity=Severity.INFO,
        )


def _cause(spec: MainSpec, fault: Fault) -> str:
    holder = spec.section_at(fault.span.start).block_at(fault.span.start)
    line = fault.span.of(spec.source.text)
    return _WORDING[fault.kind][0].format(name=quoted(holder.name), line=quoted(line))


def _in_main_spec(spec: MainSpec, fault: Fault, capability: str) -> Problem:
    holder = spec.section_at(fault.span.start).block_at(fault.span.start)
    fixes, related = [], []
    if fault.kind is FaultKind.DELTA_SECTION:
        fixes = _retitle_fixes(spec, capability)
    elif fault.kind is FaultKind.NO_SCENARIO and holder.block.lookalikes:
        fixes = [scenario_headings_fix(holder, holder.block.lookalikes)]
    elif fault.kind is FaultKind.OUTSIDE_REQUIREMENTS and not spec.titled("requirements"):
        fixes = [Fix("Add `## Requirements` above", [insert(holder.offset, "## Requirements\n\n")])]
    elif fault.kind is FaultKind.NO_PURPOSE and not spec.titled("purpose"):
        fixes = [
            Fix(f"Retitle {quoted(near.title)} as Purpose", [Edit(near.head.name_span, "Purpose")])
            for near in filter(None, map(spec.titled, ("overview", "summary")))
        ]
    elif fault.kind is FaultKind.NAMED_TWICE:
        related = [Related(spec.by_name[holder.name].name_span, "The first is here.")]
    more = sum(each.kind is fault.kind for each in spec.faults) - 1
    blocks = "" if fault.ends_with_merge(()) else ", and archives no change to it meanwhile"
    return Problem(
        fault.span,
        f"{_cause(spec, fault)}. OpenSpec rejects the spec{blocks}. {_WORDING[fault.kind][1]}"
        + (f" The same goes for {counted(more, 'other place')}." if more else ""),
        fixes,
        related,
    )


def _retitle_fixes(spec: MainSpec, capability: str) -> list[Fix]:
    """Only for a spec that is a copy of a delta with one ADDED section."""
    sections = [section for section in spec.sections if section.operation]
    if spec.titled("requirements") or [each.operation for each in sections] != [Operation.ADDED]:
        return []
    title, text = "Retitle it `## Requirements`", "## Requirements"
    if not spec.has_purpose and not spec.titled("purpose"):
        title += " and add a Purpose"
        text = f"## Purpose\nTBD: say what {capability} is for.\n\n{text}"
    return [Fix(title, [Edit(sections[0].head.line, text)])]
