"""Rules for phases that have a RESEARCH.md."""

import re
from collections.abc import Iterator
from pathlib import Path

from planls.dialects.base.rules import rule
from planls.dialects.gsd.layout import place_of
from planls.dialects.gsd.model.document import GsdPlan
from planls.dialects.gsd.model.tasks import Task
from planls.dialects.gsd.project.phase import phase_if_first_plan
from planls.dialects.gsd.project.planning_folder import companion, workflow_of
from planls.findings import Problem, Related, Severity
from planls.syntax.blocks import in_each
from planls.text import Span
from planls.workspace import Workspace

_QUESTIONS = re.compile(r"^## +Open Questions[^\r\n]*", re.MULTILINE | re.IGNORECASE)
_RESOLVED = re.compile(r"\bresolved\b", re.IGNORECASE)
_QUESTION = re.compile(r"^(?:\d+\.|[-*]|###) ", re.MULTILINE)


def _research(plan: GsdPlan) -> Path | None:
    place = place_of(plan.path)
    return (
        companion(plan.files, place.folder, "RESEARCH.md")
        if place.planning and not place.quick
        else None
    )


def _under_nyquist(plan: GsdPlan) -> bool:
    return bool(_research(plan)) and workflow_of(plan.files, place_of(plan.path)).nyquist_validation


def _unautomated(task: Task) -> Iterator[Problem]:
    verify = task.element.child("verify")
    if (
        verify
        and task.type != "tracer"
        and not task.is_checkpoint
        and "automated" not in task.opened
    ):
        message = "Nyquist validation is on, so put this task's command in `<automated>`."
        yield Problem(verify.opener.span, message)


@rule("no-automated-check", Severity.HINT)
def no_automated_check(plan: GsdPlan) -> Iterator[Problem]:
    """Under Nyquist validation, each task should have an `<automated>` check.

    This applies when the phase has a RESEARCH.md and `workflow.nyquist_validation` is not `false`.

    Wrong:

    ```markdown
    <task><verify>Open the cart and look</verify></task>
    ```

    ```markdown .planning/phases/01-cart/01-RESEARCH.md
    # Research
    ```

    Right:

    ```markdown
    <task><verify><automated>npm test</automated></verify></task>
    ```
    """
    return in_each(plan.doc.tasks if _under_nyquist(plan) else (), _unautomated)


@rule("missing-validation", Severity.HINT)
def missing_validation(plan: GsdPlan) -> Iterator[Problem]:
    """Under Nyquist validation, a researched phase should have a VALIDATION.md.

    It is reported once, on the phase's first live plan.

    Wrong:

    ```markdown
    <objective>Sum the cart.</objective>
    ```

    ```markdown .planning/phases/01-cart/01-RESEARCH.md
    # Research
    ```

    Right:

    ```markdown
    <objective>Sum the cart.</objective>
    ```

    ```markdown .planning/phases/01-cart/01-VALIDATION.md
    # Validation
    ```
    """
    phase = phase_if_first_plan(plan)
    if phase and _under_nyquist(plan) and not companion(plan.files, phase.folder, "VALIDATION.md"):
        yield Problem(
            plan.doc.anchor,
            "This phase has a RESEARCH.md but no VALIDATION.md, which Nyquist validation needs. "
            "Write one, or set `workflow.nyquist_validation` to false.",
            needs_siblings=True,
        )


def _open_questions(files: Workspace, path: Path) -> Related | None:
    source = files.source(path)
    heading = _QUESTIONS.search(source.text) if source else None
    if source is None or heading is None or _RESOLVED.search(heading[0]):
        return None
    section = source.text[heading.end() :].partition("\n## ")[0]
    questions = _QUESTION.split(section)[1:]
    if questions and all(_RESOLVED.search(question) for question in questions):
        return None
    if section.strip().lower().startswith("none"):
        return None
    return Related(Span(*heading.span()), "The questions are here.", source)


@rule("open-questions", Severity.HINT)
def open_questions(plan: GsdPlan) -> Iterator[Problem]:
    """A phase's research questions should be settled before it is planned.

    GSD looks for `(RESOLVED)` in their heading. This is reported once, on the first live plan.

    Wrong:

    ```markdown
    <objective>Sum the cart.</objective>
    ```

    ```markdown .planning/phases/01-cart/01-RESEARCH.md
    ## Open Questions
    1. Is tax included?
    ```

    Right:

    ```markdown
    <objective>Sum the cart.</objective>
    ```

    ```markdown .planning/phases/01-cart/01-RESEARCH.md
    ## Open Questions (RESOLVED)
    1. Is tax included? Yes.
    ```
    """
    research = _research(plan) if phase_if_first_plan(plan) else None
    if research and (questions := plan.files.derive(_open_questions, research)):
        yield Problem(
            plan.doc.anchor,
            f"{research.name} still has open questions. Settle them, and add `(RESOLVED)` to "
            "their heading.",
            related=[questions],
        )
