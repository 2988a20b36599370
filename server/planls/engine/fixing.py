"""Applying fixes in memory, round after round, until none is left."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from planls.config import Options
from planls.engine.changes import ChangeSet, gather
from planls.engine.checking import Checked, CheckReason, check_file
from planls.findings import Fix
from planls.text import Source, apply_edits
from planls.workspace import Workspace

log = logging.getLogger(__name__)

_MAX_ROUNDS = 100
_CHECKS_BETWEEN_TRIMS = 256


class Rewrite(NamedTuple):
    before: Source | None
    """None for a new file."""
    after: Source


@dataclass
class Fixed:
    rewrites: list[Rewrite] = field(default_factory=list)
    counts: Counter[Path] = field(default_factory=Counter)
    """How many fixes were applied. One that changes several files counts for the first."""
    crashes: dict[Path, str] = field(default_factory=dict)
    """The rule whose fix failed, by plan. The other fixes were still applied."""

    @property
    def applied(self) -> int:
        return self.counts.total()


def fix_files(
    files: Workspace,
    targets: Iterable[tuple[Path, CheckReason]],
    options: Options,
    *,
    unsafe: bool,
    advance: Callable[[int], None] = lambda done: None,
) -> Fixed:
    """Leaves the fixed text in `files`, as buffers. Nothing is written."""
    fixed, originals, known = Fixed(), dict[Path, Source | None](), dict[Path, str]()
    pending = everything = list(targets)
    for _ in range(_MAX_ROUNDS):
        # One file at a time, so that each fix is worked out from the others' results.
        for done, (path, check_reason) in enumerate(pending, 1):
            with files.reading(path):
                checked = check_file(files, path, options, check_reason, known.get(path))
                batch = _compatible_fixes(checked, files, unsafe, fixed) if checked else ChangeSet()
            for source, edits in batch.edits.items():
                originals.setdefault(source.path, source)
                files.set_buffer(replace(source, text=apply_edits(source.text, edits)))
            for new in batch.created:
                originals.setdefault(new.path, None)
                files.set_buffer(Source.of(new.path, new.text))
            if checked:
                known[path] = checked.dialect.name
            if done % _CHECKS_BETWEEN_TRIMS == 0:
                files.trim(keep=[path])
            advance(len(everything) - len(pending) + done)
        stale = files.take_stale()
        pending = [target for target in everything if target[0] in stale]
        if not pending:
            break
    results = ((before, files.source(path)) for path, before in originals.items())
    fixed.rewrites = [Rewrite(old, new) for old, new in results if new and new != old]
    return fixed


def _compatible_fixes(checked: Checked, files: Workspace, unsafe: bool, fixed: Fixed) -> ChangeSet:
    """The first allowed fix of each finding, less those that touch an earlier one."""
    batch, home = ChangeSet(), checked.source.path
    places = ((d, part) for d in checked.diagnostics for part in d.problem.parts or [d.problem])
    for diagnostic, problem in places:
        fix = next((fix for fix in problem.fixes if fix.safe or unsafe), None)
        try:
            changes = _changes_of(fix, home, files) if fix else ChangeSet()
        except Exception:
            log.exception("A fix for %s failed on %s", diagnostic.rule, home)
            fixed.crashes[home] = diagnostic.rule
            continue
        # Two fixes that each reorder plans are sound alone, and can make a cycle together.
        reaches_out = any(source.path != home for source in changes.edits)
        if not _fits(changes, batch, files) or (reaches_out and batch.edits):
            continue
        for source, edits in changes.edits.items():
            batch.edits.setdefault(source, []).extend(edits)
        batch.created += changes.created
        fixed.counts[(next(iter(changes.edits), None) or changes.created[0]).path] += 1
        if reaches_out:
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
