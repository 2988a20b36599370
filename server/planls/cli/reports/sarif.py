"""The report as SARIF 2.1.0, for code scanning."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from planls import __version__
from planls.cli import summary
from planls.cli.console import Console, printable
from planls.cli.paths import shown
from planls.engine.batch import Report
from planls.engine.rule_docs import entry, summary_row
from planls.findings import Finding, RelatedPlace, Severity
from planls.wording import clip

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning"}
_LONGEST_DESCRIPTION = 1000  # GitHub allows 1,024 characters.
_MOST_LINKS = 10
_LINK_SYNTAX = re.compile(r"[\\\[\]]")


def write(console: Console, report: Report) -> None:
    rules = sorted({finding.rule for finding in report.findings})
    manuals = [_rule(name, report) for name in rules]
    driver = {"name": "planls", "version": __version__, "rules": manuals}
    run: dict[str, object] = {
        "tool": {"driver": driver},
        "columnKind": "unicodeCodePoints",
        "results": [_result(finding, rules.index(finding.rule)) for finding in report.findings],
    }
    if notes := list(_notifications(report)):
        run["invocations"] = [{"executionSuccessful": True, "toolExecutionNotifications": notes}]
    console.print_json({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _notifications(report: Report) -> Iterator[dict[str, object]]:
    for path, fixes in report.fixed.items():
        text = f"Fixed {shown(path)}: {'; '.join(summary.fix_titles(fixes))}"
        place = {"physicalLocation": {"artifactLocation": {"uri": _uri(path)}}}
        yield {"level": "note", "message": _users_message(text), "locations": [place]}
    for text in (*summary.not_fixed(report), *summary.skipped_links(report.skipped_links)):
        yield {"level": "warning", "message": _users_message(text)}


def _rule(name: str, report: Report) -> dict[str, object]:
    """The rule's manual: for the one dialect that it reported in, or else for all of them."""
    owners = {report.files.get(finding.path) for finding in report.findings if finding.rule == name}
    dialect = owners.pop() if len(owners) == 1 else None
    manual = entry(name, dialect)
    # The manual starts with a heading and the level. Its examples start at "Wrong:".
    prose = re.split(r"\n(?:Wrong\b|```|\*\*)", manual.split("\n\n", 2)[2])[0]
    return {
        "id": name,
        "shortDescription": _message(summary_row(name, dialect)[2]),
        "fullDescription": _message(clip(prose, _LONGEST_DESCRIPTION)),
        "help": {**_message(manual), "markdown": _message(manual)["text"]},
    }


def _result(finding: Finding, rule_index: int) -> dict[str, object]:
    related = [
        {"id": number, "message": _users_message(place.message), **_location(place)}
        for number, place in enumerate(finding.related)
    ]
    return {
        "ruleId": finding.rule,
        "ruleIndex": rule_index,
        "level": _LEVELS.get(finding.severity, "note"),
        "message": _linked_message(finding),
        "locations": [_location(finding)],
        "relatedLocations": related,
    }


def _linked_message(finding: Finding) -> dict[str, str]:
    """GitHub links to a related location only if the message cites its id."""
    links = [
        f"[{_without_links(f'{shown(place.path)}:{place.start.line}')}]({number})"
        for number, place in enumerate(finding.related[:_MOST_LINKS])
    ]
    if not links:
        return _users_message(finding.message)
    return _message(f"{_without_links(finding.message)} See {', '.join(links)}.")


def _message(text: str) -> dict[str, str]:
    """In SARIF, a lone brace begins a placeholder."""
    return {"text": text.replace("{", "{{").replace("}", "}}")}


def _users_message(text: str) -> dict[str, str]:
    return _message(_without_links(text) if "](" in text else printable(text))


def _without_links(text: str) -> str:
    """Viewers make a link of `[text](target)`, unless its brackets are escaped."""
    return _LINK_SYNTAX.sub(r"\\\g<0>", printable(text))


def _uri(path: Path) -> str:
    relative = shown(path)
    return path.as_uri() if Path(relative).is_absolute() else quote(os.fsencode(relative))


def _location(place: Finding | RelatedPlace) -> dict[str, object]:
    region = {
        "startLine": place.start.line,
        "startColumn": place.start.column,
        "endLine": place.end.line,
        "endColumn": place.end.column,
    }
    return {"physicalLocation": {"artifactLocation": {"uri": _uri(place.path)}, "region": region}}
