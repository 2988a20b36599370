"""The report as JSON."""

from dataclasses import asdict

from planls.cli.console import Console
from planls.cli.paths import shown
from planls.engine.batch import Report
from planls.findings import Finding, RelatedPlace


def write(console: Console, report: Report) -> None:
    skipped = {
        "finished": report.finished,
        "not-a-plan": report.not_plans,
        "outside-link": sorted(report.skipped_links),
    }
    console.print_json(
        {
            "files": [
                {"path": shown(path), "dialect": name} for path, name in report.files.items()
            ],
            "findings": [_finding(finding) for finding in report.findings],
            "skipped": [
                {"path": shown(path), "reason": reason}
                for reason, paths in skipped.items()
                for path in paths
            ],
            **(_fixes(report) if report.fixing else {}),
        }
    )


def _fixes(report: Report) -> dict[str, object]:
    return {
        "fixed": [
            {"path": shown(path), "fixes": [asdict(fix) for fix in fixes]}
            for path, fixes in report.fixed.items()
        ],
        "not_fixed": [
            {"path": shown(path), "reason": reason} for path, reason in report.not_fixed.items()
        ],
    }


def _finding(finding: Finding) -> dict[str, object]:
    return {
        "path": shown(finding.path),
        "rule": finding.rule,
        "severity": finding.severity,
        **_place(finding),
        "related": [{"path": shown(place.path), **_place(place)} for place in finding.related],
        "fixes": [asdict(fix) for fix in finding.fixes],
    }


def _place(place: Finding | RelatedPlace) -> dict[str, object]:
    return {"message": place.message, "start": place.start._asdict(), "end": place.end._asdict()}
