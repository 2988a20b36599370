"""Rules about how a delta is written. They need no other file."""

import re
from collections.abc import Iterator

from planls.dialects.base.protocol import Plan
from planls.dialects.base.rules import rule
from planls.dialects.openspec.edits.sections import (
    copy_scenarios_fix,
    scenario_headings_fix,
)
from planls.dialects.openspec.layout import locate
from planls.dialects.openspec.model.blocks import STRONG_VERB, Heading, Operation
from planls.dialects.openspec.model.delta import Delta, Entry, StrayDelta
from planls.dialects.openspec.model.near_headings import meant_section, section_repairs
from planls.dialects.openspec.model.specs import Placed, Section
from planls.dialects.openspec.project.merge import merge_of
from planls.findings import Fix, Problem, Related, Severity
from planls.text import Edit, Span, line_around
from planls.wording import quoted

_HOLD_REQUIREMENTS = (Operation.ADDED, Operation.MODIFIED)
_NEAR_LABEL = re.compile(r"(?:requirement\b[ \t]*+[:：\-–—]?+[ \t]*+)?", re.IGNORECASE)
_NEXT_LINE = re.compile(r"\s*+([^\r\n]*+)")


@rule("malformed-delta", Severity.ERROR)
def malformed_delta(plan: Plan[Delta]) -> Iterator[Problem]:
    """A delta must be made of delta sections that hold requirements.

    OpenSpec reads only what stands under `## ADDED Requirements`, or the same with MODIFIED,
    REMOVED or RENAMED. `openspec archive` refuses a delta in which it finds nothing, and a `FROM:`
    or `TO:` line without its other half. It also refuses any other `###` heading below a
    requirement, unless that heading has a scenario of its own.

    Wrong:

    ```markdown
    ## Requirements

    ### Requirement: Tax line
    The cart SHALL show the tax.

    #### Scenario: One item
    - **THEN** the tax is shown
    ```

    Right:

    ```markdown
    ## ADDED Requirements

    ### Requirement: Tax line
    The cart SHALL show the tax.

    #### Scenario: One item
    - **THEN** the tax is shown
    ```
    """
    delta = plan.doc
    if not delta.delta_sections:
        yield _no_section(delta)
    elif not (delta.entries or delta.unpaired):
        yield _no_entry(delta, delta.delta_sections[0])
    for entry in delta.unpaired:
        lacks = "`TO:` line after it" if entry.side == "FROM" else "`FROM:` line before it"
        yield Problem(
            entry.line,
            f"This {entry.label} line has no {lacks}, so nothing is renamed and `openspec archive` "
            "refuses the change. Each of the two lines holds a whole heading, as in "
            "`- TO: ### Requirement: New name`.",
        )
    for entry in delta.written:
        if entry.holder.block.bare_headings:
            yield from _bare_headings(entry.holder)


def _no_section(delta: Delta) -> Problem:
    edits = section_repairs(delta)
    return Problem(
        line_around(delta.source.text, 0),
        "This delta has no delta section, so OpenSpec merges none of it into the main spec."
        f"{_fence_note(delta)} Put each `### Requirement:` under `## ADDED Requirements`, or under "
        "the same heading with MODIFIED, REMOVED or RENAMED.",
        [Fix(f"Correct the heading{'s' * (len(edits) > 1)}", edits)] if edits else [],
    )


def _no_entry(delta: Delta, section: Section) -> Problem:
    edits = [
        edit
        for each in delta.delta_sections
        if each.operation is not Operation.RENAMED
        for heading, _ in each.head.block.other_headings
        for edit in _as_requirement(each.head, heading)
    ]
    if section.operation is Operation.RENAMED:
        how = "Write `- FROM: ### Requirement: Old name`, and a `TO:` line like it."
    else:
        how = "Begin each with the heading `### Requirement: Name`."
    return Problem(
        section.head.line,
        "OpenSpec finds no requirement in this delta, so `openspec archive` refuses the change."
        f"{_fence_note(delta)} {how}",
        [Fix("Insert `Requirement:` in the `###` headings", edits)] if edits else [],
    )


def _as_requirement(holder: Placed, heading: Heading) -> list[Edit]:
    """Nothing for a heading that holds no name, or that is meant as a scenario."""
    label = _NEAR_LABEL.match(heading.title)
    length = label.end() if label else 0
    if length == len(heading.title) or heading.title.lower().startswith("scenario"):
        return []
    return [Edit(Span(0, length).shift(holder.offset + heading.title_span.start), "Requirement: ")]


def _label_fixes(holder: Placed, heading: Heading) -> list[Fix]:
    edits = _as_requirement(holder, heading)
    return [Fix("Insert `Requirement:`", edits)] if edits else []


def _bare_headings(holder: Placed) -> Iterator[Problem]:
    lookalikes = {each.line: each for each in holder.block.lookalikes}
    for heading in holder.block.bare_headings:
        if heading.line not in lookalikes:
            advice = "Make it bold text, or a whole `### Requirement:` with a scenario."
            bold = Edit(heading.line.shift(holder.offset), f"**{heading.title}**")
            fixes = [Fix("Make it bold text", [bold]), *_label_fixes(holder, heading)]
            below = _NEXT_LINE.match(holder.block.text, heading.line.end)
            if below and STRONG_VERB.search(below[1]):
                fixes.reverse()
        elif holder.block.has_scenario:
            advice = "A scenario's heading begins with `####`."
            fixes = [scenario_headings_fix(holder, [lookalikes[heading.line]])]
        else:
            continue  # `incomplete-requirement` reports it.
        yield Problem(
            heading.line.shift(holder.offset),
            f"In the merged spec, OpenSpec takes {quoted(heading.title)} for a requirement that "
            f"has no scenario, so `openspec archive` refuses the change. {advice}",
            fixes,
        )


def _fence_note(delta: Delta) -> str:
    if delta.open_fence is None:
        return ""
    line = delta.source.lines.position(delta.open_fence).line
    return f" The code fence on line {line} is never closed, which hides all that follows it."


@rule("incomplete-requirement", Severity.ERROR)
def incomplete_requirement(plan: Plan[Delta]) -> Iterator[Problem]:
    """An added or modified requirement needs text and a scenario.

    The text stands between the requirement's heading and its first scenario. A scenario is a
    `####` heading with something under it. Bold text, a bullet or a `###` heading is not one.

    Wrong:

    ```markdown
    ## ADDED Requirements

    ### Requirement: Tax line
    The cart SHALL show the tax.

    **Scenario: One item**
    - **THEN** the tax is shown
    ```

    Right:

    ```markdown
    ## ADDED Requirements

    ### Requirement: Tax line
    The cart SHALL show the tax.

    #### Scenario: One item
    - **THEN** the tax is shown
    ```
    """
    for entry in plan.doc.written:
        if not entry.holder.block.is_complete:
            yield _incomplete(plan, entry)


def _incomplete(plan: Plan[Delta], entry: Entry) -> Problem:
    holder, block = entry.holder, entry.holder.block
    lacks, advice, fixes = [], [], []
    if not block.statement:
        lacks.append("no text")
        advice.append("The heading is not text: say below it what the system SHALL do.")
    if not block.has_scenario:
        lacks.append("no scenario")
        if block.lookalikes:
            advice.append("Only a `####` heading counts as a scenario.")
            fixes.append(scenario_headings_fix(holder, block.lookalikes))
        elif not all(each.is_empty for each in block.scenarios):
            advice.append("Remove the other heading that stands above its scenarios.")
        elif block.scenarios:
            advice.append("Write the steps under its `####` heading.")
        else:
            advice.append("Add a `#### Scenario:` heading with its steps.")
            merge = merge_of(plan.files, plan.path)
            if merge and entry in merge.dropped and plan.doc.open_fence is None:
                current, lost = merge.dropped[entry]
                fixes.append(copy_scenarios_fix(holder, current.block, lost))
    note = _fence_note(plan.doc) if holder.span.end == len(plan.text) else ""
    return Problem(
        entry.name_span,
        f"{quoted(entry.name)} has {' and '.join(lacks)}, so OpenSpec rejects the change."
        f"{note} {' '.join(advice)}",
        fixes,
    )


@rule("ignored-requirement", Severity.WARNING)
def ignored_requirement(plan: Plan[Delta]) -> Iterator[Problem]:
    """A requirement must stand inside a delta section.

    Any other `##` heading ends a delta section. OpenSpec archives the change without the
    requirements below that heading, so they never reach the main spec. It also drops a `###`
    heading that has scenarios but lacks `Requirement:`, if it is the first in its section.

    Wrong:

    ```markdown
    ## REMOVED Requirements

    ### Requirement: Gift wrap

    ## Notes

    ### Requirement: Gift card
    ```

    Right:

    ```markdown
    ## REMOVED Requirements

    ### Requirement: Gift wrap

    ### Requirement: Gift card
    ```
    """
    if not plan.doc.entries:
        return
    for section in plan.doc.sections:
        head = section.head
        if section.operation is None:
            where = f"under {quoted(f'## {section.title}')}" if section.title else "at the top"
            related = [Related(head.line, "This is not a delta section.")] if section.title else []
            advice = "Move it under ADDED, MODIFIED or REMOVED."
            if meant := meant_section(section.title):
                advice = f"Write that heading as `{meant.heading}`."
            for each in section.requirements:
                yield Problem(
                    each.name_span,
                    f"{quoted(each.name)} stands {where}, outside the delta sections, so it never "
                    f"reaches the main spec. {advice}",
                    related=related,
                )
        elif section.operation in _HOLD_REQUIREMENTS:
            for heading, has_scenario in head.block.other_headings:
                if has_scenario:
                    yield Problem(
                        heading.line.shift(head.offset),
                        f"{quoted(heading.title)} does not begin with `Requirement:`, so it and "
                        "its scenarios never reach the main spec.",
                        _label_fixes(head, heading),
                    )


@rule("weak-requirement", Severity.INFO)
def weak_requirement(plan: Plan[Delta]) -> Iterator[Problem]:
    """A requirement's text should say SHALL or MUST.

    OpenSpec warns of text with neither word, in capitals, and `openspec validate --strict` rejects
    it. A word in the heading or in a scenario does not count.

    Wrong:

    ```markdown
    ## ADDED Requirements

    ### Requirement: Tax line
    The cart shows the tax.

    #### Scenario: One item
    - **THEN** the tax is shown
    ```

    Right:

    ```markdown
    ## ADDED Requirements

    ### Requirement: Tax line
    The cart SHALL show the tax.

    #### Scenario: One item
    - **THEN** the tax is shown
    ```
    """
    for entry in plan.doc.written:
        if not entry.holder.block.says_shall_or_must and entry.holder.block.statement:
            yield Problem(
                entry.name_span,
                f"The text of {quoted(entry.name)} says neither SHALL nor MUST, so it may be read "
                "as optional, and `openspec validate --strict` rejects it.",
                breaks_spec=True,
            )


@rule("misplaced-delta", Severity.ERROR)
def misplaced_delta(plan: Plan[StrayDelta]) -> Iterator[Problem]:
    """A delta must be the file `specs/CAPABILITY/spec.md` of its change.

    OpenSpec reads no other file as a delta. One at the top of the change is the worst case:
    `openspec archive` succeeds, and the requirements never reach the main spec.

    Wrong:

    ```markdown openspec/changes/drop-gifts/specs/cart.md
    ## REMOVED Requirements

    ### Requirement: Gift wrap
    ```

    Right:

    ```markdown openspec/changes/drop-gifts/specs/cart/spec.md
    ## REMOVED Requirements

    ### Requirement: Gift wrap
    ```
    """
    place = locate(plan.path)
    capability = place.capability if place else ""
    right = f"specs/{capability or 'CAPABILITY'}/spec.md"
    yield Problem(
        line_around(plan.text, 0),
        "OpenSpec reads no delta at this path, so these requirements never reach the main spec. "
        f"Move them to `{right}` in this change.",
    )
