"""The text that the hook sends to an agent, and the form in which each agent takes it."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from planls.cli.console import Console, printable
from planls.cli.hook.events import Event
from planls.cli.paths import address
from planls.cli.summary import likeliest_fix
from planls.findings import Finding, Severity
from planls.wording import counted

_SEND_TO_AGENT = 2
_MAX_FINDINGS = 25
_MAX_RELATED = 3
# A heading in capitals, such as `## PLANNING COMPLETE`, which the agent's caller looks for.
_CLOSING_MARKER = re.compile(r"^#{1,3} [A-Z][A-Z _-]{3,60}(?<![ _-])(?=[ \t\r]*$)", re.MULTILINE)


def after_write(event: Event, findings: list[Finding], plans: int) -> int:
    """Some agents show this in place of the tool's result, so it says that the write happened."""
    has_errors = any(finding.severity is Severity.ERROR for finding in findings)
    written = "The plan was written" if plans == 1 else "The plans were written"
    if has_errors:
        opening = f"{written}, but {'it has' if plans == 1 else 'there are'} mistakes."
    else:
        opening = f"{written}, and these may be mistakes."
    lines = _lines(opening, findings, event)
    if event.from_cursor:
        return _reply({"additional_context": "\n".join(lines)})
    if has_errors:
        return _send_back(lines)
    context = {"hookEventName": event.name, "additionalContext": "\n".join(lines)}
    return _reply({"hookSpecificOutput": context})


def at_stop(event: Event, findings: list[Finding]) -> int:
    lines = _lines("Before you stop: the plans have mistakes.", findings, event)
    marker = _CLOSING_MARKER.search(event.last_message)
    including = f", including its line `{marker[0]}`" if marker else ""
    lines.append(
        f"Then repeat your final message in full{including}. Only your last message is passed on."
    )
    if event.from_cursor:
        return _reply({"followup_message": "\n".join(lines)})
    return _send_back(lines)


def _reply(output: object) -> int:
    Console(sys.stdout).print_json(output)
    return 0


def _send_back(lines: list[str]) -> int:
    Console(sys.stderr, for_programs=True).print(*lines)
    return _SEND_TO_AGENT


def _lines(opening: str, findings: list[Finding], event: Event) -> list[str]:
    errors_first = sorted(findings, key=lambda finding: finding.severity is not Severity.ERROR)
    lines = [f"planls: {opening}"]
    for finding in errors_first[:_MAX_FINDINGS]:
        lines += _describe(finding, Path(event.folder))
    if more := len(findings[_MAX_FINDINGS:]):
        lines.append(f"`planls check` lists {counted(more, 'more finding')}.")
    if any(fix.safe for finding in findings for fix in finding.fixes):
        lines.append("`planls check --fix FILE` applies each fix that is not marked as a guess.")
    return [printable(line) for line in lines]


def _describe(finding: Finding, folder: Path) -> Iterator[str]:
    where = address(finding, folder)
    yield f"{where}: {finding.severity}[{finding.rule}]: {finding.message}"
    for place in finding.related[:_MAX_RELATED]:
        yield f"  See {address(place, folder)}: {place.message}"
    if fix := likeliest_fix(finding):
        yield f"  Fix{'' if fix.safe else ' (a guess)'}: {fix.title}"
