"""An open document, and how it relates to its file on disk."""

from enum import Enum, auto
from pathlib import Path

from planls.engine.checking import Checked, CheckReason
from planls.limits import MAX_PLAN_BYTES
from planls.text import Source
from planls.workspace import disk


class BufferState(Enum):
    CURRENT = auto()
    """It matches its file, or has unsaved edits. Other plans read the buffer."""
    OUTDATED = auto()
    """It has no unsaved edits, and the editor has not reloaded its changed file yet."""
    DELETED = auto()
    """Its file was deleted or moved. A buffer that was never saved is `CURRENT` instead."""


class Buffer:
    def __init__(self, source: Source, *, was_on_disk: bool = False) -> None:
        self.source = source
        self.check_reason = CheckReason.OPENED
        self.dialect: str | None = None
        self.checked: Checked | None = None
        self.state = BufferState.CURRENT
        self._was_on_disk = was_on_disk and source.on_disk
        self._has_changed = False
        self._has_unsaved_edits = True
        self._was_live = False
        self._stamp: tuple[int, ...] | None = None
        self._exists = False
        self._disk_hash: int | None = None
        self._hash = _hash_of(source)
        self.compare_with_disk()

    def change(self, source: Source) -> None:
        is_replaced = _is_replaced(self.source.text, source.text)
        self.source, self._hash = source, _hash_of(source)
        self._has_changed = self._has_unsaved_edits = True
        self.compare_with_disk()
        # The protocol reports a reload as an edit. After a reload, the text equals the file's.
        self.check_reason = CheckReason.NAMED if self._has_unsaved_edits else CheckReason.OPENED
        if is_replaced or not self._has_unsaved_edits:
            self.dialect = None

    def mark_saved(self) -> None:
        """An edit looks like a reload if it was saved before the server heard of it."""
        if self._has_changed:
            self.check_reason = CheckReason.NAMED

    def note_finished(self, finished: bool) -> None:
        """A plan that was edited, saved and then finished counts as merely open again."""
        if finished and self._was_live and not self._has_unsaved_edits:
            self.check_reason, self._has_changed = CheckReason.OPENED, False
        self._was_live = not finished

    def compare_with_disk(self) -> None:
        """Update `state`. The file is read only if it has changed."""
        if self.source.on_disk:
            self._read_if_changed(self.source.path)
        self._was_on_disk |= self._exists
        if self._disk_hash == self._hash:
            self._has_unsaved_edits = False
        if self._was_on_disk and not self._exists:
            self.state = BufferState.DELETED
        elif self._has_unsaved_edits or self._disk_hash == self._hash:
            self.state = BufferState.CURRENT
        else:
            self.state = BufferState.OUTDATED

    def _read_if_changed(self, path: Path) -> None:
        stamp = disk.stamp(path)
        if stamp == self._stamp:
            return
        self._stamp = stamp
        # On macOS and Windows the old name still works after a rename that changes only case.
        self._exists = stamp is not None and path.name in disk.entries(path.parent)
        found = disk.read(path, MAX_PLAN_BYTES) if self._exists else None
        self._disk_hash = _hash_of(found) if isinstance(found, Source) else None


def _hash_of(source: Source) -> int:
    """Ignores the kind of line ends, because editors convert mixed ones when they load a file."""
    return hash(source.text.replace("\r\n", "\n"))


def _is_replaced(old: str, new: str) -> bool:
    """Whether an edit changed both the start and the end, as pasting over everything does."""
    part = max(len(old) // 4, 1)
    return not (new.startswith(old[:part]) or new.endswith(old[-part:]))
