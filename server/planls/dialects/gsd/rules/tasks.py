"""Rules for the children that a task must have."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from planls.dialects.base.rules import rule
from planls.dialects.gsd.edits.scaffold import PLACEHOLDER, add_children
from planls.dialects.gsd.model.document import GsdPlan
from planls.dialects.gsd.model.task_schema import Needed, children_of, need_of
from planls.dialects.gsd.model.tasks import Task
from planls.findings import Fix, Problem, Severity
from planls.syntax.blocks import in_each
from planls.syntax.markdown.lines import find_regions
from planls.syntax.tags.parser import Element
from planls.text import Span, line_around
from planls.wording import all_of, one_of

_WRAPPER = re.compile("</?automated>")
_MUST_NOT_BE_EMPTY = ("name", "action", "verify", "done")


class _Gap(NamedTuple):
    """One child of a task that is absent or unusable."""

    level: Severity
    span: Span
    words: str
    """Completes "This task has …"."""
    advice: str


def _absent(task: Task, name: str, need: Needed) -> _Gap:
    if typo := task.misspelt(name):
        words = f"`<{typo.name}>` in place of `<{name}>`"
        return _Gap(need.level, typo.opener.name_span, words, f"rename `<{typo.name}>`")
    return _Gap(need.level, task.anchor, f"no `<{name}>`", need.prompt)


def _unusable(task: Task, child: Element, need: Needed) -> _Gap | None:
    content, tag = child.content.of(task.text).strip(), f"`<{child.name}>`"
    if content == PLACEHOLDER + need.prompt:
        span = child.content.trimmed(task.text)
        return _Gap(Severity.WARNING, span, f"a placeholder in {tag}", need.prompt)
    if child.name in _MUST_NOT_BE_EMPTY and not _WRAPPER.sub("", content).strip():
        return _Gap(Severity.WARNING, child.opener.span, f"an empty {tag}", need.prompt)
    if child.name == "name" and child.opener.span.of(task.text) != "<name>":
        gap = _Gap(need.level, child.opener.span, f"attributes on {tag}", "remove the attributes")
        return None if task.is_decision else gap
    return None


def _gaps(task: Task) -> Iterator[_Gap]:
    slots = children_of(task.type)
    for name in task.lacking(guidance=False):
        if need := need_of(slots[name]):
            yield _absent(task, name, need)
    for child in task.element.children:
        need = need_of(slots[child.name]) if child.closer and child.name in slots else None
        if need and (gap := _unusable(task, child, need)):
            yield gap


def _complete(task: Task, indent: str) -> list[Fix]:
    """One fix that renames the misspelt children and adds the other absent ones."""
    typos = {name: task.misspelt(name) for name in task.lacking(guidance=False)}
    steps = [task.rename(typo, name) for name, typo in typos.items() if typo]
    if names := [name for name, typo in typos.items() if not typo]:
        title = f"Add {all_of(f'<{name}>' for name in names)}"
        steps.append(Fix(title, list(add_children(task, names, indent))))
    changes = [change for step in steps for change in step.changes()]
    return [Fix("; ".join(step.title for step in steps), changes)] if steps else []


def _uses_criteria_for_done(tasks: list[Task]) -> bool:
    """Whether the plan's style is to state each outcome in `<acceptance_criteria>` alone."""
    ordinary = [task for task in tasks if not task.is_checkpoint]
    return len(ordinary) > 1 and all(
        "acceptance_criteria" in task.opened and "done" not in task.opened for task in ordinary
    )


def _missing(task: Task, indent: str, criteria_for_done: bool) -> Iterator[Problem]:
    gaps = list(_gaps(task))
    if not gaps:
        return
    if criteria_for_done and [gap.words for gap in gaps] == ["no `<done>`"]:
        yield Problem(
            task.anchor,
            "This task has `<acceptance_criteria>` but no `<done>`, which GSD's validator warns "
            "about. State the outcome in one line.",
            _complete(task, indent),
            severity=Severity.INFO,
            breaks_spec=True,
            once_per_file=True,
        )
        return
    level = min((gap.level for gap in gaps), key=list(Severity).index)
    rejected = level is Severity.ERROR or (task.is_checkpoint and level is Severity.INFO)
    outcome = "GSD's validator rejects the plan" if rejected else "the executor must guess"
    advice = all_of(gap.advice for gap in gaps)
    yield Problem(
        task.anchor if gaps[1:] else gaps[0].span,
        f"This {'checkpoint' if task.is_checkpoint else 'task'} has "
        f"{all_of(gap.words for gap in gaps)}, so {outcome}. {advice[0].upper()}{advice[1:]}.",
        _complete(task, indent),
        severity=level,
        breaks_spec=True,
    )


@rule("missing-task-element", Severity.ERROR)
def missing_task_element(plan: GsdPlan) -> Iterator[Problem]:
    """A task must have the children that its type needs.

    | Type | Error without | Warning without | Info without |
    |---|---|---|---|
    | `auto`, `tracer` | `name`, `action` | `verify`, `done` | `files` |
    | `:human-verify` | `what-built`, `how-to-verify`, `resume-signal` | | `name` |
    | `:decision` | `decision`, `options`, `resume-signal` | | `name` |
    | `:human-action` | `action`, `instructions`, `verification`, `resume-signal` | | `name` |

    The last three types begin with `checkpoint`, as in `checkpoint:decision`.

    A task gets one finding, which lists all that it lacks and has the highest of their levels. An
    empty child, or a placeholder that a fix left, is a warning. GSD's validator rejects a
    checkpoint without a `name`, but GSD's own template has none, so that is only an info. A plan
    of several tasks that all have `acceptance_criteria` in place of `done` gets one info too.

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
    criteria_for_done = _uses_criteria_for_done([block.value for block in plan.doc.tasks])
    for block in plan.doc.tasks:
        yield from block.problems(_missing, plan.doc.indent_of(block), criteria_for_done)


def _unguided(task: Task) -> Iterator[Problem]:
    # `unknown-field` reports a misspelt one.
    if names := [name for name in task.lacking(guidance=True) if not task.misspelt(name)]:
        slots = children_of(task.type)
        prompts = (need.prompt for name in names if (need := need_of(slots[name])))
        yield Problem(
            task.anchor,
            f"This task has no {one_of(f'`<{name}>`' for name in names)}, which the spec requires "
            f"and GSD's validator does not. Add {'them' if names[1:] else 'it'} to "
            f"{all_of(prompts)}.",
            breaks_spec=True,
            once_per_file=True,
        )


@rule("missing-task-guidance", Severity.INFO, off_by_default=True)
def missing_task_guidance(plan: GsdPlan) -> Iterator[Problem]:
    """A task should have `<read_first>` and `<acceptance_criteria>`.

    The spec requires both. GSD's validator does not, and many good plans have neither. It is
    reported once a plan.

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
    content = action.content.of(task.text) if action else ""
    regions = find_regions(content) if "```" in content or "~~~" in content else ()
    fence = next((region for region in regions if region.kind == "fence"), None)
    if action and fence:
        at = action.content.start + content.index(fence.marker, fence.span.start)
        yield Problem(
            Span(at, line_around(task.text, at).end),
            "This action contains a code block, which the spec forbids: the executor copies it "
            "unchecked. Name the files, signatures and values instead.",
            breaks_spec=True,
            once_per_file=True,
        )


@rule("code-in-action", Severity.INFO)
def code_in_action(plan: GsdPlan) -> Iterator[Problem]:
    """An `<action>` should describe the code, not contain it.

    The spec forbids fenced code there. It is reported once a plan.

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
