"""Walking folders for files that may be plans."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from planls.config import Options
from planls.dialects.base.detection import PathMatch
from planls.engine.detection import path_matches
from planls.engine.settings import settings_in
from planls.workspace import Kind, Workspace
from planls.workspace.links import PLANNING_FOLDER, real_path

_NEVER_ENTERED = frozenset({".git", ".hg", ".svn", "node_modules", "__pycache__"})
_VIRTUAL_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")


def candidates(files: Workspace, root: Path, options: Options) -> Iterator[Path]:
    """The files under `root` whose path could be a plan's. `.gitignore` is not obeyed."""
    files.allow(root)
    for found in walk(files, root, options):
        yield from found


def walk(
    files: Workspace, root: Path, options: Options, visit: Callable[[Path], None] | None = None
) -> Iterator[list[Path]]:
    """Like `candidates`, one folder at a time, so that a caller can pause between folders.

    Call `files.allow` first, with the folders that the user named.
    """
    pending, links = [root], list[Path]()
    entered = [real_path(root)]
    behind_planning_links = set[Path]()
    while pending or links:
        if not pending:
            link = links.pop()
            if _leads_somewhere_new(files, link, entered):
                entered.append(real_path(link))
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
                wanted = best_match(path) >= PathMatch.POSSIBLE and not settings.excludes(path)
                if wanted and _is_wanted_here(files, path, entered, options):
                    found.append(path)
            elif name in _NEVER_ENTERED or settings.excludes(path, folder=True):
                continue
            elif kind is Kind.FOLDER:
                inner.append(path)
            elif _is_renamed_planning_folder(path, entered[0], behind_planning_links):
                behind_planning_links.add(real_path(path))
                inner.append(path)
            else:
                links.append(path)
        pending += (path for path in reversed(inner) if not _is_twin(path, behind_planning_links))
        yield found


def best_match(path: Path) -> PathMatch:
    return max(path_matches(path).values())


def _is_renamed_planning_folder(link: Path, root: Path, seen: set[Path]) -> bool:
    """For `.planning -> docs/planning`: only the link's name tells that these are phases."""
    if link.name != PLANNING_FOLDER or (real := real_path(link)) in seen:
        return False
    below = real.is_relative_to(root) and real.parent.is_relative_to(real_path(link.parent))
    return below and real.name != PLANNING_FOLDER


def _is_twin(folder: Path, behind_planning_links: set[Path]) -> bool:
    """Whether the walk reaches this folder under the name `.planning` instead."""
    if not behind_planning_links or folder.name == PLANNING_FOLDER:
        return False
    return real_path(folder) in behind_planning_links


def _leads_somewhere_new(files: Workspace, link: Path, entered: list[Path]) -> bool:
    real = real_path(link)
    if any(real.is_relative_to(folder) for folder in entered):
        return False
    if any(files.kind(link / mark) for mark in _VIRTUAL_ENVIRONMENT_MARKS):
        return False
    return files.may_read(link) and not any(folder.is_relative_to(real) for folder in entered)


def _is_wanted_here(files: Workspace, path: Path, entered: list[Path], options: Options) -> bool:
    """False for a link to a plan that the walk finds at its real place, or to an outside file."""
    if not path.is_symlink():
        return True
    real = real_path(path)
    covered = any(
        real.is_relative_to(folder) and _NEVER_ENTERED.isdisjoint(real.relative_to(folder).parts)
        for folder in entered
    )
    if covered and real.is_file() and best_match(real) >= best_match(path):
        return settings_in(files, real.parent, options).excludes(real)
    return files.may_read(path)


def _is_foreign(files: Workspace, folder: Path, entries: Mapping[str, Kind]) -> bool:
    """A virtual environment, or a worktree that holds a second copy of the project."""
    if any(mark in entries for mark in _VIRTUAL_ENVIRONMENT_MARKS):
        return True
    pointer = files.source(folder / ".git") if entries.get(".git") is Kind.FILE else None
    return pointer is not None and "/worktrees/" in pointer.text.replace("\\", "/")
