"""Rules for the files that a plan expects to find in the repository."""

import re
from collections.abc import Iterator
from functools import partial

from planls.dialects.base.rules import rule
from planls.dialects.gsd.edits.ordering import can_wait, wait_for
from planls.dialects.gsd.model.document import GsdPlan
from planls.dialects.gsd.project.repository_files import verdicts_of
from planls.findings import Fix, Problem, Related, Severity
from planls.text import Edit, Span
from planls.wording import clip

_LONGEST_PATH = 200
# A path with other characters may need quotes that the text around it does not have.
_NEEDS_NO_QUOTES = re.compile(r"[\w.][\w./@+()\[\]$-]*")


def _replace_path(plan: GsdPlan, old: str, new: str | None) -> list[Fix]:
    if new is None or not _NEEDS_NO_QUOTES.fullmatch(new) or new.count("[") > old.count("["):
        return []
    return [Fix(f"Change to {new} throughout the plan", partial(_replacements, plan, old, new))]


def _replacements(plan: GsdPlan, old: str, new: str) -> list[Edit]:
    written = r"(?:/|\\\\?)".join(map(re.escape, old.split("/")))
    whole = re.compile(rf"(?<![\w./\\-])(?:\.[/\\])?({written})(?![\w/-]|\.\w)")
    return [Edit(Span(*found.span(1)), new) for found in whole.finditer(plan.text)]


def files_needed_too_early(plan: GsdPlan) -> Iterator[Problem]:
    """The part of `missing-dependency` that needs the repository."""
    for use, phase, member, creator in verdicts_of(plan).dependencies:
        together = phase.waves[creator] == phase.waves[member]
        entry = creator.header.files.get(use.path)
        listed_at = entry.scalar.inner if entry else creator.doc.anchor
        yield Problem(
            use.span,
            f"This plan {use.verb} {clip(use.path, _LONGEST_PATH)}, which does not exist until "
            f"{creator.id} creates it, and {creator.id} runs "
            f"{'at the same time' if together else 'later'}. Add {creator.id} to `depends_on`.",
            [wait_for(phase, member, [creator])] if can_wait(member, creator) else [],
            [Related(listed_at, f"{creator.id} creates the file.", creator.doc.source)],
        )


@rule("misplaced-file", Severity.WARNING)
def misplaced_file(plan: GsdPlan) -> Iterator[Problem]:
    """A file that a plan edits must be listed where it really is.

    Otherwise the executor creates a second file, and conflicts on the real one go unseen. An entry
    of `files_modified` is reported in two cases:

    - a task reads it first, but it does not exist and one file with a very similar path does;
    - git ignores it, and exactly one file that git does not ignore ends with the same path.

    The fix replaces the path throughout the plan. To create a new file with a similar path, write
    `(new)` after it in `<read_first>`, or leave it out there.

    Wrong:

    ```markdown
    ---
    files_modified: [src/Basket.tsx]
    ---
    <task><read_first>src/Basket.tsx</read_first></task>
    ```

    ```text src/views/Basket.tsx
    export const Basket = () => null;
    ```

    Right:

    ```markdown
    ---
    files_modified: [src/views/Basket.tsx]
    ---
    <task><read_first>src/views/Basket.tsx</read_first></task>
    ```
    """
    for span, path, meant, is_ignored in verdicts_of(plan).misplaced:
        written, real = clip(path, _LONGEST_PATH), clip(meant, _LONGEST_PATH)
        if is_ignored:
            fault = f"git ignores {written}, so changes to it are not committed."
        else:
            fault = (
                f"A task reads and edits {written}, which does not exist, so the executor may "
                "create a second file."
            )
        yield Problem(span, f"{fault} Did you mean {real}?", _replace_path(plan, path, meant))


@rule("missing-read-file", Severity.WARNING)
def missing_read_file(plan: GsdPlan) -> Iterator[Problem]:
    """A file in `<read_first>` or `<context>` must exist, or be created by an unfinished plan.

    Otherwise the executor works without what the planner wanted it to know. A path is not reported
    if git ignores it, or if its note shows doubt, as in `(if it exists)`. A file that you have not
    committed is missing in a clean checkout, so it is reported in CI.

    If one file has a very similar path, the fix changes the path to that one.

    Wrong:

    ```markdown
    <task><read_first>src/money.ts</read_first></task>
    ```

    ```text src/lib/money.ts
    export const round = Math.round;
    ```

    Right:

    ```markdown
    <task><read_first>src/lib/money.ts</read_first></task>
    ```
    """
    for span, path, meant in verdicts_of(plan).missing:
        advice = f"Did you mean {clip(meant, _LONGEST_PATH)}?" if meant else ""
        yield Problem(
            span,
            f"{clip(path, _LONGEST_PATH)} does not exist, and no unfinished plan creates it, so "
            f"the executor cannot read it. {advice or 'Correct the path, or remove it.'}",
            _replace_path(plan, path, meant),
            needs_siblings=True,
        )
