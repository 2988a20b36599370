"""The report as GitHub Actions annotations."""

from planls.cli.console import Console, printable
from planls.cli.paths import address, shown
from planls.engine.batch import Report
from planls.findings import Finding, Severity

_COMMANDS = {Severity.ERROR: "error", Severity.WARNING: "warning"}
_IN_MESSAGES = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTIES = _IN_MESSAGES | str.maketrans({":": "%3A", ",": "%2C"})


def write(console: Console, report: Report) -> None:
    console.write("".join(map(_annotation, report.findings)))


def _annotation(finding: Finding) -> str:
    path, start, end = shown(finding.path), finding.start, finding.end
    properties: dict[str, object] = {"file": path, "line": start.line, "endLine": end.line}
    if start.line == end.line:  # GitHub refuses columns on a range of lines.
        properties |= {"col": start.column, "endColumn": end.column}
    properties["title"] = f"planls ({finding.rule})"
    listed = ",".join(
        f"{k}={printable(str(v).translate(_IN_PROPERTIES))}" for k, v in properties.items()
    )
    # The log shows the message alone, so it repeats the place.
    message = printable(f"{address(finding)}: {finding.message}")
    command = _COMMANDS.get(finding.severity, "notice")
    return f"::{command} {listed}::{message.translate(_IN_MESSAGES)}\n"
