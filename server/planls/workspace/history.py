"""The files as they were at a git commit."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from planls.config import FILE_NAME
from planls.text import Source
from planls.workspace import disk
from planls.workspace.disk import Kind, Unreadable
from planls.workspace.git import Blob
from planls.workspace.links import LinkPolicy, real_path
from planls.workspace.store import Workspace


class PastFiles(Workspace):
    """The disk with some changes undone. `past` maps a real path to its old content, if any.

    Other files, such as git-ignored build output, are read as they are now. So are the settings,
    so that both versions of a plan are held to the same rules.
    """

    def __init__(self, past: Mapping[Path, Blob | None], links: LinkPolicy) -> None:
        super().__init__(links)
        self._past = {path: blob for path, blob in past.items() if path.name != FILE_NAME}
        self._old_folders = _parents(path for path, blob in self._past.items() if blob)
        self._new_folders = _parents(path for path, blob in self._past.items() if not blob)
        self._old_names: dict[Path, dict[str, Kind]] = {}
        for folder in self._old_folders:
            if folder.name:
                self._old_names.setdefault(folder.parent, {})[folder.name] = Kind.FOLDER
        for path, blob in self._past.items():
            if blob:
                self._old_names.setdefault(path.parent, {})[path.name] = Kind.FILE

    def _disk_read(self, path: Path, limit: int) -> Source | Unreadable | None:
        if blob := self._past.get(real_path(path)):
            content = blob.read(limit + 1)
            too_large = len(content) > limit
            return disk.too_large(limit) if too_large else disk.decoded(path, content, limit)
        return None if self._is_new(path) else disk.read(path, limit)

    def _disk_kind(self, path: Path) -> Kind | None:
        real = real_path(path)
        if self._past.get(real):
            return Kind.FILE
        if real in self._old_folders:
            return disk.kind(path) or Kind.FOLDER
        if self._is_new(path) or (real in self._new_folders and not self._disk_entries(path)):
            return None
        return disk.kind(path)

    def _disk_entries(self, folder: Path) -> dict[str, Kind]:
        real = real_path(folder)
        if self._is_new(folder):
            return {}
        kept = {
            name: kind
            for name, kind in disk.entries(folder).items()
            if not (real / name in self._past or real / name in self._new_folders)
            or self._disk_kind(folder / name)
        }
        return kept | self._old_names.get(real, {})

    def _is_new(self, path: Path) -> bool:
        """Whether the path, a folder above it or what it links to was absent."""
        real = real_path(path)
        places = (real_path(path.parent) / path.name, real, *real.parents)
        absent = (place for place in places if place in self._past and not self._past[place])
        return any(place not in self._old_folders for place in absent)


def _parents(paths: Iterable[Path]) -> set[Path]:
    return {
        parent for folder in {path.parent for path in paths} for parent in (folder, *folder.parents)
    }
