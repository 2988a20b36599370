"""Applying fixes in memory, round after round, until none is left."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from planls.config import Options
from planls.engine.changes import ChangeSet, gather
from planls.engine.checking import Attention, Checked, check_file
from planls.text import Source, apply_edits
from planls.workspace import Workspace

_MAX_ROUNDS = 100


class Rewrite(NamedTuple):
    before: Source | None
    """None for a new file."""
    after: Source


class Fixed(NamedTuple):
    rewrites: list[Rewrite]
    applied: int


def fix_files(
    files: Workspace, targets: Iterable[tuple[Path, Attention]], options: Options, *, unsafe: bool
) -> Fixed:
    """Leaves the fixed text in `files`, as buffers. Nothing is written."""
    originals: dict[Path, Source | None] = {}
    known: dict[Path, str] = {}
    targets, count = list(targets), 0
    for _ in range(_MAX_ROUNDS):
        before = count
        # One file at a time, so that each fix is worked out from the others' results.
        for path, attention in targets:
            checked = check_file(files, path, options, attention, known.get(path))
            if checked is None:
                continue
            known[path] = checked.dialect.name
            batch, size = _compatible_fixes(checked, files, unsafe)
            count += size
            for source, edits in batch.edits.items():
                originals.setdefault(source.path, source)
                files.set_buffer(replace(source, text=apply_edits(source.text, edits)))
            for new in batch.created:
                originals.setdefault(new.path, None)
                files.set_buffer(Source.of(new.path, new.text))
        if count == before:
            break
    results = ((before, files.source(path)) for path, before in originals.items())
    return Fixed([Rewrite(old, new) for old, new in results if new and new != old], count)


def _compatible_fixes(checked: Checked, files: Workspace, unsafe: bool) -> tuple[ChangeSet, int]:
    """The first allowed fix of each finding, less those that touch an earlier one."""
    batch, size = ChangeSet(), 0
    for diagnostic in checked.diagnostics:
        fix = next((fix for fix in diagnostic.problem.fixes if fix.safe or unsafe), None)
        if fix is None:
            continue
        changes = gather(fix.changes(), checked.source.path, files)
        if not _fits(changes, batch, files):
            continue
        for source, edits in changes.edits.items():
            batch.edits.setdefault(source, []).extend(edits)
        batch.created += changes.created
        size += 1
    return batch, size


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
