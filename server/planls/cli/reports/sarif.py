"""The report as SARIF 2.1.0, for code scanning."""

import os
import re
from pathlib import Path
from urllib.parse import quote

from planls import __version__
from planls.cli.console import Console, printable
from planls.cli.paths import shown
from planls.engine.batch import Report
from planls.engine.rule_docs import entry, summary_row
from planls.findings import Finding, RelatedPlace, Severity

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning"}
_LINK_SYNTAX = re.compile(r"[\\\[\]]")


def write(console: Console, report: Report) -> None:
    rules = sorted({finding.rule for finding in report.findings})
    manuals = [_rule(name, report) for name in rules]
    driver = {"name": "planls", "version": __version__, "rules": manuals}
    run = {
        "tool": {"driver": driver},
        "columnKind": "unicodeCodePoints",
        "results": [_result(finding, rules.index(finding.rule)) for finding in report.findings],
    }
    console.print_json({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _rule(name: str, report: Report) -> dict[str, object]:
    """The manual of the dialect that the rule reported in, or of all where there were several."""
    owners = {report.files.get(finding.path) for finding in report.findings if finding.rule == name}
    dialect = owners.pop() if len(owners) == 1 else None
    manual = entry(name, dialect)
    return {
        "id": name,
        "shortDescription": _message(summary_row(name, dialect)[2]),
        "help": {**_message(manual), "markdown": manual},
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
        "message": _users_message(finding.message),
        "locations": [_location(finding)],
        "relatedLocations": related,
    }


def _message(text: str) -> dict[str, str]:
    """In SARIF, a lone brace begins a placeholder."""
    return {"text": text.replace("{", "{{").replace("}", "}}")}


def _users_message(text: str) -> dict[str, str]:
    """Viewers make a link of `[text](target)`, unless its brackets are escaped."""
    plain = printable(text)
    return _message(_LINK_SYNTAX.sub(r"\\\g<0>", plain) if "](" in plain else plain)


def _location(place: Finding | RelatedPlace) -> dict[str, object]:
    path = shown(place.path)
    uri = place.path.as_uri() if Path(path).is_absolute() else quote(os.fsencode(path))
    region = {
        "startLine": place.start.line,
        "startColumn": place.start.column,
        "endLine": place.end.line,
        "endColumn": place.end.column,
    }
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}
