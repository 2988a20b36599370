"""Scheduling checks: open documents at once, and closed ones while the client is idle."""

import asyncio
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from planls.engine.session import Session
from planls.engine.session_files import Interrupted, never
from planls.lsp import garbage_collection

T = TypeVar("T")

_COALESCING = 0.002
_SLICE = 0.002
_POLL_EVERY = 1.0
_PAUSE_AFTER_MESSAGE = 0.05
_PAUSE_AFTER_EDIT = 0.3  # Longer than the gaps in typing.
_PAUSE_BEFORE_COLLECTING = 3.0
# Also with a client that offers to watch files: Helix reports only the changes that it makes.
_PATHS_PER_POLL = 250
_LONG_BACKLOG = 500  # Checking this many plans takes a few seconds.


class Timer:
    """Calls an action once, after a delay."""

    def __init__(self, delay: float, action: Callable[[], None]) -> None:
        self._delay, self._action = delay, action
        self._handle: asyncio.TimerHandle | None = None

    def start(self, *, at_once: bool = False) -> None:
        """Does nothing if the timer is running."""
        if self._handle is None:
            delay = 0 if at_once else self._delay
            self._handle = asyncio.get_running_loop().call_later(delay, self._fire)

    def cancel(self) -> None:
        if self._handle:
            self._handle.cancel()
        self._handle = None

    def _fire(self) -> None:
        self._handle = None
        self._action()


class Scheduler:
    def __init__(self, session: Session) -> None:
        self.is_wanted: Callable[[], bool] = never
        """Whether a message is waiting."""
        self.on_step: Callable[[], None] = lambda: None
        self._session = session
        self._flush = Timer(_COALESCING, self.flush)
        self._poll = Timer(_POLL_EVERY, self._look_at_disk)
        self._worker: asyncio.Task[None] | None = None
        self._is_stopped = False
        self._quiet_at = self._slice_ends = self._changed_at = 0.0
        self._holds = 0
        self._stepped = asyncio.Event()

    def start(self) -> None:
        self._poll.start()

    def stop(self) -> None:
        self._is_stopped = True
        self._flush.cancel()
        self._poll.cancel()
        if self._worker:
            self._worker.cancel()

    def pause_background(self, *, edit: bool = False) -> None:
        """Pause the background work, because the client has just sent a message."""
        pause = _PAUSE_AFTER_EDIT if edit else _PAUSE_AFTER_MESSAGE
        self._quiet_at = max(self._quiet_at, time.monotonic() + pause)

    def flush_soon(self) -> None:
        """Check a single edit at once, and a burst of edits when it ends."""
        before, self._changed_at = self._changed_at, time.monotonic()
        self._flush.cancel()
        self._flush.start(at_once=self._changed_at - before > _COALESCING)

    def flush(self) -> None:
        self._flush.cancel()
        self._session.flush()
        if self._has_work and (self._worker is None or self._worker.done()):
            self._worker = asyncio.create_task(self._work())

    @property
    def _has_work(self) -> bool:
        return self._session.tracker.busy if self._holds else bool(self._session.backlog)

    @property
    def has_long_backlog(self) -> bool:
        """Whether the background check will take too long for a request to wait for it."""
        return self._session.backlog > _LONG_BACKLOG

    @contextmanager
    def checks_held_back(self) -> Iterator[None]:
        """Check no closed plans meanwhile, because the user is waiting for something else."""
        self._holds += 1
        try:
            yield
        finally:
            self._holds -= 1
            if not self._is_stopped:
                self._flush.start()

    async def _wait_until_idle(self) -> None:
        """Wait until the client is idle, so that background work delays no request."""
        await asyncio.sleep(0)
        while (wait := self._quiet_at - time.monotonic()) > 0:
            await asyncio.sleep(wait)
        self.flush()
        self._slice_ends = time.monotonic() + _SLICE

    async def listed(self) -> None:
        """Wait until every plan in the workspace has been found."""
        await self._wait_while(lambda: self._session.tracker.busy)

    async def settled(self) -> None:
        """Wait until every plan in the workspace has been found and checked."""
        await self._wait_while(lambda: bool(self._session.backlog))

    async def _wait_while(self, is_busy: Callable[[], bool]) -> None:
        self.flush()
        while is_busy():
            await self._stepped.wait()
        self.flush()  # An edit may have come meanwhile.

    async def kept(self, key: Hashable, folder: Path, compute: Callable[[], T]) -> T:
        """`Session.keep`, as one slice of a request that reads the whole workspace."""
        while True:
            if time.monotonic() > self._slice_ends or self.is_wanted():
                await self._wait_until_idle()
            with suppress(Interrupted):
                return self._session.keep(key, folder, compute, self.is_wanted)

    async def _work(self) -> None:
        while self._has_work:
            await self._wait_until_idle()
            try:
                self._session.step(self.is_wanted)
            finally:
                self._stepped.set()
                self._stepped.clear()
            self.on_step()

    def _look_at_disk(self) -> None:
        self._poll.start()
        self._session.poll(_PATHS_PER_POLL)
        self.flush()
        is_idle = time.monotonic() > self._quiet_at + _PAUSE_BEFORE_COLLECTING
        if is_idle and not self._session.backlog:
            garbage_collection.collect_if_due()
