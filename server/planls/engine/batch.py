"""Checking the files and folders that a user names."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from planls.config import Options
from planls.engine.checking import Attention, check_file
from planls.engine.discovery import candidates
from planls.findings import Finding
from planls.workspace import Kind, Workspace

Targets = dict[Path, Attention]


@dataclass
class Report:
    files: dict[Path, str] = field(default_factory=dict)
    """The plans that were checked, with their dialects."""
    findings: list[Finding] = field(default_factory=list)
    finished: list[Path] = field(default_factory=list)
    not_plans: list[Path] = field(default_factory=list)
    """Files that were named but are not plans."""


def find_targets(
    files: Workspace, paths: Iterable[str | os.PathLike[str]], options: Options
) -> Targets:
    """Raises `FileNotFoundError` for a path that is not there."""
    targets: Targets = {}
    for given in paths:
        path = Path(os.path.abspath(given))
        kind = files.kind(path)
        if kind is None:
            raise FileNotFoundError(f"{os.fspath(given)}: no such file or folder")
        if kind is Kind.FILE:
            targets[path] = Attention.NAMED
        else:
            for found in candidates(files, path, options):
                targets.setdefault(found, Attention.FOUND)
    return targets


def check_targets(files: Workspace, targets: Targets, options: Options) -> Report:
    report = Report()
    for path, attention in targets.items():
        checked = check_file(files, path, options, attention)
        if checked is None:
            if attention is Attention.NAMED:
                report.not_plans.append(path)
        elif checked.skipped:
            report.finished.append(path)
        else:
            report.files[path] = checked.dialect.name
            report.findings += checked.findings()
    return report
