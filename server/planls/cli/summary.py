"""The last lines of a check: its counts, what it skipped and what can be fixed."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from planls.cli.paths import shown
from planls.engine.batch import Report
from planls.engine.fixing import AppliedFix
from planls.findings import Finding, FixSummary, Severity
from planls.wording import all_of, counted

_NOTHING_FROM = {
    Severity.ERROR: "no errors",
    Severity.WARNING: "no errors or warnings",
    Severity.INFO: "no errors, warnings or info",
    Severity.HINT: "no findings",
}


def skipped(report: Report) -> Iterator[str]:
    if report.not_plans:
        reason = "they are not plans" if report.not_plans[1:] else "it is not a plan"
        yield f"Skipped {all_of(map(shown, report.not_plans))}: {reason}."
    if count := len(report.finished):
        them = "them" if count > 1 else "it"
        yield f"Skipped {counted(count, 'finished plan')}; --all includes {them}."
    if count := report.old_findings:
        yield f"Left out {counted(count, 'older finding')}; a check without --since has them all."
    yield from skipped_links(report.skipped_links)


def skipped_links(links: Iterable[Path]) -> Iterator[str]:
    for link in sorted(links):
        yield f"Skipped {shown(link)}: this link leads outside the project. Name it to follow it."


def fixed(report: Report, *, preview: bool) -> Iterator[str]:
    """Every file that `--fix` changed or `--diff` would change, with its fixes."""
    if report.fixed:
        count = counted(len(set().union(*report.fixed.values())), "fix", "fixes")
        verb = "Would apply" if preview else "Applied"
        yield f"{verb} {count} to {counted(len(report.fixed), 'file')}."
    else:
        yield "No file was changed."
    for path, fixes in report.fixed.items():
        yield f"  {shown(path)}"
        yield from (f"    {line}" for line in fix_titles(fixes))
    yield from not_fixed(report)


def fix_titles(fixes: Iterable[AppliedFix]) -> Iterator[str]:
    titles = Counter(f"{fix.rule}: {fix.title}{'' if fix.safe else ' (unsafe)'}" for fix in fixes)
    for title, count in titles.items():
        yield title if count == 1 else f"{title} ({count:,} times)"


def not_fixed(report: Report) -> Iterator[str]:
    for path, reason in report.not_fixed.items():
        yield f"Skipped the fixes that change {shown(path)}: {reason}."


def totals(report: Report, lowest: Severity) -> str:
    if not report.files:
        return "No plan was checked." if report.finished or report.not_plans else "No plans found."
    plans = counted(len(report.files), "plan")
    levels = Counter(finding.severity for finding in report.findings)
    counts = [counted(levels[level], level) for level in Severity if levels[level]]
    nothing = _NOTHING_FROM[lowest]
    return f"Checked {plans}: {all_of(counts) or nothing}."


def folded(findings: list[Finding]) -> Iterator[str]:
    """A count by rule of the info and hints that the text report does not list."""
    if not findings:
        return
    lowest = "hint" if any(finding.severity is Severity.HINT for finding in findings) else "info"
    yield f"Advice, which --level {lowest} lists in full:"
    counts = Counter((finding.severity, finding.rule) for finding in findings).most_common()
    width = len(f"{counts[0][1]:,}")
    for (level, rule), count in counts:
        yield f"  {count:{width},} {level}[{rule}]"


def fixable(findings: list[Finding]) -> Iterator[str]:
    fixes = [fix for fix in map(likeliest_fix, findings) if fix and not fix.editor_only]
    safe = sum(fix.safe for fix in fixes)
    unsafe = len(fixes) - safe
    if safe and unsafe:
        yield f"--fix would mend {safe:,}, and --fix --unsafe-fixes {unsafe:,} more."
    elif fixes:
        yield f"--fix{'' if safe else ' --unsafe-fixes'} would mend {len(fixes):,}."


def likeliest_fix(finding: Finding) -> FixSummary | None:
    """The one that `--fix` applies, or else the one that `--unsafe-fixes` does."""
    return max(finding.fixes, key=lambda fix: fix.safe, default=None)
