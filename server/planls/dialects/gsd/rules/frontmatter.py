"""Rules for frontmatter that GSD cannot find or parse."""

from collections.abc import Iterator

from planls.dialects.base.rules import rule
from planls.dialects.gsd.edits.scaffold import new_frontmatter
from planls.dialects.gsd.layout import place_of
from planls.dialects.gsd.model.document import GsdPlan
from planls.findings import Fix, Problem, Related, Severity
from planls.syntax.blocks import in_each
from planls.syntax.tree import Scalar
from planls.syntax.yaml.frontmatter import Fragment
from planls.syntax.yaml.frontmatter_bounds import Placement, text_after_closer
from planls.text import Edit, Span, insert, line_around
from planls.wording import quoted

_UNREAD = "GSD then sees no dependencies and no files"


@rule("missing-frontmatter", Severity.ERROR)
def missing_frontmatter(plan: GsdPlan) -> Iterator[Problem]:
    """A phase plan must begin with YAML between two `---` lines.

    GSD looks at the very first line only. After a blank line, or with a space after the dashes, it
    reads no field, and runs the plan in the first wave. A quick plan needs no frontmatter.

    Wrong:

    ```markdown
    # Cart total
    ---
    phase: 01-cart
    ---
    ```

    Right:

    ```markdown
    ---
    phase: 01-cart
    ---
    # Cart total
    ```
    """
    text, (placement, opener, _, end) = plan.text, plan.doc.header.bounds
    if placement is Placement.ABSENT and not place_of(plan.path).quick:
        start = "This plan has no frontmatter" if text.strip() else "This plan is empty"
        yield Problem(
            line_around(text, 0),
            f"{start}. GSD rejects it: begin with `phase`, `plan`, `wave` and the rest between "
            "two `---` lines.",
            [Fix("Add frontmatter", lambda: [insert(0, new_frontmatter(plan))])],
        )
    elif placement is Placement.LATE:
        before = text[: opener.start]
        removal = Edit(Span(0, opener.start), "")
        if before.strip():
            moved = "\n" * (not text.endswith("\n", 0, end)) + before.strip() + "\n"
            fix = Fix("Move the text below the frontmatter", [removal, insert(end, moved)])
        else:
            fix = Fix("Remove the space above the frontmatter", [removal], safe=True)
        message = f"The frontmatter does not start the file, so it is ignored. {_UNREAD}."
        yield Problem(opener, f"{message} Make this `---` the first line.", [fix])
    elif placement is Placement.PADDED:
        padding = Span(opener.end, line_around(text, 0).end)
        yield Problem(
            Span(0, padding.end),
            f"White space after the opening `---` hides the frontmatter. {_UNREAD}. Remove it.",
            [Fix("Remove the white space", [Edit(padding, "")], safe=True)],
        )
    elif placement is Placement.UNOPENED:
        # Without these keys, it may be a line of prose above a horizontal rule.
        has_plan_keys = {"phase", "plan"} <= plan.doc.header.by_name.keys()
        yield Problem(
            opener,
            f"This frontmatter has no opening `---`, so it is ignored. {_UNREAD}. Add one.",
            [Fix("Open the frontmatter", [insert(0, "---\n")], safe=has_plan_keys)],
        )
    elif placement is Placement.UNCLOSED:
        closer = "\n" * (not text.endswith("\n", 0, end)) + "---\n"
        yield Problem(
            opener,
            f"This frontmatter is never closed, so it is ignored. {_UNREAD}. End it with `---`.",
            [Fix("Close the frontmatter", [insert(end, closer)])],
        )


def _duplicate_key(first: Scalar, second: Scalar) -> Problem:
    return Problem(
        second.span,
        f"{quoted(second.text)} is set twice, and GSD keeps only this one. Remove or merge them.",
        related=[Related(first.span, "It is first set here.")],
        severity=Severity.WARNING,
    )


def _yaml_errors(fragment: Fragment) -> Iterator[Problem]:
    yield from (_duplicate_key(*keys) for keys in fragment.duplicates)
    if mistake := fragment.mistake:
        outcome = f"GSD drops the whole frontmatter, and {_UNREAD.removeprefix('GSD then ')}"
        if mistake.bare_colon:
            outcome = "GSD happens to repair this, but other YAML readers refuse it"
        yield Problem(
            mistake.span,
            f"This is not valid YAML: {mistake.reason}. {outcome}.",
            mistake.fixes,
            severity=Severity.WARNING if mistake.bare_colon else None,
        )


@rule("yaml-syntax", Severity.ERROR)
def yaml_syntax(plan: GsdPlan) -> Iterator[Problem]:
    """The frontmatter must be valid YAML, with no anchors, aliases or tags.

    On any error GSD silently discards the whole block, and the plan runs with no dependencies.
    planls reports the error once and still reads the other keys. A repeated key is a warning, and
    so is an unquoted `: ` in a top-level value, which GSD repairs.

    Wrong:

    ```markdown
    ---
    must_haves:
      truths:
        - `total` is shown
    ---
    ```

    Right:

    ```markdown
    ---
    must_haves:
      truths:
        - "`total` is shown"
    ---
    ```
    """
    header = plan.doc.header
    problems = list(in_each(header.blocks, _yaml_errors))
    # Report the first error only: it already loses the whole block, and often causes the next.
    yield from [problem for problem in problems if not problem.severity][:1]
    yield from (problem for problem in problems if problem.severity)
    if extra := text_after_closer(plan.text, header.bounds):
        only_dashes = not extra.of(plan.text).strip("- ")
        edit = Edit(extra, "") if only_dashes else insert(extra.start, "\n")
        yield Problem(
            Span(extra.start - len("---"), extra.end),
            "The line that closes the frontmatter should be exactly `---`. GSD 1.14 accepts this "
            "one, but later versions do not, and then ignore the whole frontmatter.",
            [Fix("End the line after the three dashes", [edit])],
            severity=Severity.WARNING,
        )
    for blocks in header.by_name.values():
        single = [b for b in blocks if len(b.value.entries) == 1] if blocks[1:] else []
        keys = [block.value.entries[0].shift(block.offset).key for block in single]
        if keys[1:] and not any(block.value.mistake for block in single):
            yield _duplicate_key(keys[0], keys[-1])
