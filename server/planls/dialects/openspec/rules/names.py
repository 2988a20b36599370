"""Rules about the names in a delta: each must be in the main spec, or be new, and be used once."""

from collections.abc import Iterator
from functools import cache

from planls.dialects.base.protocol import Plan
from planls.dialects.base.rules import rule
from planls.dialects.openspec.edits.sections import add_rename, move_fixes
from planls.dialects.openspec.model.blocks import Operation
from planls.dialects.openspec.model.delta import Clash, Delta, Entry
from planls.dialects.openspec.model.specs import Placed
from planls.dialects.openspec.project.capability import Capability
from planls.dialects.openspec.project.change import change_name
from planls.dialects.openspec.project.merge import Merge, merge_of
from planls.dialects.openspec.project.near_names import NearNames
from planls.findings import Fix, Problem, Related, Severity
from planls.text import Edit
from planls.wording import distance, quoted

_REFUSED = "`openspec archive` refuses the change"
_MOST_TYPING_SLIPS = 2


@rule("unknown-requirement", Severity.ERROR)
def unknown_requirement(plan: Plan[Delta]) -> Iterator[Problem]:
    """MODIFIED, REMOVED and `FROM:` must name a requirement exactly as the main spec does.

    `openspec validate` passes such a change, and `openspec archive` refuses it later. If an agent
    merges it by hand instead, the old requirement may stay beside its replacement. Put a new
    requirement under ADDED. To give one a new name, add a RENAMED pair and modify it under the
    new name.

    A REMOVED name that is simply absent is an info, because OpenSpec takes it as removed already.

    Wrong:

    ```markdown
    ## REMOVED Requirements

    ### Requirement: Gift Wrap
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
    """
    merge, capability = merge_of(plan.files, plan.path), Capability.of(plan.files, plan.path)
    if merge is None or capability is None or not merge.missing:
        return
    near_names = NearNames(merge)
    fixable = cache(lambda: _spellings_wanted_once(merge))
    for entry in merge.missing:
        if entry in merge.providers:
            continue
        if merge.empties_spec and not merge.main:
            return  # `emptied-spec` reports that there is no main spec.
        if merge.spellings[entry]:
            yield _misspelt(merge, entry, safe=entry in fixable())
        else:
            yield _unknown(merge, capability, entry, near_names.nearest(entry))


def _spellings_wanted_once(merge: Merge) -> set[Entry]:
    """The entries that have one right spelling, which no other entry has or would get."""
    users: dict[str, list[Entry]] = {}
    for entry in merge.delta.entries:
        if entry.side != "TO":
            for name in merge.spellings.get(entry) or [entry.name]:
                users.setdefault(name, []).append(entry)
    return {
        entry
        for entry, names in merge.spellings.items()
        if len(names) == 1 and len(users[names[0]]) == 1
    }


def _misspelt(merge: Merge, entry: Entry, *, safe: bool) -> Problem:
    names = merge.spellings[entry]
    current = merge.present.get(names[0])
    return Problem(
        entry.name_span,
        f"{quoted(entry.name)} differs from {quoted(names[0])} in case or spacing. OpenSpec "
        f"matches names exactly, so {_REFUSED}.",
        [_change_name_fix(entry, name, safe=safe) for name in names],
        [_defined_here(current)] if current else [],
    )


def _change_name_fix(entry: Entry, name: str, *, safe: bool = False) -> Fix:
    return Fix(f"Change to {quoted(name)}", [Edit(entry.name_span, name)], safe)


def _defined_here(requirement: Placed) -> Related:
    message = f"{quoted(requirement.name)} is here."
    return Related(requirement.name_span, message, requirement.source)


def _unknown(merge: Merge, capability: Capability, entry: Entry, near: str | None) -> Problem:
    delta, spec, name = merge.delta, quoted(capability.name), quoted(entry.name)
    verb = {Operation.MODIFIED: "modify", Operation.REMOVED: "remove"}.get(
        entry.operation, "rename"
    )
    if merge.main:
        message = f"The main spec of {spec} has no requirement {name} to {verb}"
    else:
        message = f"{spec} has no main spec yet, so there is no {name} to {verb}"
    if entry.operation is Operation.REMOVED:
        message += ". OpenSpec takes it as removed already."
    else:
        message += f", and {_REFUSED}."
    fixes: list[Fix] = []
    related: list[Related] = []
    if found := capability.elsewhere(entry.name):
        message += f" It is in {quoted(found[0])}: move this to `specs/{found[0]}/spec.md`."
        related.append(_defined_here(found[1]))
    elif near:
        message += f" Did you mean {quoted(near)}?"
        if entry.operation is not Operation.REMOVED:  # A wrong guess would delete a requirement.
            fixes.append(_change_name_fix(entry, near))
        related.append(_defined_here(merge.present[near]))
    if entry.operation is Operation.MODIFIED and not found:
        if near:
            message += " To give it a new name, add a RENAMED pair."
            rename = Fix(
                f"Rename {quoted(near)} to this name", lambda: [add_rename(delta, near, entry.name)]
            )
            fixes.insert(distance(entry.name, near) <= _MOST_TYPING_SLIPS, rename)
        message += " If it is new, move it to ADDED."
        fixes += move_fixes(delta, entry, Operation.ADDED, whole_section=not merge.main)
    severity = None if merge.is_refused(entry) else Severity.INFO
    return Problem(entry.name_span, message, fixes, related, severity)


@rule("pending-requirement", Severity.INFO)
def pending_requirement(plan: Plan[Delta]) -> Iterator[Problem]:
    """A change that builds on another change's requirement must be archived after it.

    The main spec lacks the requirement until the other change is archived. Stacking changes like
    this is often deliberate. `planls status` shows which change waits for which.

    Wrong:

    ```markdown
    ## RENAMED Requirements

    - FROM: `### Requirement: Gift wrap`
    - TO: `### Requirement: Wrapping`
    ```

    ```markdown openspec/changes/add-gifts/specs/cart/spec.md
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

    ```markdown
    ## RENAMED Requirements

    - FROM: `### Requirement: Gift wrap`
    - TO: `### Requirement: Wrapping`
    ```
    """
    merge = merge_of(plan.files, plan.path)
    for entry, provider in merge.providers.items() if merge else ():
        source = provider.holder.source
        other = quoted(change_name(source.path))
        yield Problem(
            entry.name_span,
            f"{quoted(entry.name)} is not in the main spec yet. The change {other} brings it, so "
            "archive that one first.",
            related=[Related(provider.name_span, f"{other} brings it here.", source)],
        )


@rule("duplicate-requirement", Severity.ERROR)
def duplicate_requirement(plan: Plan[Delta]) -> Iterator[Problem]:
    """A delta may name a requirement only once, and may add only a name that is free.

    One name may not stand twice in a section, or in two sections. After a rename, MODIFIED uses
    the new name. `openspec archive` refuses anything else.

    An ADDED or `TO:` name that the main spec has already, in any case or spacing, is a warning.
    Most often the delta was merged early and one copy has been edited since. An ADDED block that
    is equal to the main spec's is fine.

    Wrong:

    ```markdown
    ## REMOVED Requirements

    ### Requirement: Gift wrap

    ### Requirement: Gift wrap
    ```

    Right:

    ```markdown
    ## REMOVED Requirements

    ### Requirement: Gift wrap
    ```
    """
    yield from map(_clash, plan.doc.clashes)
    if merge := merge_of(plan.files, plan.path):
        for entry, current in merge.taken.items():
            yield _taken(plan.doc, entry, current)


def _clash(clash: Clash) -> Problem:
    entry, other = clash
    name = quoted(entry.name)
    if other.side == "FROM" and not entry.side:
        cause = f"{name} is renamed before {entry.label} is applied"
        modifies = entry.operation is Operation.MODIFIED
        advice = "Use the new name here." if modifies else "Either rename it or remove it."
    elif other.label == entry.label:
        cause, advice = f"{name} stands twice under {entry.label}", "Keep one of the two."
    else:
        cause = f"{name} stands under both {other.label} and {entry.label}"
        advice = "Keep one of the two. MODIFIED alone replaces a whole requirement."
    return Problem(
        entry.name_span,
        f"{cause}, so {_REFUSED}. {advice}",
        related=[Related(other.name_span, f"It is under {other.label} here.")],
    )


def _taken(delta: Delta, entry: Entry, current: Placed) -> Problem:
    fixes = []
    owner = "This delta" if current.source is delta.source else "The main spec"
    cause = f"{owner} has {quoted(current.name)} already"
    if entry.side or current.source is delta.source:
        advice = "Choose another name."
    else:
        if current.block.content.split() == entry.holder.block.content.split():
            cause += ", and only white space differs"
            advice = "Make the two equal, or move this to MODIFIED."
        else:
            cause += ", with other text" if current.name == entry.name else ""
            advice = "To replace it, move this to MODIFIED. Otherwise choose another name."
        fixes = move_fixes(delta, entry, Operation.MODIFIED, whole_section=False)
    return Problem(
        entry.name_span,
        f"{cause}, so {_REFUSED}. {advice}",
        fixes,
        [_defined_here(current)],
        Severity.WARNING,
    )
