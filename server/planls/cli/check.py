"""`planls check`."""

import argparse
import json
from dataclasses import asdict
from pathlib import Path

from planls import dialects
from planls.cli.paths import shown
from planls.config import Options
from planls.engine.batch import check_targets, find_targets
from planls.engine.fixing import fix_files
from planls.findings import Finding, RelatedPlace, Severity
from planls.workspace import Workspace


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", default=["."])
    parser.add_argument("--format", choices=["text", "json"], default="text")
    parser.add_argument("--dialect", choices=dialects.NAMES)
    for flag in ("--all", "--strict", "--fix", "--unsafe-fixes"):
        parser.add_argument(flag, action="store_true")


def run(arguments: argparse.Namespace) -> int:
    options = Options(
        all=arguments.all, strict=arguments.strict, dialect=arguments.dialect, roots=(Path.cwd(),)
    )
    files = Workspace()
    targets = find_targets(files, arguments.paths, options)
    if arguments.fix:
        from planls.workspace.writing import locked, replace_text

        fixed = fix_files(files, targets.items(), options, unsafe=arguments.unsafe_fixes)
        for before, after in fixed.rewrites:
            after.path.parent.mkdir(parents=True, exist_ok=True)
            with locked(after.path):
                replace_text(after.path, after.raw, before.raw if before else None)
    report = check_targets(files, targets, options)
    if arguments.format == "json":
        listed = [{"path": shown(path), "dialect": name} for path, name in report.files.items()]
        print(json.dumps({"files": listed, "findings": [_json(f) for f in report.findings]}))
    else:
        for f in report.findings:
            print(f"{shown(f.path)}:{f.start.line}: {f.severity} {f.rule}: {f.message}")
    return int(any(finding.severity is Severity.ERROR for finding in report.findings))


def _place(place: Finding | RelatedPlace) -> dict[str, object]:
    ends = {"start": place.start._asdict(), "end": place.end._asdict()}
    return {"path": shown(place.path), "message": place.message, **ends}


def _json(finding: Finding) -> dict[str, object]:
    return _place(finding) | {
        "rule": finding.rule,
        "severity": finding.severity,
        "related": [_place(place) for place in finding.related],
        "fixes": [asdict(fix) for fix in finding.fixes],
    }
