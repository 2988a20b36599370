"""How a dialect says which files are its own. This runs on every file, so it imports little."""

from enum import IntEnum
from pathlib import Path
from typing import Protocol

from planls.text import Source
from planls.workspace import Workspace


class PathMatch(IntEnum):
    """What a path alone says."""

    NONE = 0
    IF_NAMED = 1
    """Worth reading when it is open in an editor or named on the command line."""
    POSSIBLE = 2
    """Worth reading in a folder walk too."""
    LIKELY = 3
    """So like a plan that a walk reports it when it cannot be read."""


class Detector(Protocol):
    """A dialect's `detect` module."""

    def match_path(self, path: Path) -> PathMatch:
        """Judge a path. A buffer with no place on disk is always read, and is not asked about."""

    def detect(self, source: Source, files: Workspace, *, named: bool) -> bool:
        """Judge the content. `named` is false for a file that a folder walk came upon."""
