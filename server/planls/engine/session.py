"""An editor's session: which files to check again after a change, and in what order.

This module has no timers. The caller decides when to `flush` the open buffers, when to `poll` the
disk, and when there is time for a `step` of the work on closed files.
"""

import logging
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeVar, cast

from planls import dialects
from planls.config import FILE_NAME, Options
from planls.engine.buffer import Buffer, BufferState
from planls.engine.checking import Checked, CheckReason, check_file
from planls.engine.deleted_files import single_file_findings
from planls.engine.detection import path_matches, recognise
from planls.engine.plan_tracker import PlanTracker
from planls.engine.session_files import Interrupted, SessionFiles, never
from planls.engine.settings import settings_for
from planls.engine.settings_watcher import SettingsListener, SettingsWatcher
from planls.text import Source
from planls.workspace import Workspace

log = logging.getLogger(__name__)

T = TypeVar("T")


class Listener(SettingsListener, Protocol):
    def checked(self, path: Path, checked: Checked | None) -> None:
        """A file's findings may have changed. None: it is not a plan, or is no longer tracked."""

    def outdated(self) -> None:
        """A result that `Session.keep` had cached is out of date."""


class _Kept(NamedTuple):
    key: Hashable


class Session:
    def __init__(self, listener: Listener) -> None:
        self.files = SessionFiles()
        self.buffers: dict[Path, Buffer] = {}
        self.tracker = PlanTracker(self.files)
        self._settings = SettingsWatcher(self.files, listener)
        self.options = Options(last_good=self._settings.last_good)
        self._listener = listener
        # These two dictionaries are used as ordered sets.
        self._open_to_check: dict[Path, None] = {}
        self._closed_to_check: dict[Path, None] = {}
        self._kept: dict[Hashable, Any] = {}
        self._sweep: Iterator[None] = iter(())
        self._last_folder: Path | None = None
        self._last_reader: Hashable = None

    # Events from the editor

    def configure(self, options: Options) -> None:
        self.options = replace(options, last_good=self._settings.last_good)
        self._open_to_check |= dict.fromkeys(self.buffers)
        self._closed_to_check |= dict.fromkeys(self.tracker.plans())
        self._outdate(list(self._kept))
        self.files.allow(*options.roots)
        self.tracker.restart(self.options)

    def open(self, source: Source, *, was_on_disk: bool = False) -> None:
        """`was_on_disk`: the editor knows that this is not a new file, even if it is missing."""
        self.files.allow(source.path)
        # The files that the background check read may not have been polled for a while.
        self.files.refresh(self.files.inputs([source.path]))
        self.buffers[source.path] = buffer = Buffer(source, was_on_disk=was_on_disk)
        self._share(buffer)

    def edit(self, source: Source) -> None:
        buffer = self.buffers[source.path]
        buffer.change(source)
        if buffer.check_reason is CheckReason.OPENED:  # It was reloaded, so parse it as a new file.
            self.files.close_buffer(source.path)
        self._share(buffer)

    def save(self, path: Path) -> None:
        if buffer := self.buffers.get(path):
            reason = buffer.check_reason
            buffer.mark_saved()
            if buffer.check_reason is not reason:
                self._open_to_check[path] = None
        self.notice([path])

    def close(self, path: Path) -> None:
        del self.buffers[path]
        self._open_to_check.pop(path, None)
        self.files.close_buffer(path)
        self.tracker.notice(path)
        if path.name != FILE_NAME:
            self._check_closed(path)

    def notice(self, paths: Iterable[Path]) -> None:
        """These paths may have been created, changed or deleted."""
        paths = set(paths)
        self._compare_buffers_with_disk()
        self.files.notice(*paths)
        for path in paths:
            self.tracker.notice(path)

    # Open buffers

    def _share(self, buffer: Buffer) -> None:
        """Let other plans read the buffer if it is current, and the disk if it is not."""
        if buffer.state is BufferState.CURRENT:
            self.files.set_buffer(buffer.source)
        else:
            self.files.close_buffer(buffer.source.path)
        self._open_to_check[buffer.source.path] = None

    def _compare_buffers_with_disk(self) -> None:
        for buffer in self.buffers.values():
            before = buffer.state
            buffer.compare_with_disk()
            if buffer.state is not before:
                self._share(buffer)

    def flush(self) -> None:
        """Check the buffers that were edited, then those that read something that changed."""
        self._queue_stale_readers()
        while self._open_to_check:
            path = next(iter(self._open_to_check))
            del self._open_to_check[path]
            if path.name == FILE_NAME:
                self._settings.watch(path)
                continue
            buffer = self.buffers[path]
            with self.files.reading(path):
                buffer.checked = self._check_buffer(buffer)
            buffer.dialect = buffer.checked.dialect.name if buffer.checked else None
            self._listener.checked(path, buffer.checked)
        self._settings.flush(in_use=[*self.options.roots, *self.buffers])

    def _check_buffer(self, buffer: Buffer) -> Checked | None:
        path = buffer.source.path
        files = self.files_for(path)
        checked = self._check(files, path, buffer.check_reason)
        if checked and buffer.check_reason is CheckReason.NAMED:
            buffer.note_finished(_is_finished(checked, files))
            if buffer.check_reason is not CheckReason.NAMED:
                checked = self._check(files, path, buffer.check_reason)
        if checked and buffer.state is BufferState.DELETED:
            checked = single_file_findings(checked, files)
        if files is not self.files:
            self.files.record_reads_of(files)
        return checked

    def current(self, path: Path) -> Checked | None:
        """A buffer's last check. A closed file is checked now, as if it had just been opened."""
        if path in self.buffers:
            return self.buffers[path].checked
        self.files.notice(path)
        return self._check(self.files, path, CheckReason.OPENED)

    def current_source(self, path: Path) -> Source | None:
        """The text that the editor has, or would get if it opened the file now."""
        if path not in self.buffers:
            self.files.notice(path)
        return self.files_for(path).source(path)

    def files_for(self, path: Path) -> Workspace:
        """A workspace in which `path` has the text that the editor shows."""
        buffer = self.buffers.get(path)
        is_shared = buffer is None or buffer.state is BufferState.CURRENT
        return self.files if is_shared else self.scratch(path)

    def scratch(self, path: Path) -> Workspace:
        """Like `files_for`, but always a new workspace, which the caller may change."""
        files = Workspace(self.files.links)
        for buffer in self.buffers.values():
            if buffer.state is BufferState.CURRENT or buffer.source.path == path:
                files.set_buffer(buffer.source)
        return files

    def reading(self, path: Path) -> AbstractContextManager[None]:
        """Wrap a request about a buffer, so that the files that it reads are polled too."""
        return self.files.reading_more(path) if path in self.buffers else nullcontext()

    def excludes(self, path: Path) -> bool:
        return path.is_absolute() and settings_for(self.files, path, self.options).excludes(path)

    def dialect_of(self, path: Path, *, named: bool = False) -> str | None:
        """None for a file that is not a plan, or is excluded. An open buffer counts as named."""
        return self._dialect_in(self.files, path, named)

    def _dialect_in(self, files: Workspace, path: Path, named: bool) -> str | None:
        buffer = self.buffers.get(path)
        try:
            if self.excludes(path):
                return None
            # Opening a huge or binary file does not mean that it is a plan.
            named = (named or buffer is not None) and _is_readable_candidate(files, path)
            found = recognise(files, path, named=named)
        except Exception:
            log.exception("Recognising %s failed", path)
            found = None
        # A half-typed plan may look like no plan, or like another dialect, so it keeps its own.
        either = (found, buffer and buffer.dialect)
        return next((name for name in dialects.NAMES if name in either), None)

    def _check(self, files: Workspace, path: Path, check_reason: CheckReason) -> Checked | None:
        name = self._dialect_in(files, path, named=check_reason is not CheckReason.FOUND)
        return check_file(files, path, self.options, check_reason, name) if name else None

    # Closed files

    @property
    def unchecked(self) -> int:
        """The number of plans that wait for a `step`."""
        return len(self._closed_to_check)

    @property
    def backlog(self) -> int:
        """`unchecked`, plus one while folders are being listed."""
        return self.unchecked + self.tracker.busy

    def step(self, urgent: Callable[[], bool] = never) -> None:
        """List one folder, or else check one closed plan. The check stops if `urgent()` is true."""
        if self.tracker.busy:
            added_or_removed = sorted(self.tracker.step())
            self._closed_to_check |= dict.fromkeys(added_or_removed)
            if added_or_removed:
                self._compare_buffers_with_disk()
                self.files.notice(*added_or_removed)
        elif self._closed_to_check:
            path = self._next_closed()
            del self._closed_to_check[path]
            try:
                if path not in self.buffers:
                    self._check_closed(path, urgent)
            except Interrupted:
                self._closed_to_check = {path: None} | self._closed_to_check
        self.flush()

    def _next_closed(self) -> Path:
        """The plans beside an open one come first, since the user is working there."""
        beside = self.tracker.plans_beside(self.buffers)
        waiting = (path for path in beside if path in self._closed_to_check)
        return next(chain(waiting, self._closed_to_check))

    def _check_closed(self, path: Path, urgent: Callable[[], bool] = never) -> None:
        checked = None
        if path in self.tracker.plans_in(path.parent):
            with self._in_background(path, path.parent, urgent):
                checked = self._check(self.files, path, CheckReason.FOUND)
        else:
            self.files.forget(path)
        self._listener.checked(path, checked)

    def keep(
        self,
        key: Hashable,
        folder: Path,
        compute: Callable[[], T],
        urgent: Callable[[], bool] = never,
    ) -> T:
        """Cache `compute()` until a file that it read changes. The result must hold no file's text.

        Raises `Interrupted` if `urgent()` becomes true.
        """
        if key not in self._kept:
            with self._in_background(_Kept(key), folder, urgent):
                self._kept[key] = compute()
        return cast("T", self._kept[key])

    def has_kept(self, key: Hashable) -> bool:
        return key in self._kept

    @contextmanager
    def _in_background(
        self, reader: Hashable, folder: Path, urgent: Callable[[], bool]
    ) -> Iterator[None]:
        self._last_reader = reader
        with self.files.reading(reader), self.files.interruptible(urgent):
            yield
        # Plans in one folder read each other, so memory is freed only between folders.
        if folder != self._last_folder:
            self._last_folder = folder
            self.files.trim([*self.buffers, reader])

    # The disk

    def poll(self, others: int) -> None:
        """Look for changes in everything that the buffers read, and in `others` more paths."""
        self.files.trim([*self.buffers, self._last_reader])
        self._last_reader = self._last_reader if self.backlog else None
        self._compare_buffers_with_disk()
        self.files.refresh(self.files.inputs(self.buffers))
        if sum(1 for _ in islice(self._sweep, others)) < others:
            self._sweep = self._look_at_everything()
            list(islice(self._sweep, others))

    def _look_at_everything(self) -> Iterator[None]:
        for key in self.files.inputs():
            self.files.refresh([key])
            yield
        for folder in list(self.tracker.folders):
            self.tracker.look_at(folder)
            yield

    def _queue_stale_readers(self) -> None:
        stale = self.files.take_stale()
        for path in sorted(reader for reader in stale if isinstance(reader, Path)):
            (self._open_to_check if path in self.buffers else self._closed_to_check)[path] = None
        self._outdate([reader.key for reader in stale if isinstance(reader, _Kept)])
        self._settings.notice_stale(stale)
        self.tracker.restart_if_settings_changed(stale)

    def _outdate(self, keys: list[Hashable]) -> None:
        for key in keys:
            self._kept.pop(key, None)
            self.files.forget(_Kept(key))
        if keys:
            self._listener.outdated()


def _is_finished(checked: Checked, files: Workspace) -> bool:
    try:
        return checked.plan is not None and checked.dialect.finished(files, checked.source.path)
    except Exception:
        log.exception("Finding out whether %s is finished failed", checked.source.path)
        return False


def _is_readable_candidate(files: Workspace, path: Path) -> bool:
    return any(path_matches(path).values()) and files.source(path) is not None
