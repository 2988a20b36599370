"""Rules about a change as a whole. They report in its proposal or its `.openspec.yaml`."""

from collections.abc import Iterator

from planls.dialects.base.protocol import Plan
from planls.dialects.base.rules import rule
from planls.dialects.openspec.edits.flags import set_flag_fixes
from planls.dialects.openspec.model.metadata import DEFAULT_SCHEMA, SKIP_SPECS, Metadata
from planls.dialects.openspec.model.proposal import Proposal
from planls.dialects.openspec.project.change import Change
from planls.findings import Problem, Severity
from planls.text import line_around
from planls.wording import near_miss, quoted


@rule("no-deltas", Severity.INFO)
def no_deltas(plan: Plan[Proposal]) -> Iterator[Problem]:
    """A change needs a delta, or `skip_specs: true` to say that it has none.

    `openspec validate` fails without either. It is an info because most such changes are drafts,
    or change no behaviour, and `openspec archive` accepts them.

    Wrong:

    ```markdown openspec/changes/tidy-docs/proposal.md
    ## Why
    The guide is out of date.
    ```

    Right:

    ```markdown openspec/changes/tidy-docs/proposal.md
    ## Why
    The guide is out of date.
    ```

    ```yaml openspec/changes/tidy-docs/.openspec.yaml
    schema: spec-driven
    skip_specs: true
    ```
    """
    change = Change.live(plan.files, plan.path)
    if change is None or change.deltas or change.misplaced or change.asks_for(SKIP_SPECS):
        return
    if change.schema == DEFAULT_SCHEMA:
        yield Problem(
            line_around(plan.text, 0),
            "This change has no delta, so `openspec validate` fails. Write one in "
            f"`specs/CAPABILITY/spec.md`, or if no behaviour changes, set `{SKIP_SPECS}: true` in "
            ".openspec.yaml.",
            [] if change.spec_files else set_flag_fixes(change, SKIP_SPECS),
            breaks_spec=True,
            needs_siblings=True,
        )


@rule("uncovered-capability", Severity.INFO)
def uncovered_capability(plan: Plan[Proposal]) -> Iterator[Problem]:
    """A capability that the proposal lists should have a delta.

    Only deltas are merged, so without one the capability's main spec stays as it is. This looks at
    the bullets under `### New Capabilities` and `### Modified Capabilities` that begin with a name
    in backticks, once the change has any delta.

    Wrong:

    ```markdown openspec/changes/drop-gifts/proposal.md
    ### Modified Capabilities
    - `cart`: no more gift wrap
    - `receipt`: no more gift receipts
    ```

    ```markdown openspec/changes/drop-gifts/specs/cart/spec.md
    ## REMOVED Requirements

    ### Requirement: Gift wrap
    ```

    Right:

    ```markdown openspec/changes/drop-gifts/proposal.md
    ### Modified Capabilities
    - `cart`: no more gift wrap
    ```
    """
    change = Change.live(plan.files, plan.path)
    deltas = change.deltas if change else {}
    uncovered = [each for each in plan.doc.capabilities if each.name not in deltas]
    if not (change and deltas and uncovered) or change.misplaced:
        return
    unlisted = sorted(deltas.keys() - {each.name for each in plan.doc.capabilities})
    for name, span in uncovered if change.schema == DEFAULT_SCHEMA else ():
        if any(other.endswith(f"/{name}") for other in unlisted):
            continue  # The proposal gives only the last segment of the capability's path.
        near = near_miss(name, unlisted)
        yield Problem(
            span,
            f"The change has no delta for {quoted(name)}, so its main spec stays as it is. "
            + (
                f"Did you mean {quoted(near)}?"
                if near
                else f"Write {quoted(f'specs/{name}/spec.md')}, or take it off this list."
            ),
            needs_siblings=True,
        )


@rule("invalid-value", Severity.ERROR)
def invalid_value(plan: Plan[Metadata]) -> Iterator[Problem]:
    """`skip_specs` needs a valid `.openspec.yaml`, and a change with nothing under `specs/`.

    OpenSpec honours the flag only if the whole file is valid and names a known `schema`. planls
    knows `spec-driven` and the schemas in `openspec/schemas/`.

    Wrong:

    ```yaml openspec/changes/tidy-docs/.openspec.yaml
    skip_specs: true
    ```

    Right:

    ```yaml openspec/changes/tidy-docs/.openspec.yaml
    schema: spec-driven
    skip_specs: true
    ```
    """
    span = plan.doc.asks_for(SKIP_SPECS)
    if span is None:
        return
    change = Change.live(plan.files, plan.path)
    if invalid := change.invalid_metadata if change else plan.doc.invalid:
        yield Problem(
            invalid.span,
            f"OpenSpec ignores `{SKIP_SPECS}` and rejects the change, because {invalid.reason}.",
        )
    elif change and change.spec_files:
        first = change.spec_files[0].relative_to(change.folder).as_posix()
        yield Problem(
            span,
            f"`{SKIP_SPECS}` says that the change has no deltas, but it has {quoted(first)}, so "
            "OpenSpec rejects it. Remove the flag, or the files under specs/.",
        )
