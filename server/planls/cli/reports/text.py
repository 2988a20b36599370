"""The report as text, with each finding's source line."""

from collections.abc import Iterator

from planls.cli.console import Console, Style
from planls.cli.paths import address
from planls.cli.snippet import snippet
from planls.cli.summary import likeliest_fix
from planls.engine.batch import Report
from planls.findings import Finding, RelatedPlace, Severity
from planls.wording import counted

_STYLES = {
    Severity.ERROR: Style.RED,
    Severity.WARNING: Style.YELLOW,
    Severity.INFO: Style.CYAN,
    Severity.HINT: Style.GREEN,
}
_MOST_RELATED = 3
_NARROWEST = 24


def write(console: Console, report: Report) -> None:
    for finding in report.findings:
        console.print(*_finding(console, finding), "")


def _finding(console: Console, finding: Finding) -> Iterator[str]:
    paint, style = console.paint, _STYLES[finding.severity]
    related = finding.related[:_MOST_RELATED]
    places: list[Finding | RelatedPlace] = [finding, *related]
    margin = " " * len(str(max(place.start.line for place in places)))
    label = paint(f"{finding.severity}[{finding.rule}]", style)
    yield f"{label}: {paint(finding.message, Style.BOLD)}"
    yield f"{margin}{paint('-->', Style.BLUE)} {paint(address(finding))}"
    yield from _quote(console, finding, margin, "^", style)
    for place in related:
        yield f"{margin}{paint('-->', Style.DIM)} {paint(f'{address(place)}: {place.message}')}"
        yield from _quote(console, place, margin, "-", Style.BLUE)
    note = f"{margin} {paint('=', Style.BLUE)}"
    if more := len(finding.related) - len(related):
        yield f"{note} and {counted(more, 'more place')}"
    if fix := likeliest_fix(finding):
        kind = "fix in an editor" if fix.editor_only else "fix" if fix.safe else "unsafe fix"
        yield f"{note} {paint(kind, Style.CYAN)}: {paint(fix.title)}"


def _quote(
    console: Console, place: Finding | RelatedPlace, margin: str, mark: str, style: Style
) -> Iterator[str]:
    line, start = place.source_line, place.start.column - 1
    if not line:
        return
    end = place.end.column - 1 if place.end.line == place.start.line else len(line)
    room = max(console.width - len(margin) - len(" | "), _NARROWEST)
    text, indent, length = snippet(console, line, start, end, room)
    bar = console.paint("|", Style.BLUE)
    number = console.paint(str(place.start.line).rjust(len(margin)), Style.BLUE)
    if mark == "^":
        yield f"{margin} {bar}"
    yield f"{number} {bar} {console.paint(text.rstrip())}"
    yield f"{margin} {bar} {' ' * indent}{console.paint(mark * length, style)}"
