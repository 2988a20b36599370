"""The plan as a whole: how much it holds, and how it ends."""

import re
from collections.abc import Iterator

from planls.dialects.base.rules import rule
from planls.dialects.gsd.layout import place_of
from planls.dialects.gsd.model.document import GsdPlan
from planls.dialects.gsd.model.schema import whole_number
from planls.dialects.gsd.project.planning_folder import workflow_of
from planls.findings import Fix, Problem, Severity
from planls.syntax.tree import Object, Scalar
from planls.text import Edit, Span, line_around, whole_lines

_MOST_TASKS, _TOO_MANY_TASKS = 3, 5
_MOST_FILES, _TOO_MANY_FILES = 10, 15


@rule("oversized-plan", Severity.WARNING)
def oversized_plan(plan: GsdPlan) -> Iterator[Problem]:
    """A plan must fit in one agent's context.

    Four tasks, or 11 to 14 files, give a warning. From five tasks or 15 files it is an error,
    since GSD's plan checker sends such a plan back. Checkpoints are not counted.

    Wrong:

    ```markdown
    <task><name>Sum the cart</name></task>
    <task><name>Add the tax</name></task>
    <task><name>Add shipping</name></task>
    <task><name>Show the total</name></task>
    ```

    Right:

    ```markdown
    <task><name>Sum the cart</name></task>
    <task><name>Show the total</name></task>
    ```
    """
    tasks = [block for block in plan.doc.tasks if not block.value.is_checkpoint]
    header = plan.doc.header
    files = sum(not file.deleted for file in header.files.values())
    entry = header.field("files_modified")
    is_error = len(tasks) >= _TOO_MANY_TASKS or files >= _TOO_MANY_FILES
    excess = [f"{len(tasks)} tasks"] if len(tasks) > _MOST_TASKS else []
    excess += [f"{files} files"] if files > _MOST_FILES else []
    if excess:
        first_extra = tasks[_MOST_TASKS] if len(tasks) > _MOST_TASKS else None
        span = entry.key.span if entry else plan.doc.anchor
        yield Problem(
            first_extra.value.anchor.shift(first_extra.offset) if first_extra else span,
            f"This plan has {' and '.join(excess)}, "
            f"{'so the plan checker sends it back' if is_error else 'which strains one context'}. "
            f"Split it into plans of at most {_MOST_TASKS} tasks and {_MOST_FILES} files.",
            severity=Severity.ERROR if is_error else None,
        )


@rule("over-budget", Severity.INFO)
def over_budget(plan: GsdPlan) -> Iterator[Problem]:
    """`estimate.tokens` should stay within `workflow.smart_zone_tokens`, 100,000 by default.

    An agent's work gets worse as its context fills.

    Wrong:

    ```markdown
    ---
    estimate: {tokens: 140000}
    ---
    ```

    Right:

    ```markdown
    ---
    estimate: {tokens: 70000}
    ---
    ```
    """
    estimate = plan.doc.header.value("estimate")
    scalar = estimate.get("tokens") if isinstance(estimate, Object) else None
    if isinstance(scalar, Scalar) and (tokens := whole_number(scalar.text)):
        limit = workflow_of(plan.files, place_of(plan.path)).smart_zone_tokens
        if tokens > limit:
            message = (
                f"{tokens:,} tokens is over this project's limit of {limit:,}. Split the plan."
            )
            yield Problem(scalar.span, message)


@rule("no-tasks", Severity.WARNING)
def no_tasks(plan: GsdPlan) -> Iterator[Problem]:
    """A plan must have a `<task>`, or a TDD plan's `<feature>`.

    Where its tasks are Markdown headings, an executor can still follow them, so that is an info.

    Wrong:

    ```markdown
    ---
    plan: 01
    ---
    <objective>Sum the cart.</objective>
    ```

    Right:

    ```markdown
    ---
    plan: 01
    ---
    <task><name>Sum the cart</name></task>
    ```
    """
    doc, quick = plan.doc, place_of(plan.path).quick
    # With no frontmatter either, that is the one finding. With no body, it is yet to be written.
    if doc.tasks or not (doc.header.present or quick) or not (doc.prose or plan.source.on_disk):
        return
    if any(tag.name == "feature" for block in doc.prose for tag in block.value.tags):
        return
    for block in doc.prose:
        if heading := block.value.task_heading:
            yield Problem(
                line_around(plan.text, block.offset + heading.start),
                "These tasks are Markdown, so GSD neither counts nor checks them. Write each as "
                "a `<task>`.",
                severity=Severity.INFO,
            )
            return
    yield Problem(
        doc.anchor, "This plan has no `<task>`, so GSD finds nothing to run or verify. Add one."
    )


@rule("stray-closing-tag", Severity.INFO)
def stray_closing_tag(plan: GsdPlan) -> Iterator[Problem]:
    """A plan should not end with a closing tag that closes nothing.

    It is left over from the tool call that wrote the file.

    Wrong:

    ```markdown
    <objective>Sum the cart.</objective>
    </content>
    ```

    Right:

    ```markdown
    <objective>Sum the cart.</objective>
    ```
    """
    prose, text = plan.doc.prose, plan.text
    if not prose or prose[-1].span.end < len(text):
        return
    last, end = prose[-1], len(text)
    for tag in reversed(last.value.strays):
        span = tag.span.shift(last.offset)
        if text[span.end : end].strip() or _closes_earlier_tag(text, tag.name, span):
            return
        end = span.start
        line = whole_lines(text, span)
        removal = Edit(line if line.of(text).strip() == span.of(text) else span, "")
        message = f"`</{tag.name}>` closes nothing. Remove it."
        yield Problem(span, message, [Fix(f"Remove </{tag.name}>", [removal], safe=True)])


def _closes_earlier_tag(text: str, name: str, closer: Span) -> bool:
    """A section such as `<tasks>` opens in one block and closes in another."""
    tags = re.findall(rf"^[ \t]*<(/?){re.escape(name)}[\s>]", text[: closer.start], re.MULTILINE)
    return (
        tags[-1:] == [""]
        and f"</{name}>" not in text[text.rindex(f"<{name}", 0, closer.start) : closer.start]
    )
