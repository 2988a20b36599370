"""Tracking which files in the workspace folders may be plans, as the folders change."""

import time
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from planls.config import FILE_NAME, Options
from planls.engine.discovery import walk
from planls.engine.settings import settings_in
from planls.workspace import Kind, Workspace, disk
from planls.workspace.links import LinkPolicy

_FOLDERS_PER_TRIM = 100
_COARSEST_CLOCK_NS = 2_000_000_000


class Folder(NamedTuple):
    path: Path
    stamp: tuple[int, ...] | None
    has_settings: bool = False
    plans: tuple[Path, ...] = ()


@dataclass(frozen=True)
class _SettingsIn:
    """Identifies the read of a folder's settings, which say what to exclude."""

    folder: Path


class PlanTracker:
    """Stores each folder's timestamp and not its listing, to use little memory."""

    def __init__(self, files: Workspace) -> None:
        self._files = files
        self._settings_readers: set[_SettingsIn] = set()
        self.folders: dict[Path, Folder] = {}
        self._options = Options()
        self._changed: dict[Path, None] = {}
        self._walk: Iterator[set[Path]] | None = None

    @property
    def busy(self) -> bool:
        return self._walk is not None or bool(self._changed)

    def plans(self) -> list[Path]:
        return [path for folder in self.folders.values() for path in folder.plans]

    def plans_in(self, folder: Path) -> tuple[Path, ...]:
        return self.folders[folder].plans if folder in self.folders else ()

    def plans_beside(self, paths: Iterable[Path]) -> Iterator[Path]:
        """The plans in the folders of these files."""
        return (plan for path in paths for plan in self.plans_in(path.parent))

    def restart(self, options: Options) -> None:
        self._options = options
        self._walk = self._everything()
        while self._settings_readers:
            self._files.forget(self._settings_readers.pop())
        for root in options.roots:
            self._follow_settings(root)

    def restart_if_settings_changed(self, stale: set[Hashable]) -> None:
        """Scan again if one of these stale readers read a settings file."""
        if not stale.isdisjoint(self._settings_readers):
            self.restart(self._options)

    def _follow_settings(self, folder: Path) -> None:
        reader = _SettingsIn(folder)
        if reader not in self._settings_readers:
            self._settings_readers.add(reader)
            with self._files.reading(reader):
                settings_in(self._files, folder, self._options)

    def notice(self, path: Path) -> None:
        """Look again at a path that may have been created or deleted."""
        if home := next((folder for folder in path.parents if folder in self.folders), None):
            self.look_at(home)
        if path in self.folders and self.look_at(path):
            # For a moved or deleted folder, a watcher reports only the folder, not its files.
            for folder in self.folders:
                if folder.is_relative_to(path):
                    self.look_at(folder)

    def look_at(self, folder: Path) -> bool:
        """Whether the folder has changed. If so, it will be listed again."""
        changed = folder in self.folders and disk.stamp(folder) != self.folders[folder].stamp
        if changed:
            self._changed[folder] = None
        return changed

    def step(self) -> set[Path]:
        """List one folder. Returns the plans that were added or removed."""
        if self._walk is None:
            folder, _ = self._changed.popitem()
            self._walk = map(self._record, self._listed(folder, self.folders))
        changed = next(self._walk, None)
        if changed is None:
            self._walk = None
        return changed or set()

    def _everything(self) -> Iterator[set[Path]]:
        self._changed.clear()
        gone = set(self.folders)
        for root in self._options.roots:
            for folder in self._listed(root, None):
                gone.discard(folder.path)
                yield self._record(folder)
        for path in gone:
            self._changed.pop(path, None)
            yield set(self.folders.pop(path).plans)

    def _listed(self, top: Path, known: Mapping[Path, Folder] | None) -> Iterator[Folder]:
        files = _StampingFiles(known, self._files.links)
        for count, plans in enumerate(walk(files, top, self._options), 1):
            yield files.last._replace(plans=tuple(plans))
            if count % _FOLDERS_PER_TRIM == 0:
                files.trim(())

    def _record(self, folder: Folder) -> set[Path]:
        before, self.folders[folder.path] = self.folders.get(folder.path), folder
        if folder.stamp is None and folder.path not in self._options.roots:
            del self.folders[folder.path]
        if folder.has_settings:
            self._follow_settings(folder.path)
        return set(folder.plans).symmetric_difference(before.plans if before else ())


class _StampingFiles(Workspace):
    """Records the folder that a walk listed last, and hides the `known` folders from the walk."""

    last: Folder

    def __init__(self, known: Mapping[Path, Folder] | None, links: LinkPolicy) -> None:
        super().__init__(links)
        self._known = known

    def entries(self, folder: Path) -> Mapping[str, Kind]:
        stamp = disk.stamp(folder)  # Before the listing, so that no change is missed.
        if stamp and abs(time.time_ns() - stamp[0]) < _COARSEST_CLOCK_NS:
            stamp = ()  # The next change may get the same timestamp, so never trust this one.
        entries = super().entries(folder)
        self.last = Folder(folder, stamp, FILE_NAME in entries)
        if self._known is None:
            return entries
        # Only a walk from the root can tell whether a link leads somewhere new.
        return {
            name: kind
            for name, kind in entries.items()
            if kind is Kind.FILE or (kind is Kind.FOLDER and folder / name not in self._known)
        }
