"""`planls check`: find the plans, fix them if asked, check them and report."""

import argparse
import os
import sys
from contextlib import closing
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from planls.cli import summary
from planls.cli.console import Console, Progress, Style, UsageError
from planls.cli.targets import targets_of
from planls.config import Options
from planls.engine.batch import Checker, Report, Targets
from planls.engine.checking import CheckReason, Narrow
from planls.engine.rule_registry import internal_error
from planls.engine.settings import require_rules
from planls.engine.workers import check_on_all_cores
from planls.findings import Finding, Severity
from planls.workspace import Workspace
from planls.workspace.links import LinkPolicy


def check(arguments: argparse.Namespace) -> int:
    if arguments.diff and arguments.format != "text":
        raise UsageError(
            f"--diff prints a patch, so it cannot go with --format {arguments.format}."
        )
    options = Options(
        all=arguments.all,
        strict=arguments.strict,
        dialect=arguments.dialect,
        select=require_rules(arguments.select),
        ignore=require_rules(arguments.ignore),
        roots=(Path.cwd(),),
    )
    for_programs = arguments.diff or arguments.format != "text"
    console = Console(sys.stdout, for_programs=for_programs)
    with closing(Progress()) as progress:
        targets, report, went_well = _run(console, options, arguments, progress)
    notes = list(summary.fixed(report, preview=arguments.diff)) if report.fixing else []
    crashed = any(finding.rule == internal_error.name for finding in report.findings)
    level = Severity(arguments.level or Severity.HINT)
    report.findings = [finding for finding in report.findings if finding.severity.reaches(level)]
    if not arguments.diff:
        folds = arguments.format == "text" and not arguments.level
        listed, folded = _fold(report.findings, targets) if folds else (report.findings, [])
        writer = import_module(f"planls.cli.reports.{arguments.format}")
        writer.write(console, replace(report, findings=listed))
        notes += [*summary.folded(folded), *summary.fixable(report.findings)]
    if arguments.format != "json":  # The JSON report already holds all of this.
        _print_summary(Console(sys.stderr) if for_programs else console, report, level, notes)
    if crashed or not went_well:
        return 2
    return int(_has_errors(report) and not arguments.exit_zero)


def _run(
    console: Console, options: Options, arguments: argparse.Namespace, progress: Progress
) -> tuple[Targets, Report, bool]:
    """Fix if asked to, then check. The flag is False if a fix could not be applied."""
    files = Workspace()
    targets, links = targets_of(files, arguments.paths, options, progress), files.links
    report, went_well = Report(), True
    if arguments.fix or arguments.diff:
        from planls.cli.fixes import fix

        narrow = _since(arguments, targets, options, links)
        report, created, went_well = fix(
            console, targets, options, links, arguments, narrow, progress
        )
        targets |= dict.fromkeys(created, CheckReason.FOUND)
    report.skipped_links |= files.skipped_links

    def advance(done: int) -> None:
        progress.show(f"Checking: {done:,}/{len(targets):,}")

    # git is asked again, because the fixes have changed what differs from the commit.
    checker = Checker(options, links, _since(arguments, targets, options, links))
    report.add(check_on_all_cores(targets, checker, advance))
    return targets, report, went_well


def _since(
    arguments: argparse.Namespace, targets: Targets, options: Options, links: LinkPolicy
) -> Narrow | None:
    if arguments.since is None:
        return None
    from planls.engine.baseline import Baseline

    named = (Path(os.path.abspath(path)) for path in arguments.paths)
    return Baseline(arguments.since, named, targets, options, links).narrow


def _fold(findings: list[Finding], targets: Targets) -> tuple[list[Finding], list[Finding]]:
    """The findings to list, and the info and hints that are only counted."""
    listed, folded = list[Finding](), list[Finding]()
    for finding in findings:
        named = targets[finding.path] is CheckReason.NAMED
        (folded if finding.severity.is_advice and not named else listed).append(finding)
    return listed, folded


def _print_summary(console: Console, report: Report, level: Severity, notes: list[str]) -> None:
    clean = bool(report.files) and not report.findings
    style = Style.RED if _has_errors(report) else Style.GREEN if clean else Style.BOLD
    console.print(console.paint(summary.totals(report, level), style))
    console.print(*map(console.paint, [*notes, *summary.skipped(report)]))


def _has_errors(report: Report) -> bool:
    return any(finding.severity is Severity.ERROR for finding in report.findings)
