"""Rules for checkpoints and preconditions, where a run can stop for a person."""

import re
from collections.abc import Iterator

from planls.dialects.base.rules import rule
from planls.dialects.gsd.model.document import GsdPlan
from planls.dialects.gsd.model.tasks import Task
from planls.findings import Fix, Problem, Related, Severity
from planls.syntax.blocks import in_each
from planls.syntax.tree import Scalar
from planls.syntax.yaml.edits import set_scalar
from planls.text import Edit, Span
from planls.wording import counted, nearest_first, one_of, quoted

_VAGUE = re.compile(
    r"(?:the |all )?(?:system|environment|everything|project|app|setup|things|prerequisites?)"
    r" (?:is|are) (?:ready|set up|working|fine|in place|configured|met|ok)\W*",
    re.IGNORECASE,
)
_EARLIER_TASK = re.compile(
    r"(?:the )?(?:tasks? \d+(?:(?:,| and|-) ?\d+)*|(?:previous|prior|earlier) tasks?)"
    r" (?:is |are |has |have )?(?:been )?(?:complete|completed|done|finished|passed|committed)\W*",
    re.IGNORECASE,
)
_MOST_RELATED = 10


@rule("checkpoint-in-autonomous-plan", Severity.ERROR)
def checkpoint_in_autonomous_plan(plan: GsdPlan) -> Iterator[Problem]:
    """A plan with a checkpoint must say `autonomous: false`.

    GSD rejects it otherwise: an autonomous plan runs without a person to answer.

    Wrong:

    ```markdown
    ---
    autonomous: true
    ---
    <task type="checkpoint:human-verify"></task>
    ```

    Right:

    ```markdown
    ---
    autonomous: false
    ---
    <task type="checkpoint:human-verify"></task>
    ```
    """
    flag = plan.doc.header.scalar("autonomous")
    stops = [block for block in plan.doc.tasks if block.value.written_type.startswith("checkpoint")]
    if flag and flag.text == "true" and stops:
        # GSD also counts an ordinary task with a bare `type="checkpoint"`, which may be a mistake.
        is_certain = any(stop.value.is_checkpoint for stop in stops)
        yield Problem(
            flag.span,
            f"This plan has {counted(len(stops), 'checkpoint')}, so it cannot run unattended, and "
            "GSD rejects it. Set `autonomous: false`.",
            [Fix("Set autonomous to false", [set_scalar(flag, "false")], safe=is_certain)],
            [
                Related(stop.value.anchor.shift(stop.offset), "The run stops here for a person.")
                for stop in stops[:_MOST_RELATED]
            ],
        )


def _choose(choice: Scalar, option: str) -> Fix:
    bare = choice.span.start < choice.span.end and not choice.quote and not choice.text
    text = f'auto_select="{option}"' if bare else option if choice.quote else f'"{option}"'
    return Fix(f"Change to {option}", [Edit(choice.inner, text)])


def _unknown_choice(task: Task) -> Iterator[Problem]:
    choice, ids = task.attribute("auto_select"), dict.fromkeys(id_.text for id_, _ in task.options)
    # If `<options>` is missing, `missing-task-element` reports that instead.
    if choice and task.is_decision and choice.text not in ids and "options" in task.opened:
        start = (
            f"No option has the id {quoted(choice.text)}" if choice.text else "This names no option"
        )
        advice = (
            f"Choose {one_of(f'`{id_}`' for id_ in ids)}." if ids else "Give each option an `id`."
        )
        yield Problem(
            choice.inner if choice.text else choice.span,
            f"{start}. GSD 1.14 takes the first option instead, and later versions reject the "
            f"plan. {advice}",
            [_choose(choice, option) for option in nearest_first(choice.text, ids)[:50]],
        )


@rule("unknown-auto-select", Severity.ERROR)
def unknown_auto_select(plan: GsdPlan) -> Iterator[Problem]:
    """`auto_select` must name one of the checkpoint's options.

    It is the answer that an unattended run gives, in GSD versions after 1.14. They reject a wrong
    id, and wait for a person when the attribute is absent. GSD 1.14 ignores the attribute and
    takes the first option.

    Wrong:

    ```markdown
    <task type="checkpoint:decision" auto_select="sqllite">
      <options><option id="sqlite"><name>SQLite</name></option></options>
    </task>
    ```

    Right:

    ```markdown
    <task type="checkpoint:decision" auto_select="sqlite">
      <options><option id="sqlite"><name>SQLite</name></option></options>
    </task>
    ```
    """
    return in_each(plan.doc.tasks, _unknown_choice)


def _ignored_choice(task: Task) -> Iterator[Problem]:
    entry, gate = task.attributes.entry("auto_select"), task.attribute("gate")
    if entry and (not task.is_decision or (gate and gate.text == "blocking-human")):
        reason = "only a `checkpoint:decision` has options"
        if task.is_decision:
            reason = '`gate="blocking-human"` always waits for a person'
        start = len(task.text[: entry.span.start].rstrip())
        yield Problem(
            entry.key.span,
            f"`auto_select` does nothing here: {reason}. Remove it.",
            [Fix("Remove auto_select", [Edit(Span(start, entry.span.end), "")])],
        )


@rule("ignored-auto-select", Severity.WARNING)
def ignored_auto_select(plan: GsdPlan) -> Iterator[Problem]:
    """`auto_select` works only on a decision that is not `gate="blocking-human"`.

    Anywhere else, the author expects an answer that is never given.

    Wrong:

    ```markdown
    <task type="checkpoint:decision" gate="blocking-human" auto_select="sqlite"></task>
    ```

    Right:

    ```markdown
    <task type="checkpoint:decision" gate="blocking" auto_select="sqlite"></task>
    ```
    """
    return in_each(plan.doc.tasks, _ignored_choice)


def _repeated_ids(task: Task) -> Iterator[Problem]:
    firsts: dict[str, Scalar] = {}
    for id_, _ in task.options if task.is_decision else ():
        if (first := firsts.setdefault(id_.text, id_)) is not id_:
            yield Problem(
                id_.inner,
                f"Two options have the id {quoted(id_.text)}, so an answer cannot tell them "
                "apart. Rename one.",
                related=[Related(first.inner, "This option has it first.")],
            )


@rule("duplicate-option", Severity.WARNING)
def duplicate_option(plan: GsdPlan) -> Iterator[Problem]:
    """The options of a decision must have different ids.

    An answer names an option by its id.

    Wrong:

    ```markdown
    <task type="checkpoint:decision">
      <options><option id="sql">SQLite</option><option id="sql">Postgres</option></options>
    </task>
    ```

    Right:

    ```markdown
    <task type="checkpoint:decision">
      <options><option id="lite">SQLite</option><option id="pg">Postgres</option></options>
    </task>
    ```
    """
    return in_each(plan.doc.tasks, _repeated_ids)


def _weak_precondition(task: Task) -> Iterator[Problem]:
    element, text = (
        task.element.child("precondition"),
        " ".join(task.content("precondition").split()),
    )
    if element is None:
        return
    if not text:
        yield Problem(
            element.opener.span, "This precondition is empty. State a fact, or remove it."
        )
    elif _VAGUE.fullmatch(text):
        message = "The executor cannot check this. Name a file, a variable or a command's result."
        yield Problem(element.content.trimmed(task.text), message, breaks_spec=True)
    elif _EARLIER_TASK.match(text):
        message = "Tasks run in order anyway. Keep a precondition for facts from outside the plan."
        yield Problem(element.content.trimmed(task.text), message, breaks_spec=True)


@rule("weak-precondition", Severity.INFO)
def weak_precondition(plan: GsdPlan) -> Iterator[Problem]:
    """A `<precondition>` should be an outside fact that the executor can check.

    An empty one, a vague one and one about an earlier task of the same plan prevent no mistake.

    Wrong:

    ```markdown
    <task><precondition>The environment is ready</precondition></task>
    ```

    Right:

    ```markdown
    <task><precondition>TAX_API_KEY is set</precondition></task>
    ```
    """
    return in_each(plan.doc.tasks, _weak_precondition)
