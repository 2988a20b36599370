"""The rule for tasks that cannot be undone."""

from collections.abc import Iterator

from planls.dialects.base.rules import rule
from planls.dialects.gsd.edits.scaffold import decision_before
from planls.dialects.gsd.layout import place_of
from planls.dialects.gsd.model.document import GsdPlan
from planls.dialects.gsd.model.tasks import Task
from planls.dialects.gsd.project.decisions import CITATION, decisions_of
from planls.findings import Fix, Problem, Severity
from planls.syntax.yaml.edits import set_scalar


@rule("ungated-one-way", Severity.WARNING)
def ungated_one_way(plan: GsdPlan) -> Iterator[Problem]:
    """A task that cannot be undone must come right after a decision checkpoint.

    Otherwise an agent takes the step before a person has agreed. If there is a decision checkpoint
    earlier in the plan, but not right before the task, this is an info.

    No checkpoint is needed when the task cites a decision, such as `D-03`, that a person made in
    the phase's CONTEXT.md.

    Wrong:

    ```markdown
    <task><reversibility rating="one-way">Orders keep this format.</reversibility></task>
    ```

    Right:

    ```markdown
    <task type="checkpoint:decision"><decision>Keep this format for good?</decision></task>
    <task><reversibility rating="one-way">Orders keep this format.</reversibility></task>
    ```
    """
    decided, just_decided = False, False
    for block in plan.doc.tasks:
        task = block.value
        gated = task.is_decision or just_decided
        if task.one_way and not gated and not _cites_decision(plan, task):
            span = task.one_way.inner.shift(block.offset)
            if decided:
                message = "This step cannot be undone, and the last decision is some tasks back."
                advice = "If that decision is about it, move it right before this task."
                yield Problem(span, f"{message} {advice}", severity=Severity.INFO, breaks_spec=True)
            else:
                yield Problem(
                    span,
                    "This step cannot be undone, and no person is asked first. Put a "
                    "`checkpoint:decision` before the task, or cite the decision in CONTEXT.md "
                    "that settles it.",
                    [_insert_decision(plan, block.offset)],
                )
        just_decided = task.is_decision
        decided |= just_decided


def _cites_decision(plan: GsdPlan, task: Task) -> bool:
    recorded = decisions_of(plan.files, place_of(plan.path).folder)
    cited = (recorded.get(citation[0]) for citation in CITATION.finditer(task.text))
    return any(decision and decision.locked for decision in cited)


def _insert_decision(plan: GsdPlan, offset: int) -> Fix:
    flag = plan.doc.header.scalar("autonomous")
    attended = [set_scalar(flag, "false")] if flag and flag.text != "false" else []
    title = "Insert a decision checkpoint, where the run will stop for a person"
    return Fix(title, lambda: [*attended, decision_before(plan.text, offset)])
