"""Finds the existing file that an absent path was probably meant to name."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from planls.repo.ignores import is_ignored
from planls.repo.search import QUICK, THOROUGH, files_ending_with, find_files
from planls.repo.tree import Presence, join, presence
from planls.wording import distance
from planls.workspace import Kind, Workspace

_SHORTEST_MISSPELT_NAME = 11
_MOST_TYPOS = 2
_MOST_FOLDERS = 100
_DIGITS = re.compile(r"\d+")
# Frameworks give these names to one file in every folder, so it is the folder that identifies it.
_COMMON_STEMS = frozenset(
    {"index", "__init__", "mod", "main", "page", "layout", "route", "loading", "error", "readme"}
    | {"+page", "+layout", "+server", "conftest", "package", "tsconfig", "skill"}
)


def near_miss(files: Workspace, root: Path, path: str) -> str | None:
    """The only file of that name with folders added or dropped, or else the only similar name.

    None if the path may start from a package of a monorepo, since it is then not a mistake.
    """
    *folders, name = path.split("/")
    has_first_folder = first_folder_exists(files, root, path)
    moved = list(_with_folders_dropped(files, root, folders, name))
    if has_first_folder:
        moved += find_files(files, root, QUICK, [name], folders)
    elif moved and files_ending_with(files, root, THOROUGH, (path,)):
        return None
    if _is_common(name):
        moved = [other for other in moved if _route(other) == _route(path)]
    found = moved or _with_similar_name(files, root, "/".join(folders), name)
    return found[0] if len(found) == 1 else None


def only_namesake(files: Workspace, root: Path, path: str) -> str | None:
    """The only file of that name below the same first folder. It is a weaker guess."""
    first, *_, name = path.split("/")
    found = [] if _is_common(name) else find_files(files, root, THOROUGH, [name], [first])
    return found[0] if len(found) == 1 else None


def _is_common(name: str) -> bool:
    return name.partition(".")[0].lower() in _COMMON_STEMS


def _route(path: str) -> list[str]:
    """A path without the folders that only group files, such as `src` or `(admin)`."""
    return [part for part in path.split("/") if part not in ("src", "lib") and part[:1] != "("]


def first_folder_exists(files: Workspace, root: Path, path: str) -> bool:
    return presence(files, root, path.partition("/")[0]) is Presence.FOLDER


def _with_folders_dropped(
    files: Workspace, root: Path, folders: Sequence[str], name: str
) -> Iterator[str]:
    existing = {"": None}
    for folder in folders:
        if len(existing) > _MOST_FOLDERS:
            return  # Links that lead back up can make every combination of folders exist.
        longer = (join(start, folder) for start in existing)
        existing |= {
            path: None for path in longer if presence(files, root, path) is Presence.FOLDER
        }
    for path in (join(folder, name) for folder in existing):
        if presence(files, root, path) is Presence.FILE and not is_ignored(files, root, path):
            yield path


def _with_similar_name(files: Workspace, root: Path, folder: str, name: str) -> list[str]:
    """The files in the folder that differ only in extension, or else by a typo."""
    if presence(files, root, folder) is not Presence.FOLDER:
        return []
    names = [other for other, kind in files.entries(root / folder).items() if kind is Kind.FILE]
    stem = name.rpartition(".")[0]
    similar = [other for other in names if stem and other.rpartition(".")[0] == stem]
    similar = similar or [other for other in names if _is_typo(name, other)]
    paths = (join(folder, other) for other in similar)
    return [path for path in paths if not is_ignored(files, root, path)]


def _is_typo(written: str, name: str) -> bool:
    if written.lower() == name.lower():
        return True
    if len(written) < _SHORTEST_MISSPELT_NAME or abs(len(written) - len(name)) > _MOST_TYPOS:
        return False
    shorter, longer = sorted((written.partition(".")[0], name.partition(".")[0]), key=len)
    if longer.startswith(shorter) and len(longer) - len(shorter) > 1:
        return False  # It is another word, as in `vite.config.ts` and `vitest.config.ts`.
    # `step2.sql` is the file after `step1.sql`, not a misspelling of it.
    same_numbers = _DIGITS.findall(written) == _DIGITS.findall(name)
    return same_numbers and distance(written, name) <= _MOST_TYPOS
