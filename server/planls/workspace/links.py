"""Which symbolic links planls follows.

git stores links, so a cloned repository can point at any file on the machine. A link is followed
only if it stays inside the project, or if the user named it or a path through it. The project is
the repository that holds the link or, without one, the folders that the user named.
"""

import logging
import os
import stat
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

log = logging.getLogger(__name__)

PLANNING_FOLDER = ".planning"
"""People keep this folder outside the repository on purpose, so it is read through a link."""
_SETTINGS_FILE = ".planls.toml"  # Importing it from `config` would load pydantic.


def real_path(path: Path) -> Path:
    try:
        return Path(os.path.realpath(path))
    except ValueError:  # No file has such a name: it holds a NUL or half a surrogate pair.
        return path


class LinkPolicy:
    """What the user named. The workspaces of one run, or of one editor session, share it."""

    def __init__(self, *, log_skipped: bool = False) -> None:
        self._logged: set[Path] | None = set() if log_skipped else None
        self._named: set[Path] = set()
        """The paths that the user named, and every folder above them."""
        self._folders: dict[Path, Path] = {}
        """The real path of each folder that the user named."""

    def allow(self, paths: Iterable[Path]) -> None:
        """Record that the user named these paths."""
        for path in filter(Path.is_absolute, paths):
            if path not in self._folders and os.path.isdir(path):
                self._folders[path] = real_path(path)
            self._named.update((path, *path.parents))

    def note_skipped(self, link: Path) -> None:
        if self._logged is not None and link not in self._logged:
            self._logged.add(link)
            log.warning("Skipped %r: this link leads outside the project.", str(link))

    def outside_link(self, path: Path, *, writing: bool = False) -> Path | None:
        """The first link on the way to `path` that must not be followed."""
        if not path.is_absolute() or _has_no_link(path):
            return None
        reached: list[Path] = []
        folder = real_path(Path(path.anchor))
        for step in [*reversed(path.parents), path][1:]:
            target = real_path(step)
            if target != folder / step.name:
                if step in self._named or (not writing and _is_shared(step, folder, target)):
                    reached.append(target)
                elif not any(_holds(area, target) for area in reached + self._project(step)):
                    return step
            folder = target
        return None

    def _project(self, link: Path) -> list[Path]:
        """The real folders that a link may lead into."""
        for folder in link.parents:
            if os.path.lexists(folder / ".git"):
                return [real_path(folder)]
        if any(folder in self._folders for folder in link.parents):
            return list(self._folders.values())
        if not self._named and os.path.isdir(link):
            return [real_path(link)]  # It is above any project, like macOS's `/tmp`.
        return [real_path(link.parent)]


def _has_no_link(path: Path) -> bool:
    """Every read asks this, so the usual answer takes two system calls."""
    name = str(path)
    try:
        status, folder = os.lstat(name), os.stat(parent := os.path.dirname(name))
    except (OSError, ValueError):
        return real_path(path) == path
    is_link = stat.S_ISLNK(status.st_mode) or getattr(status, "st_reparse_tag", 0) != 0
    return not is_link and _is_real_folder(parent, folder.st_dev, folder.st_ino, folder.st_ctime_ns)


@lru_cache(maxsize=256)
def _is_real_folder(name: str, *identity: int) -> bool:
    """`identity` is part of the cache key, so a folder that was replaced is looked at again."""
    return os.path.realpath(name) == name


def _holds(area: Path, target: Path) -> bool:
    # `.git/config` can hold a token, so it counts as outside.
    return target.is_relative_to(area) and ".git" not in target.relative_to(area).parts


def _is_shared(link: Path, folder: Path, target: Path) -> bool:
    """Whether the link leads to plans or planls settings that are kept elsewhere on purpose."""
    if link.name == PLANNING_FOLDER:
        return os.path.isdir(target) and not folder.is_relative_to(target)
    return link.name == _SETTINGS_FILE  # Its text is never shown: see `read_settings_file`.
