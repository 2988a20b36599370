"""`--fix` and `--diff`: deciding which files may change, and writing them."""

import argparse
from collections.abc import Container, Hashable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from planls.cli.console import Console, Progress, complain
from planls.cli.patch import print_patch
from planls.cli.paths import shown
from planls.config import Options
from planls.engine.batch import Report, Targets
from planls.engine.changes import Rewrite
from planls.engine.checking import Narrow
from planls.engine.fixing import Fixed
from planls.engine.parallel_fixing import Fixer, fix_on_all_cores
from planls.engine.settings import settings_for
from planls.findings import RenameFile
from planls.graph import reachable
from planls.workspace import Workspace, git
from planls.workspace.links import LinkPolicy, real_path
from planls.workspace.writing import FileWrite, WriteError, require_writable, write_files


def save(rewrites: Sequence[Rewrite], renames: Sequence[RenameFile] = ()) -> None:
    """Write all of these changes or, raising `WriteError`, none of them."""
    writes = [FileWrite(new.path, new.raw, old.raw if old else None) for old, new in rewrites]
    write_files(writes, renames)


def outside_project(links: LinkPolicy, path: Path) -> str | None:
    """Why `path` must not be written, if a link that nobody named takes it outside the project."""
    link = links.outside_link(path, writing=True)
    return f"{shown(link)} leads outside the project, and was not named" if link else None


def fix(
    console: Console,
    targets: Targets,
    options: Options,
    links: LinkPolicy,
    arguments: argparse.Namespace,
    narrow: Narrow | None,
    progress: Progress,
) -> tuple[Report, list[Path], bool]:
    """Returns a report of the changed files, the files created, and whether nothing failed."""
    report, failed, crashes = Report(fixing=True), dict[Path, str](), dict[Path, str]()
    created = list[Path]()
    staged = git.staged_files(git.top_folder(Path.cwd())) if arguments.only_fix_staged else None
    refusal = _Refusal(targets, options, Workspace(links), failed, staged)
    fixer = Fixer(options, links, arguments.unsafe_fixes, refusal, narrow)
    while True:
        fixed = fix_on_all_cores(
            targets, fixer, lambda done: progress.show(f"Fixing: {done:,}/{len(targets):,}")
        )
        progress.close()
        report.not_fixed |= fixed.refused
        crashes |= fixed.crashes
        failures = len(failed)
        for group in _groups(fixed):
            if arguments.diff:
                print_patch(console, group)
            elif errors := _try_to_save(group):
                failed |= errors
                continue
            else:
                created += (after.path for before, after in group if before is None)
            for _, after in group:
                report.fixed.setdefault(after.path, []).extend(fixed.fixes[after.path])
        # After a failure, work the fixes out again without the files that cannot be written.
        if len(failed) == failures:
            break
    for message in dict.fromkeys(failed.values()):
        complain(message)
    for path, rule in crashes.items():
        complain(f"{shown(path)}: the fix for {rule} failed. This is a bug in planls.")
    return report, created, not (failed or crashes)


@dataclass(frozen=True)
class _Refusal:
    """Gives the reason why a file must not be changed. It is a class so that it can be pickled."""

    targets: Targets
    options: Options
    files: Workspace
    failed: Container[Path]
    staged: Container[Path] | None

    def __call__(self, path: Path) -> str | None:
        if path in self.failed:
            return "it could not be written"
        if self.staged is not None and real_path(path) not in self.staged:
            return "it is not staged"
        if (
            path not in self.targets
            and path.exists()
            and settings_for(self.files, path, self.options).excludes(path)
        ):
            return "the settings exclude it"
        return outside_project(self.files.links, path)


def _groups(fixed: Fixed) -> Iterator[list[Rewrite]]:
    """The files that are written together: those that share a fix or a folder.

    One fix can lead to another in a sibling, so the second must not be written without the first.
    """
    # A link can give one file two names.
    distinct = {real_path(rewrite.after.path): rewrite for rewrite in fixed.rewrites}
    rewrites = {rewrite.after.path: rewrite for rewrite in distinct.values()}
    joined: dict[Hashable, list[Hashable]] = {}
    for path in rewrites:
        for shared in (path.parent, *fixed.fixes[path]):
            joined.setdefault(shared, []).append(path)
            joined.setdefault(path, []).append(shared)
    while rewrites:
        start: Hashable = next(iter(rewrites))
        members = reachable([start], joined.__getitem__)
        paths = sorted(each for each in members if isinstance(each, Path) and each in rewrites)
        yield [rewrites.pop(path) for path in paths]


def _try_to_save(group: list[Rewrite]) -> dict[Path, str]:
    """Returns the error for each file that was in the way. If there is one, nothing was written."""
    errors = {}
    for _, after in group:
        try:
            require_writable(after.path)
        except WriteError as error:
            errors[after.path] = str(error)
    if not errors:
        try:
            save(group)
        except WriteError as error:
            errors[error.path or group[0].after.path] = str(error)
    return errors
