"""Whether each task is whole."""

import re
from collections.abc import Iterator

from planls.dialects.base.rules import rule
from planls.dialects.gsd.edits.scaffold import PLACEHOLDER, add_children
from planls.dialects.gsd.model.document import GsdPlan
from planls.dialects.gsd.model.prose import Prose
from planls.dialects.gsd.model.task_schema import children_of, need_of
from planls.dialects.gsd.model.tasks import Task
from planls.findings import Fix, Problem, Severity
from planls.syntax.blocks import in_each
from planls.syntax.tags.parser import Element
from planls.text import Edit, Span, insert, line_around
from planls.wording import all_of, one_of

_TASK_WITHOUT_OPENER = [("action", False), ("action", True), ("task", True)]
_WRAPPER = re.compile("</?automated>")
_MUST_SAY_SOMETHING = ("name", "action", "verify", "done")


def _end_of_text(text: str, element: Element) -> int:
    return element.span.trimmed(text).end


def _unclosed(task: Task, indent: str) -> Iterator[Problem]:
    element, slots = task.element, children_of(task.type)
    if not element.opener.ended:
        yield Problem(task.anchor, "This `<task` has no `>`, or a quote in it is never closed.")
    elif element.closer is None:
        # What follows the last child, such as the plan's closing sections, is not the task's.
        known = [child for child in element.children if child.name in slots]
        end = _end_of_text(task.text, known[-1]) if known else task.anchor.end
        yield Problem(
            task.anchor,
            "This task is never closed, so GSD drops it without a word. End it with `</task>`.",
            [Fix("Add </task>", [insert(end, f"\n{indent}</task>")])],
        )
    for child in element.children:
        if child.closer is None and child.name in slots and slots[child.name].required:
            closer = insert(_end_of_text(task.text, child), f"</{child.name}>")
            fix = Fix(f"Add </{child.name}>", [closer])
            if task.text[child.opener.span.end :].lstrip().startswith(f"<{child.name}>"):
                fix = Fix("Remove the repeated tag", [Edit(child.span, "")], safe=True)
            yield Problem(
                child.opener.span,
                f"This `<{child.name}>` is never closed, so it runs on into what follows. End it "
                f"with `</{child.name}>`.",
                [fix] if child.opener.ended else [],
                severity=Severity.WARNING,
            )


def _unopened(prose: Prose) -> Iterator[Problem]:
    tags = [tag for tag in prose.tags if not tag.in_code and tag.name in ("task", "action")]
    if [(tag.name, tag.closing) for tag in tags] == _TASK_WITHOUT_OPENER:
        message = "This task has no opening tag, so GSD does not see it. Begin it with `<task>`."
        yield Problem(tags[-1].span, message)


@rule("unclosed-tag", Severity.ERROR)
def unclosed_tag(plan: GsdPlan) -> Iterator[Problem]:
    """A task, and each child that it needs, must be closed.

    GSD drops a task that has no `</task>`, and still calls the plan valid. An unclosed child is a
    warning.

    Wrong:

    ```markdown
    <task type="auto">
      <name>Sum the cart</name>
    ```

    Right:

    ```markdown
    <task type="auto">
      <name>Sum the cart</name>
    </task>
    ```
    """
    for block in plan.doc.tasks:
        yield from block.problems(_unclosed, plan.doc.indent_of(block))
    yield from in_each(plan.doc.prose, _unopened)


def _missing(task: Task, indent: str) -> Iterator[Problem]:
    slots, kind = children_of(task.type), "checkpoint" if task.is_checkpoint else "task"
    for name in task.lacking(guidance=False):
        need = need_of(slots[name])
        level, prompt = (need.level, need.prompt) if need else (None, "")
        is_fatal = level is not Severity.WARNING
        outcome = "GSD's validator rejects the plan" if is_fatal else "the executor must guess"
        message = f"This {kind} has no `<{name}>`, so {outcome}."
        if stray := task.misspelt(name):
            span, fix = stray.opener.name_span, task.rename(stray, name)
            message += f" Is `<{stray.name}>` meant to be it?"
        else:
            span, fix = task.anchor, Fix(f"Add <{name}>", list(add_children(task, [name], indent)))
            message += f" Add one to {prompt}."
        yield Problem(span, message, [fix], severity=level, breaks_spec=True)
    for child in task.element.children:
        if child.closer and child.name in slots:
            yield from _unusable(task, child)


def _unusable(task: Task, child: Element) -> Iterator[Problem]:
    need = need_of(children_of(task.type)[child.name])
    content = child.content.of(task.text).strip()
    if need and content == PLACEHOLDER + need.prompt:
        message = f"This `<{child.name}>` is still a placeholder. Use it to {need.prompt}."
        yield Problem(child.content.trimmed(task.text), message, severity=Severity.WARNING)
    elif need and child.name in _MUST_SAY_SOMETHING and not _WRAPPER.sub("", content).strip():
        message = (
            f"This `<{child.name}>` is empty, so the executor must guess. Use it to {need.prompt}."
        )
        yield Problem(child.opener.span, message, severity=Severity.WARNING)
    elif (
        child.name == "name"
        and child.opener.span.of(task.text) != "<name>"
        and not task.is_decision
    ):
        message = (
            "GSD does not see a `<name>` that has attributes, and rejects the plan. Remove them."
        )
        yield Problem(child.opener.span, message)


@rule("missing-task-element", Severity.ERROR)
def missing_task_element(plan: GsdPlan) -> Iterator[Problem]:
    """A task must have the children that its type needs.

    | Type | Error without | Warning without |
    |---|---|---|
    | `auto`, `tracer` | `name`, `action` | `files`, `verify`, `done` |
    | `checkpoint:human-verify` | `what-built`, `how-to-verify`, `resume-signal` | |
    | `checkpoint:decision` | `decision`, `options`, `resume-signal` | |
    | `checkpoint:human-action` | `action`, `instructions`, `verification`, `resume-signal` | |

    An empty child, or a placeholder that a fix left, is a warning. A checkpoint without a `name` is
    only an info: GSD's validator rejects it, but GSD's own template has none.

    Wrong:

    ```markdown
    <task type="auto">
      <name>Sum the cart</name>
    </task>
    ```

    Right:

    ```markdown
    <task type="auto">
      <name>Sum the cart</name>
      <files>src/cart.ts</files>
      <action>Export `sumCart(lines)`.</action>
      <verify>npm test</verify>
      <done>Two items at 3 each give 6</done>
    </task>
    ```
    """
    for block in plan.doc.tasks:
        yield from block.problems(_missing, plan.doc.indent_of(block))


def _unguided(task: Task) -> Iterator[Problem]:
    if names := task.lacking(guidance=True):
        slots = children_of(task.type)
        prompts = (need.prompt for name in names if (need := need_of(slots[name])))
        yield Problem(
            task.anchor,
            f"This task has no {one_of(f'`<{name}>`' for name in names)}, which the spec requires "
            f"and GSD's validator does not. Add {'them' if names[1:] else 'it'} to "
            f"{all_of(prompts)}.",
            [task.rename(stray, name) for name in names if (stray := task.misspelt(name))],
            breaks_spec=True,
        )


@rule("missing-task-guidance", Severity.INFO)
def missing_task_guidance(plan: GsdPlan) -> Iterator[Problem]:
    """A task should have `<read_first>` and `<acceptance_criteria>`.

    The spec requires both. GSD's validator does not, and many sound plans have neither.

    Wrong:

    ```markdown
    <task type="auto"><name>Sum the cart</name></task>
    ```

    Right:

    ```markdown
    <task type="auto">
      <name>Sum the cart</name>
      <read_first>src/cart.ts</read_first>
      <acceptance_criteria>- npm test exits 0</acceptance_criteria>
    </task>
    ```
    """
    return in_each(plan.doc.tasks, _unguided)


def _fenced(task: Task) -> Iterator[Problem]:
    action = task.element.child("action")
    at = task.text.find("```", *action.content) if action else -1
    if (
        at >= 0
        and not task.text[line_around(task.text, at).start : at].replace("<action>", "").strip()
    ):
        yield Problem(
            Span(at, line_around(task.text, at).end),
            "This action holds a code block, which the spec forbids: the executor copies it "
            "unchecked. Name the files, signatures and values instead.",
            breaks_spec=True,
        )


@rule("code-in-action", Severity.INFO)
def code_in_action(plan: GsdPlan) -> Iterator[Problem]:
    """An `<action>` should describe the code, not hold it.

    The spec forbids fenced code there. It is reported once a task.

    Wrong:

    ````markdown
    <task><action>
    ```ts
    export const sumCart = (lines) => lines.reduce((sum, line) => sum + line.price, 0);
    ```
    </action></task>
    ````

    Right:

    ```markdown
    <task><action>Export `sumCart(lines)`, the sum of their prices.</action></task>
    ```
    """
    return in_each(plan.doc.tasks, _fenced)
