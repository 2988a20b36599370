"""An editor's session: which files to check again after a change, and in what order.

Nothing here keeps time. The caller says when to `flush` the open buffers, when to `poll` the disk
and when there is a moment for a `step` of the work on closed files.
"""

import logging
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeVar, cast

from planls import dialects
from planls.config import Options
from planls.engine.checking import Checked, CheckReason, check_file
from planls.engine.detection import path_matches, recognise
from planls.engine.plan_tracker import PlanTracker
from planls.engine.session_files import Interrupted, SessionFiles, never
from planls.engine.settings import settings_for
from planls.text import Source
from planls.workspace import Workspace

log = logging.getLogger(__name__)

T = TypeVar("T")


class Listener(Protocol):
    def checked(self, path: Path, checked: Checked | None) -> None:
        """A file's findings may have changed. None: it is no plan, or no longer our business."""

    def outdated(self) -> None:
        """Something that `Session.keep` held has been dropped."""

    def complain(self, message: str) -> None: ...


@dataclass
class Buffer:
    source: Source
    check_reason: CheckReason = CheckReason.OPENED
    dialect: str | None = None
    checked: Checked | None = None


class _Kept(NamedTuple):
    key: Hashable


class Session:
    def __init__(self, listener: Listener) -> None:
        self.files = SessionFiles(listener.complain)
        self.options = Options()
        self.buffers: dict[Path, Buffer] = {}
        self.tracker = PlanTracker(self.files)
        self._listener = listener
        # Dictionaries serve as ordered sets.
        self._due: dict[Path, None] = {}
        self._waiting: dict[Path, None] = {}
        self._kept: dict[Hashable, Any] = {}
        self._sweep: Iterator[None] = iter(())
        self._last_folder: Path | None = None
        self._last_reader: Hashable = None

    # What the editor tells

    def configure(self, options: Options) -> None:
        self.options = options
        self._due |= dict.fromkeys(self.buffers)
        self._waiting |= dict.fromkeys(self.tracker.plans())
        self._outdate(list(self._kept))
        self.tracker.restart(options)

    def open(self, source: Source) -> None:
        # What the background read for this plan may not have been polled for a while.
        self.files.refresh(self.files.inputs([source.path]))
        self.buffers[source.path] = Buffer(source)
        self._set(source)

    def edit(self, source: Source) -> None:
        buffer = self.buffers[source.path]
        if _is_replaced(buffer.source.text, source.text):
            buffer.dialect = None
        buffer.source, buffer.check_reason = source, CheckReason.NAMED
        self._set(source)

    def close(self, path: Path) -> None:
        del self.buffers[path]
        self._due.pop(path, None)
        self.files.close_buffer(path)
        self.tracker.notice(path)
        self._check_closed(path)

    def notice(self, paths: Iterable[Path]) -> None:
        """These may have been created, changed or deleted."""
        paths = set(paths)
        self.files.notice(*paths)
        for path in paths:
            self.tracker.notice(path)

    def _set(self, source: Source) -> None:
        self.files.set_buffer(source)
        self._due[source.path] = None

    # Open buffers

    def flush(self) -> None:
        """Check the buffers that were edited, then those that read something that changed."""
        self._sort_stale()
        while self._due:
            path = next(iter(self._due))
            del self._due[path]
            buffer = self.buffers[path]
            with self.files.reading(path):
                buffer.checked = self._check(path, buffer.check_reason)
            buffer.dialect = buffer.checked.dialect.name if buffer.checked else None
            self._listener.checked(path, buffer.checked)

    def current(self, path: Path) -> Checked | None:
        """A buffer's last check, or a new one of a closed file, as if it had just been opened."""
        if path in self.buffers:
            return self.buffers[path].checked
        self.files.notice(path)
        return self._check(path, CheckReason.OPENED)

    def current_source(self, path: Path) -> Source | None:
        """The text of any file, which is looked at again if it is closed."""
        if path not in self.buffers:
            self.files.notice(path)
        return self.files.source(path)

    def reading(self, path: Path) -> AbstractContextManager[None]:
        """For a request about a buffer: what it reads is polled along with what the check read."""
        return self.files.reading_more(path) if path in self.buffers else nullcontext()

    def excludes(self, path: Path) -> bool:
        return path.is_absolute() and settings_for(self.files, path, self.options).excludes(path)

    def scratch(self) -> Workspace:
        """The same files, to try edits on."""
        files = SessionFiles(complain=lambda _: None)
        for buffer in self.buffers.values():
            files.set_buffer(buffer.source)
        return files

    def dialect_of(self, path: Path, *, named: bool = False) -> str | None:
        """None for a file that is no plan, or is excluded. An open buffer counts as named."""
        buffer = self.buffers.get(path)
        try:
            if self.excludes(path):
                return None
            # To open a huge or binary file is not to say that it is a plan.
            named = (named or buffer is not None) and self._is_text(path)
            found = recognise(self.files, path, named=named)
        except Exception:
            log.exception("Recognising %s failed", path)
            found = None
        # A half-typed plan may pass for no plan, or for one of a dialect that asks for less.
        either = (found, buffer and buffer.dialect)
        return next((name for name in dialects.NAMES if name in either), None)

    def _is_text(self, path: Path) -> bool:
        return any(path_matches(path).values()) and self.files.source(path) is not None

    def _check(self, path: Path, check_reason: CheckReason) -> Checked | None:
        name = self.dialect_of(path, named=check_reason is not CheckReason.FOUND)
        return check_file(self.files, path, self.options, check_reason, name) if name else None

    # Closed files

    @property
    def backlog(self) -> int:
        """The plans that wait for a `step`, and one more while folders are being listed."""
        return len(self._waiting) + self.tracker.busy

    def step(self, urgent: Callable[[], bool] = never) -> None:
        """List one folder, or else check one closed plan. A check gives way to `urgent`."""
        if self.tracker.busy:
            news = sorted(self.tracker.step())
            self._waiting |= dict.fromkeys(news)
            self.files.notice(*news)
        elif self._waiting:
            path = next(iter(self._waiting))
            del self._waiting[path]
            try:
                if path not in self.buffers:
                    self._check_closed(path, urgent)
            except Interrupted:
                self._waiting = {path: None} | self._waiting
        self.flush()

    def _check_closed(self, path: Path, urgent: Callable[[], bool] = never) -> None:
        checked = None
        if path in self.tracker.plans_in(path.parent):
            with self._in_background(path, path.parent, urgent):
                checked = self._check(path, CheckReason.FOUND)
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
        """`compute()`, kept until what it read changes. It must hold on to no file's text.

        Raises `Interrupted` to give way to `urgent`.
        """
        if key not in self._kept:
            with self._in_background(_Kept(key), folder, urgent):
                self._kept[key] = compute()
        return cast("T", self._kept[key])

    @contextmanager
    def _in_background(
        self, reader: Hashable, folder: Path, urgent: Callable[[], bool]
    ) -> Iterator[None]:
        self._last_reader = reader
        with self.files.reading(reader), self.files.giving_way(urgent):
            yield
        # Plans in a folder read each other, and `reader` holds what all folders share.
        if folder != self._last_folder:
            self._last_folder = folder
            self.files.trim([*self.buffers, reader])

    # The disk

    def poll(self, others: int) -> None:
        """Look again at all that the buffers read, and at so many other files and folders."""
        self.files.trim([*self.buffers, self._last_reader])
        self._last_reader = self._last_reader if self.backlog else None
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

    def _sort_stale(self) -> None:
        stale = self.files.take_stale()
        for path in sorted(reader for reader in stale if isinstance(reader, Path)):
            (self._due if path in self.buffers else self._waiting)[path] = None
        self._outdate([reader.key for reader in stale if isinstance(reader, _Kept)])
        self.tracker.restart_if_settings_changed(stale)

    def _outdate(self, keys: list[Hashable]) -> None:
        for key in keys:
            self._kept.pop(key, None)
            self.files.forget(_Kept(key))
        if keys:
            self._listener.outdated()


def _is_replaced(old: str, new: str) -> bool:
    """Whether an edit left neither the start nor the end of the text, as a paste over all does."""
    part = max(len(old) // 4, 1)
    return not (new.startswith(old[:part]) or new.endswith(old[-part:]))
