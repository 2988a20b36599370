"""Reporting the mistakes in the settings files that an editor's session uses."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from planls.config import LastGoodSettings
from planls.engine.settings_file import SettingsFile, read_settings_file
from planls.workspace import Workspace


class SettingsListener(Protocol):
    def settings_checked(self, path: Path, found: SettingsFile | None) -> None:
        """A settings file's mistakes may have changed. None: the file is no longer in use."""


@dataclass(frozen=True)
class _Reader:
    path: Path


class SettingsWatcher:
    def __init__(self, files: Workspace, listener: SettingsListener) -> None:
        self.last_good: LastGoodSettings = {}
        """Every check adds the settings file that it used, which is how this class finds them."""
        self._files, self._listener = files, listener
        self._opened: set[Path] = set()
        self._reported: set[Path] = set()
        self._up_to_date: set[Path] = set()
        self._last_inputs: object = None

    def watch(self, path: Path) -> None:
        """Report on a file that the user has opened or edited, even if no plan uses it."""
        self._opened.add(path)
        self._up_to_date.discard(path)

    def notice_stale(self, readers: set[Hashable]) -> None:
        self._up_to_date -= {reader.path for reader in readers if isinstance(reader, _Reader)}

    def flush(self, in_use: Sequence[Path]) -> None:
        """`in_use` holds the workspace folders and the open files."""
        inputs = (len(self.last_good), len(self._opened), in_use)
        if inputs != self._last_inputs:
            self._last_inputs = inputs
            self._choose_files(in_use)
        for path in sorted(self._reported - self._up_to_date):
            self._up_to_date.add(path)
            with self._files.reading(_Reader(path)):
                found = self._files.derive(read_settings_file, path)
            self._listener.settings_checked(path, found)

    def _choose_files(self, in_use: Sequence[Path]) -> None:
        wanted = {
            path
            for path in {*self.last_good, *self._opened}
            if any(path.is_relative_to(p) or p.is_relative_to(path.parent) for p in in_use)
        }
        for path in self._reported - wanted:
            self._up_to_date.discard(path)
            self._files.forget(_Reader(path))
            self._listener.settings_checked(path, None)
        self._reported = wanted
