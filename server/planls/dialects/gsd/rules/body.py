"""Rules for the size of a plan: too many tasks, files or tokens, or no tasks."""

from collections.abc import Iterator

from planls.dialects.base.rules import rule
from planls.dialects.gsd.edits.split import split_to_fit
from planls.dialects.gsd.layout import place_of
from planls.dialects.gsd.model.document import GsdPlan
from planls.dialects.gsd.model.field_types import whole_number
from planls.dialects.gsd.project.planning_folder import workflow_of
from planls.findings import Problem, Severity
from planls.syntax.tree import Object, Scalar
from planls.text import line_around

_MOST_TASKS, _TOO_MANY_TASKS = 3, 5
_MOST_FILES, _TOO_MANY_FILES = 10, 15


@rule("oversized-plan", Severity.WARNING)
def oversized_plan(plan: GsdPlan) -> Iterator[Problem]:
    """A plan must fit in one agent's context.

    Four tasks, or 11 to 14 files, give a warning. From five tasks or 15 files it is an error,
    since GSD's plan checker rejects such a plan. Checkpoints are not counted. The fix moves the
    later tasks to a new plan, as `planls refactor split` does.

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
        outcome = "so GSD's plan checker rejects it" if is_error else "more than GSD advises"
        first_extra = tasks[_MOST_TASKS] if len(tasks) > _MOST_TASKS else None
        span = entry.key.span if entry else plan.doc.anchor
        yield Problem(
            first_extra.value.anchor.shift(first_extra.offset) if first_extra else span,
            f"This plan has {' and '.join(excess)}, "
            f"{outcome}. "
            f"Split it into plans of at most {_MOST_TASKS} tasks and {_MOST_FILES} files.",
            split_to_fit(plan, _MOST_TASKS, _MOST_FILES),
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

    This is only an info in a quick plan, and when the tasks are Markdown headings, which an
    executor can still follow.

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
    # `missing-frontmatter` covers a plan with neither. An unsaved plan may have no body yet.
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
        doc.anchor,
        "This plan has no `<task>`, so GSD finds nothing to run or verify. Add one.",
        severity=Severity.INFO if quick else None,
    )
