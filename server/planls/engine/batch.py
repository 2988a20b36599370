"""Checking the files and folders that a user names, a few folders at a time."""

import errno
import logging
import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from planls.config import Options
from planls.engine.checking import CheckReason, Narrow, check_file
from planls.engine.discovery import walk
from planls.engine.fixing import AppliedFix
from planls.findings import Finding
from planls.workspace import Kind, Workspace
from planls.workspace.disk import absolute_path
from planls.workspace.links import LinkPolicy

Targets = dict[Path, CheckReason]

_SMALLEST_BATCH = 32
_LARGEST_BATCH = 256

if not os.environ.get("PLANLS_DEBUG"):  # A crash is reported as a finding, without a traceback.
    logging.getLogger("planls.engine").addHandler(logging.NullHandler())


@dataclass
class Report:
    files: dict[Path, str] = field(default_factory=dict)
    """The plans that were checked, with their dialects."""
    findings: list[Finding] = field(default_factory=list)
    finished: list[Path] = field(default_factory=list)
    not_plans: list[Path] = field(default_factory=list)
    """Files that were named but are not plans."""
    skipped_links: set[Path] = field(default_factory=set)
    """The links that were not followed because they lead outside the project."""
    fixing: bool = False
    """The run had `--fix` or `--diff`."""
    fixed: dict[Path, list[AppliedFix]] = field(default_factory=dict)
    """The files that `--fix` changed, with their fixes."""
    not_fixed: dict[Path, str] = field(default_factory=dict)
    """The files that a fix needed to change and could not, with the reason."""
    old_findings: int = 0
    """How many findings `--since` left out."""

    def add(self, other: "Report") -> None:
        self.files |= other.files
        self.findings += other.findings
        self.finished += other.finished
        self.not_plans += other.not_plans
        self.skipped_links |= other.skipped_links
        self.old_findings += other.old_findings


def find_targets(
    files: Workspace,
    paths: Iterable[str | os.PathLike[str]],
    options: Options,
    visit: Callable[[Path], None] | None = None,
) -> Targets:
    """Raises `OSError` for a path that is not there, or a folder that cannot be listed."""
    targets: Targets = {}
    named = {absolute_path(given) if os.fspath(given) else Path(): given for given in paths}
    files.allow(*named)
    for path, given in named.items():
        kind = files.kind(path) if os.fspath(given) else None
        if kind is None:
            os.lstat(given)  # Raises the real cause, such as a folder that we may not enter.
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), os.fspath(given))
        if kind is Kind.FILE:
            targets[path] = CheckReason.NAMED
            continue
        os.scandir(given).close()
        for found in walk(files, path, options, visit):
            targets |= {each: CheckReason.FOUND for each in found if each not in targets}
    return targets


def batches(targets: Targets) -> Iterator[Targets]:
    """The targets in order, cut between folders where possible, since siblings read each other."""
    batch: Targets = {}
    folder = None
    for path, check_reason in targets.items():
        if len(batch) >= (_LARGEST_BATCH if path.parent == folder else _SMALLEST_BATCH):
            yield batch
            batch = {}
        batch[path], folder = check_reason, path.parent
    if batch:
        yield batch


class Checker:
    """Checks one batch after another, and keeps only what the last one read."""

    def __init__(self, options: Options, links: LinkPolicy, narrow: Narrow | None = None) -> None:
        self._options, self._narrow = options, narrow
        self._files = Workspace(links)

    def check(self, batch: Targets) -> Report:
        report = Report()
        self._files.trim(keep=[self])
        with self._files.reading(self):
            for path, check_reason in batch.items():
                self._check_file(path, check_reason, report)
        report.skipped_links = set(self._files.skipped_links)
        return report

    def _check_file(self, path: Path, check_reason: CheckReason, report: Report) -> None:
        checked = check_file(self._files, path, self._options, check_reason)
        if checked is None:
            if check_reason is CheckReason.NAMED:
                report.not_plans.append(path)
        elif checked.skipped:
            report.finished.append(path)
        else:
            kept = self._narrow(checked) if self._narrow else checked
            report.files[path] = checked.dialect.name
            report.findings += kept.findings()
            report.old_findings += max(len(checked.diagnostics) - len(kept.diagnostics), 0)


def check_targets(targets: Targets, options: Options, links: LinkPolicy) -> Report:
    """Check the targets in this process. May raise `SettingsError`."""
    report, checker = Report(), Checker(options, links)
    for batch in batches(targets):
        report.add(checker.check(batch))
    return report
