"""Checks that pass or fail for the wrong reason, as far as one task shows it."""

import re
from collections.abc import Callable, Iterator
from operator import attrgetter
from typing import NamedTuple

from planls.dialects.gsd.model.prose import Prose
from planls.dialects.gsd.model.shell import Command, Grep, commands, greps
from planls.dialects.gsd.model.tasks import Task
from planls.findings import Problem, Severity
from planls.syntax.tags.parser import Tag
from planls.text import Edit, Span, apply_edits


class Trap(NamedTuple):
    code: str
    """GSD's name for it, as its opt-out comment spells it."""
    pattern: re.Pattern[str]
    message: str
    severity: Severity | None = None
    reads: Callable[[Command], str] = attrgetter("masked")


_TRAPS = (
    Trap(
        "R2",
        re.compile(
            r"\b(?:all (?:\d+|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve) "
            r"(?:\w+ )?tests|tests? \d+ ?(?:-|–|to|through) ?\d+)\b[^.]{0,120}?"
            r"\b(?:seen|observed|confirmed)\b[^.;]{0,20}?\b(?:fail\w*|red)\b",
            re.IGNORECASE,
        ),
        "Some tests can pass before the change, so a demand that all were seen failing may be "
        "impossible to meet. GSD rejects it. Name the tests that must fail first.",
    ),
    Trap(
        "R3",
        re.compile(r"(?:^|(?<=^`)|(?<=^[-*] )|(?<=^[-*] `))\$[A-Z_][A-Z0-9_]*+(?= +[\w./\"'-])"),
        "A command that begins with an unquoted variable is split into words by bash but not by "
        "zsh. GSD rejects it. Write the command out, or use a function.",
    ),
    Trap(
        "R5",
        re.compile(
            r"\bwc\b.{0,200}?\| *+grep(?: +-\w+){0,3}? +(?:-\w{0,5}x\w*+|--line-regexp)"
            r"(?: +-\w+){0,3} +(?:\d+\b|'\d+'|\"\d+\")"
        ),
        "On macOS `wc` pads its number with spaces, which `grep -x` does not match, so GSD rejects "
        "the two in one command. Compare numbers with `test … -eq`.",
        reads=attrgetter("text"),
    ),
    Trap(
        "R6",
        re.compile(r"\bgit (?:diff|log)\b[^|;`]{0,200}?\bHEAD~\d*"),
        "`HEAD~N` is whichever commit landed then, perhaps another agent's. GSD rejects this. "
        "Name the commits by hash.",
        reads=attrgetter("without_patterns"),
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
_EXACT_COUNT = re.compile(
    r"(?:\s==?|-eq\s|\breturns? exactly\s)[\s`*]*+(?![01]\b)(\d{1,9})\b", re.IGNORECASE
)
_ZERO = re.compile(r"(?:\s==?|-eq\s|\bequals\s)[\s`*]*+0\b")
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
        around = (_EXACT_COUNT.search(text) for text in (grep.after, grep.before))
        if grep.counts and (count := next(filter(None, around), None)):
            yield Problem(
                grep.span,
                f"`grep -c` counts lines, not matches, so a line break or a comment can make "
                f"exactly {count[1]} wrong. GSD rejects this. Ask for at least {count[1]}.",
            )
    for trap in _TRAPS:
        if trap.code not in allowed and (found := trap.pattern.search(trap.reads(command))):
            yield Problem(command.within(found), trap.message, severity=trap.severity)


def _cannot_fail(task: Task) -> Iterator[Problem]:
    verify = task.element.child("verify")
    if verify is None or task.is_checkpoint:
        return
    automated = [child for child in verify.children if child.name == "automated"]
    for element in automated or [verify]:
        span = element.content.trimmed(task.text)
        script = re.sub(r"\A```\w*\s", "", span.of(task.text)).strip("` \r\n")
        parts = [step for c in commands(script, Span(0, len(script))) for step in c.steps]
        if parts and "$(" not in script and all(_ALWAYS_TRUE.fullmatch(part) for part in parts):
            message = "This check cannot fail, so it proves nothing. Run something that can."
            yield Problem(span, message)
        elif _SWALLOWED.search(script) and "\n" not in script and not _PRINTS.search(script):
            message = "The last command hides every failure, so this check cannot fail. Remove it."
            yield Problem(span, message)


def bans_in(text: str) -> list[Grep]:
    """The greps that demand that a pattern is absent: negated, or counted against zero."""
    found = _wanting_none(text, Span(0, len(text))) if "grep" in text else ()
    return [
        grep
        for grep in found
        if (_is_negated(grep) or grep.counts)
        and grep.pattern.strip()
        and not grep.has("v", "--invert-match")
    ]


def _is_negated(grep: Grep) -> bool:
    return grep.before.rstrip().endswith("!")


def _wanting_none(text: str, region: Span) -> Iterator[Grep]:
    for command in commands(text, region, "grep"):
        for grep in greps(command):
            if _is_negated(grep) or _ZERO.search(grep.after):
                yield grep


def counts_zero(grep: Grep) -> bool:
    return grep.counts and _ZERO.search(grep.after) is not None


def action_prose(task: Task) -> str:
    """The action with blanks for the bans that it quotes, which are no echo."""
    action = task.element.child("action")
    if action is None:
        return ""
    text = task.text[: action.content.end]
    bans = _wanting_none(text, action.content)
    text = apply_edits(text, [Edit(ban.span, " " * len(ban.span.of(text))) for ban in bans])
    return " " * action.content.start + text[action.content.start :]
