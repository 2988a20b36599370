"""Checking the files and folders that a user names, a few folders at a time."""

import errno
import logging
import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from planls.config import Options
from planls.engine.checking import CheckReason, check_file
from planls.engine.discovery import walk
from planls.findings import Finding
from planls.workspace import Kind, Workspace

Targets = dict[Path, CheckReason]

_SMALLEST_SHARE = 32
_LARGEST_SHARE = 256

if not os.environ.get("PLANLS_DEBUG"):  # A crash is a finding. Its traceback is for those who ask.
    logging.getLogger("planls.engine").addHandler(logging.NullHandler())


@dataclass
class Report:
    files: dict[Path, str] = field(default_factory=dict)
    """The plans that were checked, with their dialects."""
    findings: list[Finding] = field(default_factory=list)
    finished: list[Path] = field(default_factory=list)
    not_plans: list[Path] = field(default_factory=list)
    """Files that were named but are not plans."""

    def add(self, other: "Report") -> None:
        self.files |= other.files
        self.findings += other.findings
        self.finished += other.finished
        self.not_plans += other.not_plans


def find_targets(
    files: Workspace,
    paths: Iterable[str | os.PathLike[str]],
    options: Options,
    visit: Callable[[Path], None] | None = None,
) -> Targets:
    """Raises `OSError` for a path that is not there, or a folder that cannot be listed."""
    targets: Targets = {}
    for given in paths:
        path = Path(os.path.abspath(given))
        kind = files.kind(path) if os.fspath(given) else None
        if kind is None:
            os.lstat(given)  # It may be there, behind a folder that we may not enter.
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
    share: Targets = {}
    folder = None
    for path, check_reason in targets.items():
        if len(share) >= (_LARGEST_SHARE if path.parent == folder else _SMALLEST_SHARE):
            yield share
            share = {}
        share[path], folder = check_reason, path.parent
    if share:
        yield share


class Checker:
    """Checks one share after another, and keeps only what the last one read."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._files = Workspace()

    def check(self, share: Targets) -> Report:
        self._files.trim(keep=[self])
        with self._files.reading(self):
            return _check(self._files, share, self._options)


def check_targets(targets: Targets, options: Options) -> Report:
    """In this process. May raise `SettingsError`."""
    report, checker = Report(), Checker(options)
    for share in batches(targets):
        report.add(checker.check(share))
    return report


def _check(files: Workspace, targets: Targets, options: Options) -> Report:
    report = Report()
    for path, check_reason in targets.items():
        checked = check_file(files, path, options, check_reason)
        if checked is None:
            if check_reason is CheckReason.NAMED:
                report.not_plans.append(path)
        elif checked.skipped:
            report.finished.append(path)
        else:
            report.files[path] = checked.dialect.name
            report.findings += checked.findings()
    return report
