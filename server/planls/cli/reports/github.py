"""The report as GitHub Actions annotations."""

from collections import Counter

from planls.cli import summary
from planls.cli.console import Console, complain, printable
from planls.cli.paths import address, shown
from planls.engine.batch import Report
from planls.findings import Finding, Severity

_COMMANDS = {Severity.ERROR: "error", Severity.WARNING: "warning"}
_SHOWN_PER_LEVEL = 10
_IN_MESSAGES = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTIES = _IN_MESSAGES | str.maketrans({":": "%3A", ",": "%2C"})


def write(console: Console, report: Report) -> None:
    for path, fixes in report.fixed.items():
        message = f"Fixed {shown(path)}: {'; '.join(summary.fix_titles(fixes))}"
        console.write(_command("notice", {"file": shown(path), "title": "planls --fix"}, message))
    levels = Counter(_level(finding) for finding in report.findings)
    levels["notice"] += len(report.fixed)
    hidden = sum(max(count - _SHOWN_PER_LEVEL, 0) for count in levels.values())
    findings = _spread_over_files(report.findings) if hidden else report.findings
    console.write("".join(map(_annotation, findings)))
    if hidden:
        limit = f"GitHub annotates at most {_SHOWN_PER_LEVEL} findings of each level in a step"
        complain(f"{limit}, so only this log has the other {hidden:,}.", "warning")


def _spread_over_files(findings: list[Finding]) -> list[Finding]:
    """Every file's first finding of a level, then every file's second, and so on."""
    seen, ranks = Counter[object](), list[int]()
    for finding in findings:
        seen[finding.path, _level(finding)] += 1
        ranks.append(seen[finding.path, _level(finding)])
    return [findings[index] for index in sorted(range(len(findings)), key=ranks.__getitem__)]


def _level(finding: Finding) -> str:
    return _COMMANDS.get(finding.severity, "notice")


def _annotation(finding: Finding) -> str:
    path, start, end = shown(finding.path), finding.start, finding.end
    properties: dict[str, object] = {"file": path, "line": start.line, "endLine": end.line}
    if start.line == end.line:  # GitHub refuses columns on a range of lines.
        properties |= {"col": start.column, "endColumn": end.column}
    properties["title"] = f"planls ({finding.rule})"
    # The log shows the message alone, so it repeats the place.
    return _command(_level(finding), properties, f"{address(finding)}: {finding.message}")


def _command(level: str, properties: dict[str, object], message: str) -> str:
    listed = ",".join(
        f"{k}={printable(str(v).translate(_IN_PROPERTIES))}" for k, v in properties.items()
    )
    return f"::{level} {listed}::{printable(message).translate(_IN_MESSAGES)}\n"
