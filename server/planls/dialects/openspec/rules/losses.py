"""Rules about what a merge would lose: scenarios, another change's text, or a whole spec."""

from collections.abc import Iterator

from planls.dialects.base.protocol import Plan
from planls.dialects.base.rules import rule
from planls.dialects.openspec.edits.flags import set_flag_fixes
from planls.dialects.openspec.edits.sections import copy_scenarios_fix, scenario_headings_fix
from planls.dialects.openspec.model.blocks import Operation, Scenario, fold
from planls.dialects.openspec.model.delta import Delta, Entry
from planls.dialects.openspec.model.metadata import RETIRE_CAPABILITIES
from planls.dialects.openspec.model.specs import Placed
from planls.dialects.openspec.project.capability import Capability
from planls.dialects.openspec.project.change import Change, change_name
from planls.dialects.openspec.project.conflicts import Conflict, conflicts, extends
from planls.dialects.openspec.project.merge import merge_of, scenarios_not_in
from planls.dialects.openspec.project.near_names import most_similar
from planls.findings import Fix, Problem, Related, Severity
from planls.text import Edit
from planls.wording import all_of, counted, quoted

_MOST_RELATED = 10
_MOST_NAME_FIXES = 3


@rule("dropped-scenario", Severity.ERROR)
def dropped_scenario(plan: Plan[Delta]) -> Iterator[Problem]:
    """A MODIFIED requirement must keep every scenario that it has in the main spec.

    MODIFIED replaces the whole requirement, so a scenario that is left out would be lost, and
    OpenSpec refuses the change. Scenarios are matched by their exact names, so a retitled one
    counts as dropped. Completion after `### Requirement:` inserts the present text to start from.

    Wrong:

    ```markdown
    ## MODIFIED Requirements

    ### Requirement: Cart total
    The cart SHALL show the total with tax.

    #### Scenario: With tax
    - **THEN** the total includes tax
    ```

    ```markdown openspec/specs/cart/spec.md
    ## Purpose
    What a shopper sees of the cart.

    ## Requirements

    ### Requirement: Cart total
    The cart SHALL show the total.

    #### Scenario: Empty cart
    - **THEN** the total is zero
    ```

    Right:

    ```markdown
    ## MODIFIED Requirements

    ### Requirement: Cart total
    The cart SHALL show the total with tax.

    #### Scenario: Empty cart
    - **THEN** the total is zero

    #### Scenario: With tax
    - **THEN** the total includes tax
    ```
    """
    merge = merge_of(plan.files, plan.path)
    for entry, (current, lost) in merge.dropped.items() if merge else ():
        block = entry.holder.block
        # Other rules report a block with no scenario, and a scenario under a `###` heading.
        bare = {heading.line for heading in block.bare_headings}
        reported = {each.name for each in block.lookalikes if each.line in bare}
        unreported = [each for each in lost if each.name not in reported]
        if block.has_scenario and unreported:
            yield _dropped(plan.doc, entry, current, unreported)


def _dropped(delta: Delta, entry: Entry, current: Placed, lost: list[Scenario]) -> Problem:
    holder, names = entry.holder, {scenario.name for scenario in lost}
    new = {each.name: each for each in scenarios_not_in(holder.block, current.block.scenario_names)}
    them = "them" if lost[1:] else "it"
    advice = f"Copy {them} in, or restore the name of one that was retitled."
    fixes = [copy_scenarios_fix(holder, current.block, lost)] if delta.open_fence is None else []
    if lookalikes := [each for each in holder.block.lookalikes if each.name in names]:
        advice = "Only a `####` heading counts as a scenario."
        fixes.insert(0, scenario_headings_fix(holder, lookalikes))
    elif not new:
        advice = f"Copy {them} in."
    for scenario in lost[:_MOST_NAME_FIXES]:
        if (meant := most_similar(scenario.name, new)) is not None:
            edit = Edit(new.pop(meant).name_span.shift(holder.offset), scenario.name)
            fix = Fix(f"Retitle {quoted(meant)} as {quoted(scenario.name)}", [edit])
            # A copy beside a name that differs only in case or spacing would be a duplicate.
            fixes.insert(0 if fold(meant) == fold(scenario.name) else len(fixes), fix)
    return Problem(
        entry.name_span,
        f"{quoted(entry.name)} lacks {counted(len(lost), 'scenario')} of the main spec: "
        f"{all_of(quoted(each.name) for each in lost)}. MODIFIED replaces the whole requirement, "
        f"so OpenSpec refuses the change rather than lose {them}. {advice}",
        fixes,
        [
            Related(each.name_span.shift(current.offset), "This would be lost.", current.source)
            for each in lost[:_MOST_RELATED]
        ],
    )


@rule("requirement-conflict", Severity.WARNING)
def requirement_conflict(plan: Plan[Delta]) -> Iterator[Problem]:
    """Two live changes should not rewrite one requirement in different ways.

    OpenSpec checks each change alone, so both pass. The one that is archived second is then
    refused, or silently overwrites the first. Write the requirement in one of them, or archive one
    and bring the other up to date.

    If one MODIFIED block has all the other's scenarios and more, it probably builds on the other.
    That is an info: archive the smaller one first.

    Wrong:

    ```markdown
    ## ADDED Requirements

    ### Requirement: Discount
    The cart SHALL take the discount off before tax.

    #### Scenario: One coupon
    - **THEN** the tax is lower
    ```

    ```markdown openspec/changes/add-coupons/specs/cart/spec.md
    ## ADDED Requirements

    ### Requirement: Discount
    The cart SHALL accept a coupon.

    #### Scenario: One coupon
    - **THEN** the total is lower
    ```

    Right:

    ```markdown
    ## ADDED Requirements

    ### Requirement: Discount before tax
    The cart SHALL take the discount off before tax.

    #### Scenario: One coupon
    - **THEN** the tax is lower
    ```
    """
    capability = Capability.of(plan.files, plan.path)
    if capability and Change.live(plan.files, plan.path):
        yield from map(_conflict, conflicts(capability, plan.doc))


def _conflict(conflict: Conflict) -> Problem:
    entry, rivals, stacked = conflict
    name, first = quoted(entry.name), rivals[0]
    changes = [quoted(change_name(each.holder.source.path)) for each in rivals]
    related = [
        Related(each.name_span, f"{change} has it under {each.label}.", each.holder.source)
        for each, change in zip(rivals, changes, strict=True)
    ]
    if stacked:
        fewer, which = ("fewer", "that") if extends(entry, first) else ("more", "this")
        message = (
            f"The change {changes[0]} also modifies {name}, with {fewer} scenarios. "
            f"Archive {which} change first, or the other is refused."
        )
        return Problem(entry.name_span, message, related=related, severity=Severity.INFO)
    if entry.operation is Operation.ADDED:
        clash, outcome = "adds it with other text", "is refused"
    elif entry.operation is first.operation:
        clash, outcome = "modifies it in another way", "is refused, or overwrites the first"
    else:
        clash = "removes it" if first.operation is Operation.REMOVED else "modifies it"
        outcome = "is refused, or undoes the first"
    others = all_of(dict.fromkeys(each for each in changes if each != changes[0]))
    return Problem(
        entry.name_span,
        f"{name} is {entry.operation.lower()} here, and the change {changes[0]} {clash}. "
        f"The one that is archived second {outcome}. Agree on one text."
        + (f" It is also changed by {others}." if others else ""),
        related=related,
    )


@rule("emptied-spec", Severity.ERROR)
def emptied_spec(plan: Plan[Delta]) -> Iterator[Problem]:
    """A delta may remove a spec's last requirement only if its change retires the capability.

    A main spec needs at least one requirement, so `openspec archive` refuses the change, although
    `openspec validate` passes it. With `retire_capabilities: true` in the change's
    `.openspec.yaml`, archiving deletes the spec.

    Wrong:

    ```markdown
    ## REMOVED Requirements

    ### Requirement: Gift wrap
    ```

    ```markdown openspec/specs/cart/spec.md
    ## Purpose
    What a shopper sees of the cart.

    ## Requirements

    ### Requirement: Gift wrap
    The cart SHALL offer gift wrap.

    #### Scenario: One item
    - **THEN** gift wrap is offered
    ```

    Right:

    ```markdown
    ## REMOVED Requirements

    ### Requirement: Gift wrap
    ```

    ```yaml openspec/changes/add-tax/.openspec.yaml
    schema: spec-driven
    retire_capabilities: true
    ```
    """
    merge, change = merge_of(plan.files, plan.path), Change.live(plan.files, plan.path)
    if not (merge and change and merge.empties_spec) or change.has_flag(RETIRE_CAPABILITIES):
        return
    flag = f"set `{RETIRE_CAPABILITIES}: true` in .openspec.yaml"
    if merge.main:
        cause, advice = "leaves no requirement in the main spec", f"To delete the spec, {flag}."
    else:
        cause = "has only removals, and there is no main spec, so it would create an empty one"
        advice = f"Check the capability's name. If its spec is deleted already, {flag}."
    if invalid := change.invalid_metadata:
        advice += f" That counts only in a valid file, and there {invalid.reason}."
    yield Problem(
        plan.doc.removed[0].section.head.line,
        f"This delta {cause}. A spec may not be empty, so `openspec archive` refuses the change. "
        + advice,
        set_flag_fixes(change, RETIRE_CAPABILITIES),
        needs_siblings=True,
    )
