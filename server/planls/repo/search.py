"""Searches the repository for files, nearest first.

A search stops after a fixed amount of work, so its cost does not grow with the repository. That
also limits the number of folders that the language server has to watch for it.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from heapq import heappop, heappush
from pathlib import Path

from planls.repo.ignores import is_ignored
from planls.repo.tree import join
from planls.workspace import Kind, Workspace

QUICK = 2_500
"""The budget, in folder entries, of a search that a sound plan may need."""
THOROUGH = 10_000
"""The budget of a search that runs only just before a finding is reported."""
_COST_OF_A_FOLDER = 20
"""Opening a folder takes about as long as listing this many entries."""
_DEEPEST_FOLDER = 30
_NOT_SOURCE = ("license", "licence", "copying")


def _folders(
    files: Workspace, root: Path, budget: int, through: Sequence[str] = ()
) -> Iterator[tuple[str, Mapping[str, Kind], bool]]:
    """Each folder that git tracks, its entries, and whether its path has all of `through` in order.

    Folders whose paths have the fewest other names come first, and among them those that are
    furthest along `through`. Links are not followed, and a hidden folder is entered only if
    `through` names it.
    """
    pending = [(0, len(through), "")]
    while pending and budget > 0:
        others, left, folder = heappop(pending)
        if folder.count("/") >= _DEEPEST_FOLDER or (
            folder and is_ignored(files, root, folder, True)
        ):
            continue
        entries, subfolders = files.derive(_listing, root, folder)
        budget -= len(entries) + _COST_OF_A_FOLDER
        yield folder, entries, left == 0
        for name in subfolders:
            if left and name == through[-left]:
                heappush(pending, (others, left - 1, join(folder, name)))
            elif not name.startswith("."):
                heappush(pending, (others + 1, left, join(folder, name)))


def _listing(files: Workspace, root: Path, folder: str) -> tuple[Mapping[str, Kind], list[str]]:
    entries = files.entries(root / folder)
    # A virtual environment or a nested checkout holds copies of other code.
    if folder and ("pyvenv.cfg" in entries or ".git" in entries):
        return {}, []
    return entries, [name for name, kind in entries.items() if kind is Kind.FOLDER]


def _matching_folders(
    files: Workspace, root: Path, budget: int, through: tuple[str, ...]
) -> list[tuple[str, Mapping[str, Kind]]]:
    found = _folders(files, root, budget, through)
    return [(folder, entries) for folder, entries, matches in found if matches]


def find_files(
    files: Workspace, root: Path, budget: int, names: Collection[str], through: Sequence[str] = ()
) -> list[str]:
    """The files with one of these names that git does not ignore.

    Their paths have the folders in `through`, in that order, with any other folders between.
    """
    found = (
        join(folder, name)
        for folder, entries in files.derive(_matching_folders, root, budget, tuple(through))
        for name in names
        if entries.get(name) is Kind.FILE
    )
    return [path for path in found if not is_ignored(files, root, path)]


def files_ending_with(
    files: Workspace, root: Path, budget: int, tails: tuple[str, ...]
) -> list[str]:
    """The files whose paths end with one of these paths, which differ only in the file's name."""
    names = [tail.rpartition("/")[2] for tail in tails]
    endings = tuple(f"/{tail}" for tail in tails)
    found = find_files(files, root, budget, names, tails[0].split("/")[:-1])
    return [path for path in found if f"/{path}".endswith(endings)]


def has_source(files: Workspace, root: Path) -> bool:
    """False if the root holds only Markdown, a licence and hidden files.

    The code is then elsewhere or not written yet, so the absence of a file means nothing.
    """
    return any(
        kind is Kind.FILE and _is_source(name.lower())
        for _, entries, _ in _folders(files, root, QUICK)
        for name, kind in entries.items()
    )


def _is_source(name: str) -> bool:
    is_licence = name.removesuffix(".txt") in _NOT_SOURCE
    return not (name.startswith(".") or name.endswith((".md", ".markdown")) or is_licence)
