"""Showing and undoing the edits that change files other than the one that the user is in.

Editors apply such an edit out of sight, and most of them can only undo one file at a time.
"""

from collections import deque
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from planls.engine.changes import ChangeSet
from planls.engine.session import Session
from planls.findings import RenameFile
from planls.ide.fix_all import differences
from planls.text import Source, apply_edits

# Editors ask for actions at every cursor move, and the user picks from the last few lists.
_OFFERS_TO_REMEMBER = 32


@dataclass(frozen=True)
class MultiFileEdit:
    title: str
    home: Path
    """The file in which the user asked for the edit."""
    changes: ChangeSet

    @property
    def changes_home(self) -> bool:
        edited = (source.path for source in self.changes.edits)
        return self.home in (*edited, *(old for old, _ in self.changes.renamed))

    @property
    def paths(self) -> list[Path]:
        """The files that it edits, creates or renames, under their new names."""
        moved = dict[Path, Path](self.changes.renamed)
        edited = (source.path for source in self.changes.edits)
        paths = (*edited, *(new.path for new in self.changes.created), *moved)
        return list(dict.fromkeys(moved.get(path, path) for path in paths))

    @property
    def other_paths(self) -> list[Path]:
        """`paths` without the file that the user is in."""
        home = dict[Path, Path](self.changes.renamed).get(self.home, self.home)
        return [path for path in self.paths if path != home]

    def reversed(self, session: Session) -> tuple[ChangeSet, list[Path]] | None:
        """The changes that undo it, and the files to delete.

        None unless every file is as the edit left it, so that no later work is lost.
        """
        moved = dict[Path, Path](self.changes.renamed)
        undo = ChangeSet(renamed=[RenameFile(new, old) for old, new in moved.items()])
        for before, edits in self.changes.edits.items():
            now = session.current_source(moved.get(before.path, before.path))
            if now is None or now.text != apply_edits(before.text, edits):
                return None
            undo.edits[now] = differences(now, before)
        for path, text in self.changes.created:
            if not _has_text(session.current_source(path), text):
                return None
        if any(
            session.files.kind(old) or not session.files.kind(new) for old, new in moved.items()
        ):
            return None
        return undo, [new.path for new in self.changes.created]


def _has_text(source: Source | None, text: str) -> bool:
    """The editor chooses the line ends of a new file."""
    return source is not None and source.text.replace("\r\n", "\n") == text.replace("\r\n", "\n")


class MultiFileEdits:
    def __init__(self) -> None:
        self.last_applied: MultiFileEdit | None = None
        self._offered: deque[tuple[int, MultiFileEdit]] = deque(maxlen=_OFFERS_TO_REMEMBER)
        self._numbers = count(1)

    def offer(self, edit: MultiFileEdit) -> int:
        """Remember an edit that the user may choose. Returns the number to `find` it by."""
        number = next(self._numbers)
        self._offered.append((number, edit))
        return number

    def find(self, number: object) -> MultiFileEdit | None:
        return next((edit for known, edit in self._offered if known == number), None)


def multi_file_edit(title: str, home: Path, changes: ChangeSet | None) -> MultiFileEdit | None:
    """None if the changes stay inside `home`."""
    if changes is None:
        return None
    stays = all(source.path == home for source in changes.edits)
    if stays and not changes.created and not changes.renamed:
        return None
    return MultiFileEdit(title, home, changes)
