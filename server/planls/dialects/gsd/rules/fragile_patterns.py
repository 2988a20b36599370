"""The parts of `fragile-check` that follow GSD's own rules for shell commands."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

from planls.dialects.gsd.model.prose import Prose
from planls.dialects.gsd.model.shell import Command, Grep, commands, greps, tag_contents
from planls.dialects.gsd.model.tasks import Task
from planls.dialects.gsd.rules.exit_status import always_passing, met_baselines
from planls.findings import Problem, Related, Severity
from planls.text import Edit, Span, apply_edits


class FragilePattern(NamedTuple):
    code: str
    """GSD's name for the rule, as written in an opt-out comment."""
    pattern: re.Pattern[str]
    message: str
    severity: Severity | None = None
    reads: Callable[[Command], str] = attrgetter("masked")


_PATTERNS = (
    FragilePattern(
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
    FragilePattern(
        "R3",
        re.compile(r"(?:^|(?<=^`)|(?<=^[-*] )|(?<=^[-*] `))\$[A-Z_][A-Z0-9_]*+(?= +[\w./\"'-])"),
        "A command that begins with an unquoted variable is split into words by bash but not by "
        "zsh. GSD rejects it. Write the command out, or use a function.",
    ),
    FragilePattern(
        "R5",
        re.compile(
            r"\bwc\b.{0,200}?\| *+grep(?: +-\w+){0,3}? +(?:-\w{0,5}x\w*+|--line-regexp)"
            r"(?: +-\w+){0,3} +(?:\d+\b|'\d+'|\"\d+\")"
        ),
        "On macOS `wc` pads its number with spaces, which `grep -x` does not match, so GSD rejects "
        "the two in one command. Compare numbers with `test … -eq`.",
        reads=attrgetter("text"),
    ),
    FragilePattern(
        "R6",
        re.compile(r"\bgit (?:diff|log)\b[^|;`]{0,200}?\bHEAD~\d*"),
        "`HEAD~N` may be another agent's commit, since plans run in parallel. GSD rejects this. "
        "Name the commits by hash.",
        reads=attrgetter("without_patterns"),
    ),
    FragilePattern(
        "R6",
        re.compile(r"\bgit diff(?: +-[\w-]+)?(?= *(?:$|[`|;)]))"),
        "With no range, `git diff` shows nothing once the task is committed, so this passes "
        "whatever was changed. Give it a range.",
        Severity.HINT,
    ),
    FragilePattern(
        "R4",
        re.compile(r"\bgit [a-z-][^|;`]{0,200}+\|"),
        "A pipeline has its last command's status, so a failure of `git` here goes unseen. Run "
        "`git` first and keep its output.",
        Severity.HINT,
    ),
)
_CHECK_TAGS = ("verify", "automated", "acceptance_criteria")
_EXACT_COUNT = re.compile(
    r"(?:\s==?|-eq\s|\breturns? exactly\s)[\s`*]*+(?![01]\b)(\d{1,9})\b"
    r"(?![`*]* (?:more|fewer|less|or more)\b)",
    re.IGNORECASE,
)
_ZERO = re.compile(r"(?:\s==?|-eq\s|\bequals\s)[\s`*]*+0\b")


def fragile_commands(block: Task | Prose, allowed: frozenset[str]) -> Iterator[Problem]:
    """`allowed` holds the codes, such as R1, that the plan opts out of."""
    passing = list(always_passing(block)) if isinstance(block, Task) else []
    yield from passing
    if isinstance(block, Task) and "B1" not in allowed:
        yield from met_baselines(block)
    # `git log | head` also matches R4, which describes the same lost exit status.
    ends = {problem.span.end for problem in passing}
    exact_counts = []
    for region in tag_contents(block.tags, _CHECK_TAGS):
        for command in commands(block.text, region):
            skipped = allowed | {"R4"} if command.span.end in ends else allowed
            if "R1" not in allowed and (count := next(_exact_counts(command), None)):
                exact_counts.append(count)
            elif problem := next(_problems_in(command, skipped), None):
                yield problem
    if exact_counts:
        related = [Related(other.span, "This is an exact count too.") for other in exact_counts[1:]]
        yield replace(exact_counts[0], related=related)


def _exact_counts(command: Command) -> Iterator[Problem]:
    for grep in greps(command):
        around = (_EXACT_COUNT.search(text) for text in (grep.after, grep.before))
        if grep.counts and (count := next(filter(None, around), None)):
            yield Problem(
                grep.span,
                f"`grep -c` counts lines, not matches, so a line break or a comment can make "
                f"exactly {count[1]} wrong. GSD rejects this. Ask for at least {count[1]}.",
            )


def _problems_in(command: Command, allowed: frozenset[str]) -> Iterator[Problem]:
    for known in _PATTERNS:
        if known.code not in allowed and (found := known.pattern.search(known.reads(command))):
            yield Problem(command.within(found), known.message, severity=known.severity)


def absence_greps(text: str) -> list[Grep]:
    """The greps that demand that a pattern is absent: negated, or counted against zero."""
    found = _absence_checks(text, Span(0, len(text))) if "grep" in text else ()
    return [
        grep
        for grep in found
        if (_is_negated(grep) or grep.counts)
        and grep.pattern.strip()
        and not grep.has("v", "--invert-match")
    ]


def _is_negated(grep: Grep) -> bool:
    return grep.before.rstrip().endswith("!")


def _absence_checks(text: str, region: Span) -> Iterator[Grep]:
    for command in commands(text, region, "grep"):
        for grep in greps(command):
            if _is_negated(grep) or _ZERO.search(grep.after):
                yield grep


def counts_zero(grep: Grep) -> bool:
    return grep.counts and _ZERO.search(grep.after) is not None


def action_prose(task: Task) -> str:
    """The action at its offsets in the task, with any pasted absence checks blanked out."""
    action = task.element.child("action")
    if action is None:
        return ""
    text = task.text[: action.content.end]
    bans = _absence_checks(text, action.content)
    text = apply_edits(text, [Edit(ban.span, " " * len(ban.span.of(text))) for ban in bans])
    return " " * action.content.start + text[action.content.start :]
