"""Runs `planls refactor`: asks the plan's dialect for the change, then writes or prints it."""

import argparse
import sys
from pathlib import Path
from typing import Any

from planls import dialects
from planls.cli.console import Console, UsageError
from planls.cli.fixes import outside_project, save
from planls.cli.patch import print_patch
from planls.cli.paths import shown
from planls.config import Options
from planls.dialects.base.protocol import Plan
from planls.dialects.base.refactorings import RefactoringError, Refactorings
from planls.dialects.base.symbols import RenameError
from planls.engine.changes import ChangeSet, gather
from planls.engine.checking import dialect_of, plan_at
from planls.findings import Fix
from planls.limits import InputTooLargeError
from planls.workspace import Kind, Unreadable, Workspace
from planls.workspace.disk import absolute_path
from planls.workspace.writing import WriteError


def refactor(arguments: argparse.Namespace) -> int:
    files, path = Workspace(), absolute_path(arguments.file)
    files.allow(path)
    try:
        fix = _fix_for(arguments, *_open(files, path))
        changes = _checked_changes(fix, path, files)
        if arguments.diff:
            print_patch(Console(sys.stdout, for_programs=True), changes.rewrites(), changes.renamed)
        else:
            save(changes.rewrites(), changes.renamed)
            _report(Console(sys.stdout), fix, changes)
    except (RefactoringError, RenameError, InputTooLargeError, WriteError) as error:
        raise UsageError(str(error)) from error
    return 0


def _open(files: Workspace, path: Path) -> tuple[Refactorings[Any], Plan[Any]]:
    if (kind := files.kind(path)) is not Kind.FILE:
        raise UsageError(f"{shown(path)}: {'not a file' if kind else 'No such file or directory'}")
    if isinstance(source := files.read(path), Unreadable):
        raise UsageError(f"{shown(path)}: {source.reason}")
    options = Options(roots=(Path.cwd(),))
    name = dialect_of(files, path, options, named=True)
    plan = plan_at(files, path, dialects.load(name), options) if name else None
    if name is None or plan is None:
        raise UsageError(f"{shown(path)} is not a plan.")
    refactorings = dialects.load(name).refactorings
    if refactorings is None:
        raise UsageError(f"{shown(path)} is in the {name} format, which has no refactorings.")
    return refactorings, plan


def _fix_for(
    arguments: argparse.Namespace, refactorings: Refactorings[Any], plan: Plan[Any]
) -> Fix:
    if arguments.refactoring == "split":
        return refactorings.split(plan, arguments.at)
    if arguments.refactoring == "supersede":
        return refactorings.supersede(plan, arguments.by)
    return refactorings.rename(plan, arguments.id)


def _checked_changes(fix: Fix, path: Path, files: Workspace) -> ChangeSet:
    """Refuses a change that would write through a link to outside the project."""
    wanted = fix.changes()
    changes = gather(wanted, path, files)
    for each in (*changes.paths, *(change.path for change in wanted if change.path)):
        if reason := outside_project(files.links, each):
            raise UsageError(f"{reason}. Nothing was changed.")
    return changes


def _report(console: Console, fix: Fix, changes: ChangeSet) -> None:
    renamed = dict(changes.renamed)
    lines = [f"created {shown(new.path)}" for new in changes.created]
    lines += [f"renamed {shown(old)} to {new.name}" for old, new in renamed.items()]
    edited = sorted(source.path for source in changes.edits if source.path not in renamed)
    lines += [f"changed {shown(path)}" for path in edited]
    heading = f"{fix.title}:" if lines else "Nothing needs to change."
    console.print(*map(console.paint, [heading, *(f"  {line}" for line in lines)]))
