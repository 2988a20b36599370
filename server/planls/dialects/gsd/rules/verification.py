"""Rules for the commands and criteria that verify a task."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from planls.dialects.base.rules import rule
from planls.dialects.gsd.model.document import GsdPlan
from planls.dialects.gsd.model.prose import Prose
from planls.dialects.gsd.model.shell import Grep
from planls.dialects.gsd.model.tasks import Task
from planls.dialects.gsd.rules.fragile_patterns import (
    absence_greps,
    action_prose,
    counts_zero,
    fragile_commands,
)
from planls.findings import Problem, Related, Severity
from planls.limits import MAX_FINDINGS_PER_RULE
from planls.syntax.blocks import Block, in_each
from planls.syntax.yaml.frontmatter import Fragment
from planls.text import Span
from planls.wording import quoted

_OPT_OUT = re.compile(
    r"<!--\s*+(planner-discipline|planner-region|plan-criteria)-allow:([^\n]{0,500}?)-->"
)
_SUBJECTIVE = re.compile(
    r"\b(?:looks? (?:correct|right|good|fine|nice|clean)|properly (?:configured|set up)"
    r"|works? (?:correctly|properly|well|as expected)|feels? (?:right|good|natural|smooth))\b"
    r"|`[^`\n]*+`|\"[^\"\n]*+\"",
    re.IGNORECASE,
)


class _BlockFacts(NamedTuple):
    opt_outs: list[tuple[str, str]]
    bans: list[Grep]


def _facts(block: Task | Prose) -> _BlockFacts:
    opt_outs = [(kind, value.strip()) for kind, value in _OPT_OUT.findall(block.text)]
    return _BlockFacts(opt_outs, absence_greps(block.text))


def _frontmatter_bans(_: Fragment, text: str) -> list[Grep]:
    return absence_greps(text)


@rule("fragile-check", Severity.WARNING)
def fragile_check(plan: GsdPlan) -> Iterator[Problem]:
    """A check must pass when the task is done, and fail when it is not.

    Commands are read, never run. These are warnings, and GSD's validator rejects all but the first:

    - a check that cannot fail, such as `echo done`;
    - a `grep -c` that must give 0 for text that an `<action>` spells out, since executors copy
      an action's words into comments;
    - a `grep -c` that must give an exact number above 1 (R1), once a task;
    - a demand that all of N tests were seen failing (R2);
    - a command that begins with an unquoted `$VARIABLE` (R3);
    - `wc` piped into `grep -x` (R5), and `git diff` or `git log` from `HEAD~N` (R6).

    These are infos:

    - an `<automated>` check that ends in `| tail`, `| head` or `|| true`, which hide its exit
      status. It is reported once a plan, and not if the check sets `pipefail` or the task has a
      `<fails_when>`;
    - a baseline that is already met, such as `[HEAD=3 EXPECT>=1]`, without `GUARD MUTATION:` (B1).
      GSD 1.14 accepts this, and later versions reject it.

    `git` before a pipe (R4), a `git diff` with no range (R6), and a pattern that one task bans
    from a file while another asks for it there are hints.

    GSD's opt-out comments work: `<!-- plan-criteria-allow: R1 - reason -->`,
    `<!-- planner-discipline-allow: TEXT -->` and `<!-- planner-region-allow: PATTERN -->`.

    Wrong:

    ```markdown
    <task><verify>echo done</verify></task>
    ```

    Right:

    ```markdown
    <task><verify>npm test</verify></task>
    ```
    """
    doc = plan.doc
    facts = [(block.offset, block.derive(_facts)) for block in doc.tasks]
    facts += [(block.offset, block.derive(_facts)) for block in doc.prose]
    opt_outs = {opt_out for _, found in facts for opt_out in found.opt_outs}
    codes = frozenset(value[:2].upper() for kind, value in opt_outs if kind == "plan-criteria")
    yield from in_each(doc.tasks, fragile_commands, codes)
    yield from in_each(doc.prose, fragile_commands, codes)

    bans = [(offset, ban) for offset, found in facts for ban in found.bans]
    for key in doc.header.blocks:
        if "grep" in key.text:
            bans += [(key.offset, ban) for ban in key.derive(_frontmatter_bans, key.text)]
    first_bans = {(ban.pattern, counts_zero(ban)): (offset, ban) for offset, ban in reversed(bans)}
    for offset, ban in list(first_bans.values())[:MAX_FINDINGS_PER_RULE]:
        if counts_zero(ban) and ("planner-discipline", ban.pattern) not in opt_outs:
            problem = _spelled_out_in_action(doc.tasks, offset, ban)
        else:
            problem = None
        if not problem and ("planner-region", ban.pattern) not in opt_outs:
            problem = _wanted_elsewhere(doc.tasks, offset, ban)
        if problem:
            yield problem


def _asked_for(task: Block[Task], ban: Grep) -> Related | None:
    at = task.derive(action_prose).find(ban.pattern)
    span = Span(at, at + len(ban.pattern)).shift(task.offset)
    return Related(span, "The action spells it out here.") if at >= 0 else None


def _spelled_out_in_action(tasks: list[Block[Task]], offset: int, ban: Grep) -> Problem | None:
    place = next(filter(None, (_asked_for(task, ban) for task in tasks)), None)
    return place and Problem(
        ban.span.shift(offset),
        f"This check wants no {quoted(ban.pattern)}, but an action spells that text out, and the "
        f"executor may copy it into a comment. {'GSD rejects this. ' * ban.quoted}Reword the "
        "action, or allow the text with a `planner-discipline-allow` comment.",
        related=[place],
        severity=None if ban.quoted else Severity.HINT,
    )


def _wanted_elsewhere(tasks: list[Block[Task]], offset: int, ban: Grep) -> Problem | None:
    if "|" in ban.before or all(task.offset != offset for task in tasks):
        return None  # The grep reads only part of a file, or is outside every task.
    searched = set(re.findall(r"[^\s`'\"()]+", ban.after))
    for task in tasks:
        shared = next((file.path for file in task.value.files if file.path in searched), None)
        if task.offset != offset and shared and (place := _asked_for(task, ban)):
            return Problem(
                ban.span.shift(offset),
                f"This check bans {quoted(ban.pattern)} from all of {shared}, while another task "
                "may put it there. Search only the part that this task changes.",
                related=[place],
                severity=Severity.HINT,
            )
    return None


def _subjective(task: Task) -> Iterator[Problem]:
    if criteria := task.element.child("acceptance_criteria"):
        for found in _SUBJECTIVE.finditer(task.text, *criteria.content):
            if found[0][0] not in '`"':
                message = f'"{found[0]}" is an opinion. Say what can be observed or run instead.'
                yield Problem(Span(*found.span()), message, breaks_spec=True)


@rule("subjective-criterion", Severity.INFO)
def subjective_criterion(plan: GsdPlan) -> Iterator[Problem]:
    """Acceptance criteria must not be a matter of opinion.

    The executor judges its own work, so a criterion such as "looks correct" always passes.

    Wrong:

    ```markdown
    <task><acceptance_criteria>- The total looks correct</acceptance_criteria></task>
    ```

    Right:

    ```markdown
    <task><acceptance_criteria>- Two items at 3 each show 6</acceptance_criteria></task>
    ```
    """
    return in_each(plan.doc.tasks, _subjective)


def _manual_tracer(task: Task) -> Iterator[Problem]:
    verify = task.element.child("verify")
    if task.type == "tracer" and verify and "automated" not in task.opened:
        yield Problem(
            verify.opener.span,
            "This tracer's check is not in `<automated>`, so an interactive run stops here for a "
            "person. Wrap the command in `<automated>`.",
        )


@rule("manual-tracer", Severity.INFO)
def manual_tracer(plan: GsdPlan) -> Iterator[Problem]:
    """A tracer should be verified by an `<automated>` command.

    GSD continues after a tracer without asking a person only if it can run the check.

    Wrong:

    ```markdown
    <task type="tracer"><verify>npm test</verify></task>
    ```

    Right:

    ```markdown
    <task type="tracer"><verify><automated>npm test</automated></verify></task>
    ```
    """
    return in_each(plan.doc.tasks, _manual_tracer)
