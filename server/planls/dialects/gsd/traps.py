"""Checks that pass or fail for the wrong reason, as far as one task shows it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from planls.dialects.gsd.prose import Prose
from planls.dialects.gsd.shell import Command, Grep, commands, greps
from planls.dialects.gsd.tasks import Task
from planls.findings import Problem, Severity
from planls.syntax.tags import Tag
from planls.text import Span


class Trap(NamedTuple):
    code: str
    """GSD's name for it, as its opt-out comment spells it."""
    pattern: re.Pattern[str]
    message: str
    severity: Severity | None = None


_TRAPS = (
    Trap(
        "R2",
        re.compile(
            r"\b(?:all \d+ (?:\w+ )?tests|tests? \d+ ?(?:-|–|to|through) ?\d+)\b[^.;]{0,60}?"
            r"\b(?:seen|observed|confirmed)\b[^.;]{0,20}?\b(?:fail\w*|red)\b",
            re.IGNORECASE,
        ),
        "Some tests can pass before the change, so a demand that all were seen failing may be "
        "impossible to meet. GSD rejects it. Name the tests that must fail first.",
    ),
    Trap(
        "R3",
        re.compile(r"(?:^|(?<=^- `))\$[A-Z][A-Z0-9_]*+(?= +[\w./\"'-])"),
        "A command that begins with an unquoted variable is split into words by bash but not by "
        "zsh. GSD rejects it. Write the command out, or use a function.",
    ),
    Trap(
        "R5",
        re.compile(
            r"\bwc\b[^|]{0,200}+\| *grep(?: +-\w+)*? +-\w*x\w*(?: +-\w+)* +(?:\d+\b|['\"]_+['\"])"
        ),
        "On macOS `wc` pads its number with spaces, so `grep -x` never matches it. GSD rejects "
        "this. Compare numbers with `test … -eq`.",
    ),
    Trap(
        "R6",
        re.compile(r"\bgit (?:diff|log)\b[^|;`]{0,200}?\bHEAD~\d*"),
        "`HEAD~N` is whichever commit landed then, perhaps another agent's. GSD rejects this. "
        "Name the commits by hash.",
    ),
    Trap(
        "R6",
        re.compile(r"\bgit diff(?: +-[\w-]+)?(?= *(?:$|[`|;)]))"),
        "With no range, `git diff` shows nothing once the task is committed, so this passes "
        "whatever was changed. Give it a range.",
        Severity.HINT,
    ),
    Trap(
        "R4",
        re.compile(r"\bgit [a-z-][^|;`]{0,200}+\|"),
        "A pipeline has its last command's status, so a failure of `git` here goes unseen. Run "
        "`git` first and keep its output.",
        Severity.HINT,
    ),
)
_HOLD_CHECKS = ("verify", "automated", "acceptance_criteria")
_EXACT_COUNT = re.compile(r"(?: ==? |-eq +|returns exactly )[\s`*]*+(?![01]\b)(\d{1,9})\b")
_ZERO = re.compile(r"(?: ==? |-eq +|equals )[\s`*]*+0\b")
_ALWAYS_TRUE = re.compile(r"(?:true|:|exit 0|(?:echo|printf)\b[^|$<>`]*+)")
# The output of these tells success from failure, whatever their status.
_PRINTS = re.compile(r"\b(?:grep|echo|wc|ls|cat)\b")
_SWALLOWED = re.compile(r"(?:\|\||;) *(?:true|:|exit 0)$")


def _regions(tags: list[Tag]) -> Iterator[Span]:
    """The content of each outermost tag that holds checks, wherever it stands."""
    opener: Tag | None = None
    for tag in tags:
        if tag.name not in _HOLD_CHECKS or tag.in_code:
            continue
        if not tag.closing and (opener is None or opener.name == tag.name):
            opener = tag
        elif tag.closing and opener and opener.name == tag.name:
            yield Span(opener.span.end, tag.span.start)
            opener = None


def traps_in(block: Task | Prose, allowed: frozenset[str]) -> Iterator[Problem]:
    """`allowed` holds the codes that the plan opts out of."""
    for region in _regions(block.tags):
        for command in commands(block.text, region):
            if problem := next(_traps_of(command, allowed), None):
                yield problem
    if isinstance(block, Task):
        yield from _cannot_fail(block)


def _traps_of(command: Command, allowed: frozenset[str]) -> Iterator[Problem]:
    for grep in greps(command) if "R1" not in allowed else ():
        if grep.counts and (count := _EXACT_COUNT.search(grep.after)):
            yield Problem(
                grep.span,
                f"`grep -c` counts lines, not matches, so a line break or a comment can make "
                f"exactly {count[1]} wrong. GSD rejects this. Ask for at least {count[1]}.",
            )
    for trap in _TRAPS:
        if trap.code not in allowed and (found := trap.pattern.search(command.masked)):
            yield Problem(command.within(found), trap.message, severity=trap.severity)


def _cannot_fail(task: Task) -> Iterator[Problem]:
    verify = task.element.child("verify")
    if verify is None or task.is_checkpoint:
        return
    automated = [child for child in verify.children if child.name == "automated"]
    for element in automated or [verify]:
        span = element.content.trimmed(task.text)
        script = re.sub(r"\A```\w*\s", "", span.of(task.text)).strip("` \r\n")
        parts = [c.masked for c in commands(script, Span(0, len(script)))]
        if parts and "$(" not in script and all(_ALWAYS_TRUE.fullmatch(part) for part in parts):
            message = "This check cannot fail, so it proves nothing. Run something that can."
            yield Problem(span, message)
        elif _SWALLOWED.search(script) and "\n" not in script and not _PRINTS.search(script):
            message = "The last command hides every failure, so this check cannot fail. Remove it."
            yield Problem(span, message)


def bans_in(text: str) -> list[Grep]:
    """The greps that demand that a pattern is absent: negated, or counted against zero."""
    found = []
    for command in commands(text, Span(0, len(text)), "grep") if "grep" in text else ():
        for grep in greps(command):
            negated = grep.before.rstrip().endswith("!")
            if (negated or counts_zero(grep)) and not grep.has("v", "--invert-match"):
                found.append(grep)
    return [grep for grep in found if grep.pattern.strip()]


def counts_zero(grep: Grep) -> bool:
    return grep.counts and _ZERO.search(grep.after) is not None


def action_prose(task: Task) -> str:
    """The action with blanks for the grep commands that it quotes, which are no echo."""
    action = task.element.child("action")
    if action is None:
        return ""
    text = task.text[: action.content.end]
    for command in commands(text, action.content, "grep"):
        for start, end in (grep.span for grep in greps(command)):
            text = text[:start] + " " * (end - start) + text[end:]
    return " " * action.content.start + text[action.content.start :]
