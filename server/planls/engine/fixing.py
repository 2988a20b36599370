"""Applying fixes in memory, round after round, until none is left."""

import logging
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from planls.config import Options
from planls.engine.changes import ChangeSet, Rewrite, gather
from planls.engine.checking import Checked, CheckReason, Narrow, check_file
from planls.findings import Fix
from planls.text import Source
from planls.workspace import Workspace

log = logging.getLogger(__name__)

_MAX_ROUNDS = 100
_CHECKS_BETWEEN_TRIMS = 256


@dataclass(frozen=True, eq=False)
class AppliedFix:
    """One use of a fix. The files that it changed share the same object."""

    rule: str
    title: str
    safe: bool


@dataclass
class Fixed:
    rewrites: list[Rewrite] = field(default_factory=list)
    fixes: dict[Path, list[AppliedFix]] = field(default_factory=dict)
    """The fixes that changed each file."""
    refused: dict[Path, str] = field(default_factory=dict)
    """The files that a fix needed and was not allowed to change, with the reason."""
    crashes: dict[Path, str] = field(default_factory=dict)
    """The rule whose fix failed, by plan. The other fixes were still applied."""

    @property
    def applied(self) -> int:
        return len(set().union(*self.fixes.values()))

    def add(self, other: "Fixed") -> None:
        """Add the fixes of other files."""
        self.rewrites += other.rewrites
        self.fixes |= other.fixes
        self.refused |= other.refused
        self.crashes |= other.crashes


Refusal = Callable[[Path], str | None]
"""Gives the reason why a file must not be changed, or None if it may be."""


def fix_files(
    files: Workspace,
    targets: Iterable[tuple[Path, CheckReason]],
    options: Options,
    *,
    unsafe: bool,
    refusal: Refusal = lambda path: None,
    narrow: Narrow | None = None,
) -> Fixed:
    """Leaves the fixed text in `files`, as buffers. Nothing is written.

    `narrow` may drop the findings that should not be fixed.
    """
    fixed, originals, known = Fixed(), dict[Path, Source | None](), dict[Path, str]()
    everything = dict(targets)
    pending = list(everything.items())
    for _ in range(_MAX_ROUNDS):
        created = list[Path]()
        # One file at a time, so that each fix sees the results of the earlier ones.
        for done, (path, check_reason) in enumerate(pending, 1):
            batch = ChangeSet()
            with files.reading(path):
                if checked := check_file(files, path, options, check_reason, known.get(path)):
                    known[path] = checked.dialect.name
                    wanted = narrow(checked) if narrow else checked
                    batch = _compatible_fixes(wanted, files, unsafe, refusal, fixed)
            for before, after in batch.rewrites():
                originals.setdefault(after.path, before)
                files.set_buffer(after)
            created += (new.path for new in batch.created)
            if done % _CHECKS_BETWEEN_TRIMS == 0:
                files.trim(keep=[path])
        everything |= dict.fromkeys(created, CheckReason.FOUND)  # A new plan may need fixes too.
        stale = files.take_stale().union(created)
        pending = [target for target in everything.items() if target[0] in stale]
        if not pending:
            break
    results = ((before, files.source(path)) for path, before in originals.items())
    fixed.rewrites = [Rewrite(old, new) for old, new in results if new and new != old]
    return fixed


def _compatible_fixes(
    checked: Checked, files: Workspace, unsafe: bool, refusal: Refusal, fixed: Fixed
) -> ChangeSet:
    """The first allowed fix of each finding, except those that touch an earlier one."""
    batch, home = ChangeSet(), checked.source.path
    places = ((d, part) for d in checked.diagnostics for part in d.problem.parts or [d.problem])
    for diagnostic, problem in places:
        fix = next((fix for fix in problem.fixes if fix.safe or unsafe), None)
        if fix is None:
            continue
        try:
            changes = _changes_of(fix, home, files)
        except Exception:
            log.exception("A fix for %s failed on %s", diagnostic.rule, home)
            fixed.crashes[home] = diagnostic.rule
            continue
        # Two fixes that each reorder plans are correct alone, but can make a cycle together.
        edits_others = any(path != home for path in changes.paths)
        if not _fits(changes, batch, files) or (edits_others and batch.edits):
            continue
        if refused := {path: reason for path in changes.paths if (reason := refusal(path))}:
            fixed.refused |= refused
            continue
        for source, edits in changes.edits.items():
            batch.edits.setdefault(source, []).extend(edits)
        batch.created += changes.created
        applied = AppliedFix(diagnostic.rule, fix.title, fix.safe)
        for path in changes.paths:
            fixed.fixes.setdefault(path, []).append(applied)
        if edits_others:
            break
    return batch


def _changes_of(fix: Fix, home: Path, files: Workspace) -> ChangeSet:
    changes = gather(fix.changes(), home, files)
    for edits in changes.edits.values():
        if any(a.end > b.start for a, b in pairwise(sorted(edit.span for edit in edits))):
            raise ValueError("the edits of one fix overlap")
    return changes


def _fits(changes: ChangeSet, batch: ChangeSet, files: Workspace) -> bool:
    if changes.renamed or not (changes.edits or changes.created):
        return False  # Renaming is left to the editor, where it can be undone.
    taken = {new.path for new in batch.created}
    if any(new.path in taken or files.kind(new.path) for new in changes.created):
        return False
    return not any(
        edit.span.touches(other.span)
        for source, edits in changes.edits.items()
        for other in batch.edits.get(source, ())
        for edit in edits
    )
