"""The parts of `fragile-check` about checks that always pass."""

import operator
import re
from collections.abc import Iterator

from planls.dialects.gsd.model.shell import commands, masked, script_in, tag_contents
from planls.dialects.gsd.model.tasks import Task
from planls.findings import Fix, Problem, Severity
from planls.text import Edit, Span, insert

_ALWAYS_TRUE = re.compile(r"(?:true|:|exit 0|(?:echo|printf)\b[^|$<>`]*+)")
_COMMENT = re.compile(r"(?<!\S)#[^\r\n]*+")
_ENDS_IN_FILTER = re.compile(
    r"(?<!\|)\|&?\s*+(?P<filter>tail|head)(?: ++(?:[-+]?[\w=-]++|2(?:>|&gt;)\S++))*+\Z"
)
_ENDS_IN_TRUE = re.compile(r"(?:\|\||(?<!&gt)(?<!&lt)(?<!&amp);) *+(?:true|:|exit 0)\Z")
_BASELINE = re.compile(
    r"\[HEAD=(?P<before>[^\s\]]++) ++EXPECT(?P<operator>[=!]=|(?:[<>]|&[lg]t;)=?)"
    r"(?P<expected>[^\s\]]++)(?P<rest>[^\]\r\n]{0,500}+)\]"
)
_NUMBER = re.compile(r"[-+]?[0-9]{1,15}")
_STATE = re.compile(r"absent|present|error:[1-9][0-9]{0,2}")
_COMPARISONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def always_passing(task: Task) -> Iterator[Problem]:
    """Checks that cannot fail, or whose exit status is lost."""
    verify = task.element.child("verify")
    if verify is None or task.is_checkpoint:
        return
    automated = [child for child in verify.children if child.name == "automated"]
    for element in automated or [verify]:
        span = script_in(task.text, element.content)
        script = span.of(task.text)
        steps = [step for c in commands(script, Span(0, len(script))) for step in c.steps]
        if steps and "$(" not in script and all(_ALWAYS_TRUE.fullmatch(step) for step in steps):
            message = "This check cannot fail, so it proves nothing. Run something that can."
            yield Problem(span, message)
        elif "pipefail" not in script and "fails_when" not in task.opened:
            yield from _lost_status(script, span, bool(automated))


def _lost_status(script: str, span: Span, automated: bool) -> Iterator[Problem]:
    """Outside `<automated>`, the executor reads the output, so a final filter hides nothing."""
    code = _COMMENT.sub(lambda comment: " " * len(comment[0]), masked(script)).rstrip()
    if automated and (found := _ENDS_IN_FILTER.search(code)):
        ending, advice = f"| {found['filter']}", "Remove it"
        fixes = []
        # With pipefail, `head` can fail a passing command by closing the pipe early.
        if found["filter"] == "tail":
            advice = "Begin with `set -o pipefail;`"
            fixes = [Fix("Add set -o pipefail", [insert(span.start, "set -o pipefail; ")])]
    elif found := _ENDS_IN_TRUE.search(code):
        ending, advice = found[0], "Remove it"
        removed = Span(len(code[: found.start()].rstrip()), found.end()).shift(span.start)
        fixes = [Fix(f"Remove {ending}", [Edit(removed, "")])]
    else:
        return
    yield Problem(
        span,
        f"The final `{ending}` hides the exit status, so a failing command looks like a pass. "
        f"{advice}, or say in `<fails_when>` how a failure shows.",
        fixes,
        severity=Severity.INFO,
        once_per_file=True,
    )


def met_baselines(task: Task) -> Iterator[Problem]:
    """Baselines such as `[HEAD=3 EXPECT>=1]`, which are met before the task has done anything."""
    if "[HEAD=" not in task.text:
        return
    for content in tag_contents(task.tags, ("verify", "automated", "acceptance_criteria")):
        for found in _BASELINE.finditer(task.text, *content):
            if _is_met(found) and not re.search(r"GUARD MUTATION: *(?!UNPINNED$)\S", found["rest"]):
                yield Problem(
                    Span(*found.span()),
                    "This baseline already meets its `EXPECT`, so the check passes before the "
                    "task runs. GSD after 1.14 rejects it. Expect a value that only the task "
                    "brings about, or add `GUARD MUTATION:` and the change that would break it.",
                    severity=Severity.INFO,
                    breaks_spec=True,
                )


def _is_met(baseline: re.Match[str]) -> bool:
    before, expected = baseline["before"], baseline["expected"]
    symbol = baseline["operator"].replace("&lt;", "<").replace("&gt;", ">")
    if _NUMBER.fullmatch(before) and _NUMBER.fullmatch(expected):
        return bool(_COMPARISONS[symbol](int(before), int(expected)))
    valid = all(_NUMBER.fullmatch(value) or _STATE.fullmatch(value) for value in (before, expected))
    return valid and symbol in ("==", "!=") and bool(_COMPARISONS[symbol](before, expected))
