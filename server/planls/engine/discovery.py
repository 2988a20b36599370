"""Walking folders for files that may be plans."""

import os
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from planls.config import Options
from planls.dialects.base.detection import PathMatch
from planls.engine.detection import path_matches
from planls.engine.settings import settings_in
from planls.workspace import Kind, Workspace

_NEVER_ENTERED = frozenset({".git", ".hg", ".svn", "node_modules", "__pycache__"})


def candidates(files: Workspace, root: Path, options: Options) -> Iterator[Path]:
    """The files under `root` whose path could be a plan's. `.gitignore` is not obeyed."""
    for found in walk(files, root, options):
        yield from found


def walk(
    files: Workspace, root: Path, options: Options, visit: Callable[[Path], None] | None = None
) -> Iterator[list[Path]]:
    """Like `candidates`, one folder at a time, so that a caller can pause between folders."""
    pending, links = [root], list[Path]()
    entered = [Path(os.path.realpath(root))]
    while pending or links:
        if not pending:
            link = links.pop()
            real = Path(os.path.realpath(link))
            # A link is followed unless it leads into or above what the walk covers anyway.
            if not any(real.is_relative_to(e) or e.is_relative_to(real) for e in entered):
                entered.append(real)
                pending.append(link)
            continue
        folder = pending.pop()
        entries = files.entries(folder)
        if folder != root and _is_foreign(files, folder, entries):
            continue
        if visit:
            visit(folder)
        settings = settings_in(files, folder, options)
        found, inner = list[Path](), list[Path]()
        for name, kind in entries.items():
            path = folder / name
            if kind is Kind.FILE:
                if max(path_matches(path).values()) >= PathMatch.POSSIBLE and not settings.excludes(
                    path
                ):
                    found.append(path)
            elif name not in _NEVER_ENTERED and not settings.excludes(path, folder=True):
                (inner if kind is Kind.FOLDER else links).append(path)
        pending += reversed(inner)
        yield found


def _is_foreign(files: Workspace, folder: Path, entries: Mapping[str, Kind]) -> bool:
    """A virtual environment, or a worktree that holds a second copy of the project."""
    if "pyvenv.cfg" in entries or "conda-meta" in entries:
        return True
    pointer = files.source(folder / ".git") if entries.get(".git") is Kind.FILE else None
    return pointer is not None and "/worktrees/" in pointer.text.replace("\\", "/")
