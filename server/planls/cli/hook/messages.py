"""What the hook tells an agent, after a write and when it stops."""

import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from planls import dialects
from planls.cli.console import Console, printable
from planls.cli.hook.written_plans import WrittenPlans
from planls.cli.paths import address
from planls.cli.summary import likeliest_fix
from planls.config import Options
from planls.engine.checking import CheckReason, check_file
from planls.engine.detection import recognise
from planls.engine.discovery import candidates
from planls.engine.rule_registry import internal_error
from planls.engine.settings import settings_for
from planls.findings import Finding, Severity
from planls.wording import counted
from planls.workspace import Workspace

_TO_THE_AGENT = 2
_MOST_FINDINGS = 25
_MOST_RELATED = 3


def after_write(files: Workspace, path: Path, folder: Path, event: Mapping[str, str]) -> int:
    """Errors go back at once, and warnings as advice. What a later file may settle waits."""
    WrittenPlans(folder, event).add(path)
    findings = [
        f for f in _findings(files, [path], folder, CheckReason.NAMED) if not f.needs_siblings
    ]
    if any(finding.severity is Severity.ERROR for finding in findings):
        return _send_back("The plan was written, but it has mistakes.", findings, folder)
    if findings:
        advice = _message("The plan was written, and these may be mistakes.", findings, folder)
        output = {"hookEventName": "PostToolUse", "additionalContext": "\n".join(advice)}
        Console(sys.stdout).print_json({"hookSpecificOutput": output})
    return 0


def at_stop(folder: Path, event: Mapping[str, str]) -> int:
    """Errors that remain, and whatever was held back, in the live plans that this agent wrote."""
    files, paths = Workspace(), WrittenPlans(folder, event).take()
    if paths is None:
        # A session with a transcript and no record wrote no plan. Of others, we cannot tell.
        transcript = event.get("transcript_path", "")
        if (os.path.isfile(transcript) and os.path.getsize(transcript)) or not folder.is_dir():
            return 0
        paths = list(candidates(files, folder, Options(roots=(folder,))))
        paths = [path for path in paths if recognise(files, path, named=False)]
    found = _findings(files, paths, folder, CheckReason.FOUND)
    due = [f for f in found if f.severity is Severity.ERROR or f.needs_siblings]
    # What the plans owe together, such as a requirement, may be reported on one it did not write.
    others = _findings(files, _siblings(files, paths, folder), folder, CheckReason.FOUND)
    due += [finding for finding in others if finding.needs_siblings]
    return _send_back("Before you stop: the plans have mistakes.", due, folder) if due else 0


def _siblings(files: Workspace, paths: list[Path], folder: Path) -> list[Path]:
    """The other plans of each unit of work in which one of these is live."""

    def unit(path: Path) -> tuple[str, Path] | None:
        name = recognise(files, path, named=False)
        if name is None or settings_for(files, path, Options(roots=(folder,))).excludes(path):
            return None
        dialect = dialects.load(name)
        return None if dialect.finished(files, path) else (name, dialect.unit(files, path))

    units, written = set(map(unit, paths)) - {None}, set(paths)
    parents = dict.fromkeys(path.parent for path in paths)
    beside = (parent / name for parent in parents for name in files.entries(parent))
    return [path for path in beside if path not in written and unit(path) in units]


def _findings(
    files: Workspace, paths: Iterable[Path], folder: Path, check_reason: CheckReason
) -> list[Finding]:
    """The errors and warnings that an agent can do something about."""
    options, found = Options(roots=(folder,)), list[Finding]()
    for path in paths:
        name = recognise(files, path, named=True)
        if name and not settings_for(files, path, options).excludes(path):
            checked = check_file(files, path, options, check_reason, name)
            found += checked.findings() if checked else []
    loud = (Severity.ERROR, Severity.WARNING)
    return [f for f in found if f.severity in loud and f.rule != internal_error.name]


def _send_back(opening: str, findings: list[Finding], folder: Path) -> int:
    Console(sys.stderr, for_programs=True).print(*_message(opening, findings, folder))
    return _TO_THE_AGENT


def _message(opening: str, findings: list[Finding], folder: Path) -> list[str]:
    errors_first = sorted(findings, key=lambda finding: finding.severity is not Severity.ERROR)
    lines = [f"planls: {opening}"]
    for finding in errors_first[:_MOST_FINDINGS]:
        lines += _finding(finding, folder)
    if more := len(findings[_MOST_FINDINGS:]):
        lines.append(f"`planls check` lists {counted(more, 'more finding')}.")
    if any(fix.safe for finding in findings for fix in finding.fixes):
        lines.append("`planls check --fix FILE` applies each fix that is not marked as a guess.")
    return [printable(line) for line in lines]


def _finding(finding: Finding, folder: Path) -> Iterator[str]:
    where = address(finding, folder)
    yield f"{where}: {finding.severity}[{finding.rule}]: {finding.message}"
    for place in finding.related[:_MOST_RELATED]:
        yield f"  See {address(place, folder)}: {place.message}"
    if fix := likeliest_fix(finding):
        yield f"  Fix{'' if fix.safe else ' (a guess)'}: {fix.title}"
