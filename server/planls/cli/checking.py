"""`planls check`: find the plans, fix them if asked, check them and report."""

import argparse
import sys
from contextlib import closing
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from planls.cli import summary
from planls.cli.console import Console, Progress, Style, UsageError, complain
from planls.cli.paths import shown
from planls.cli.targets import targets_of
from planls.config import Options
from planls.engine.batch import Report, Targets
from planls.engine.checking import CheckReason
from planls.engine.rule_registry import internal_error
from planls.engine.settings import require_rules
from planls.engine.workers import check_on_all_cores
from planls.findings import Finding, Severity
from planls.wording import counted
from planls.workspace import Workspace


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
    notes, went_well = list[str](), True
    with closing(Progress()) as progress:
        targets = targets_of(arguments.paths, options, progress)
        if arguments.fix or arguments.diff:
            note, went_well = _fix(console, targets, options, arguments, progress)
            notes.append(note)
        report = check_on_all_cores(
            targets, options, lambda done: progress.show(f"Checking: {done:,}/{len(targets):,}")
        )
    crashed = any(finding.rule == internal_error.name for finding in report.findings)
    level = Severity(arguments.level or Severity.HINT)
    report.findings = [finding for finding in report.findings if finding.severity.reaches(level)]
    if not arguments.diff:
        folds = arguments.format == "text" and not arguments.level
        listed, folded = _fold(report.findings, targets) if folds else (report.findings, [])
        writer = import_module(f"planls.cli.reports.{arguments.format}")
        writer.write(console, replace(report, findings=listed))
        notes += [*summary.folded(folded), *summary.fixable(report.findings)]
    if arguments.format != "json":  # JSON says it all itself.
        _close(Console(sys.stderr) if for_programs else console, report, level, notes)
    if crashed or not went_well:
        return 2
    return int(_has_errors(report) and not arguments.exit_zero)


def _fix(
    console: Console,
    targets: Targets,
    options: Options,
    arguments: argparse.Namespace,
    progress: Progress,
) -> tuple[str, bool]:
    """What was done, and whether that was all that should have been."""
    from planls.cli import fixes
    from planls.engine.fixing import fix_files

    fixed = fix_files(
        Workspace(),
        targets.items(),
        options,
        unsafe=arguments.unsafe_fixes,
        advance=lambda done: progress.show(f"Fixing: {done:,}/{len(targets):,}"),
    )
    progress.close()
    for path, rule in fixed.crashes.items():
        complain(f"{shown(path)}: the fix for {rule} failed. This is a bug in planls.")
    done = rewrites = fixes.distinct(fixed.rewrites)
    if arguments.diff:
        for rewrite in rewrites:
            console.print(*fixes.diff(console, rewrite))
    else:
        done = [rewrite for rewrite in rewrites if fixes.save(rewrite)]
    count = counted(sum(fixed.counts[rewrite.after.path] for rewrite in done), "fix", "fixes")
    note = (
        f"{'Would apply' if arguments.diff else 'Applied'} {count} to {counted(len(done), 'file')}."
    )
    return note if done else "No file was changed.", done == rewrites and not fixed.crashes


def _fold(findings: list[Finding], targets: Targets) -> tuple[list[Finding], list[Finding]]:
    """The findings to list, and the info and hints that are only counted."""
    listed, folded = list[Finding](), list[Finding]()
    for finding in findings:
        named = targets[finding.path] is CheckReason.NAMED
        (folded if finding.severity.is_advice and not named else listed).append(finding)
    return listed, folded


def _close(console: Console, report: Report, level: Severity, notes: list[str]) -> None:
    clean = bool(report.files) and not report.findings
    style = Style.RED if _has_errors(report) else Style.GREEN if clean else Style.BOLD
    console.print(console.paint(summary.verdict(report, level), style))
    console.print(*map(console.paint, [*notes, *summary.skipped(report)]))


def _has_errors(report: Report) -> bool:
    return any(finding.severity is Severity.ERROR for finding in report.findings)
