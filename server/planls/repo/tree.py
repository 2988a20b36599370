"""Looks up single paths in the repository, without leaving it."""

import re
from enum import Enum, auto
from pathlib import Path

from planls.limits import MAX_PLAN_BYTES
from planls.repo.paths import is_inside
from planls.text import Source
from planls.workspace import Kind, Workspace

_SUBMODULE_PATH = re.compile(r"""^[ \t]*+path[ \t]*+=[ \t]*+"?([^"\r\n]*+)""", re.MULTILINE)


class Presence(Enum):
    FILE = auto()
    FOLDER = auto()
    ABSENT = auto()
    UNKNOWN = auto()
    """The path is outside the project, behind a broken link, or in an empty submodule."""


def join(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder else name


def presence(files: Workspace, root: Path, path: str) -> Presence:
    """What is at a path. The empty path is the root."""
    if not path:
        return Presence.FOLDER
    return files.derive(_presence, root, path) if is_inside(path) else Presence.UNKNOWN


def _presence(files: Workspace, root: Path, path: str) -> Presence:
    folder = path.rpartition("/")[0]
    above = presence(files, root, folder)
    if above is not Presence.FOLDER:
        # A link that loops or points at nothing is listed as a file.
        return Presence.ABSENT if above is Presence.ABSENT else Presence.UNKNOWN
    kind = files.kind(root / path)
    if kind is None:
        is_missing_submodule = folder in files.derive(_submodules, root) and not files.entries(
            root / folder
        )
        return Presence.UNKNOWN if is_missing_submodule else Presence.ABSENT
    if kind is Kind.LINKED_FOLDER and not files.may_read(root / path):
        return Presence.UNKNOWN
    return Presence.FILE if kind is Kind.FILE else Presence.FOLDER


def _submodules(files: Workspace, root: Path) -> frozenset[str]:
    text = read_text(files, root, ".gitmodules") or ""
    return frozenset(path.strip() for path in _SUBMODULE_PATH.findall(text))


def read_text(files: Workspace, root: Path, path: str) -> str | None:
    """A file's text, which is empty if the file is absent. None if it cannot be read.

    The text is not cached, so call this inside `Workspace.derive`.
    """
    if presence(files, root, path.rpartition("/")[0]) is Presence.UNKNOWN or not is_inside(path):
        return None
    found = files.read_uncached(root / path, MAX_PLAN_BYTES)
    return "" if found is None else found.text if isinstance(found, Source) else None


def may_contain(files: Workspace, root: Path, path: str, text: str) -> bool:
    """Whether a file contains the text, or cannot be read."""
    content = read_text(files, root, path)
    return content is None or text in content
