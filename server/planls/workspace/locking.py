"""The lock that a writer holds on a file."""

import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

_DEFAULT_TIMEOUT = 30.0
_RETRY_SECONDS = 0.02
# Windows denies access to a lock file for the moment in which its last holder is removing it.
_OPEN_ATTEMPTS = 25 if sys.platform == "win32" else 1
_NO_LINK_OR_PIPE = getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)
_TERMINATING = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


class WriteError(Exception):
    """Nothing was written. The message says why, and `path` is the file that was in the way."""

    def __init__(self, message: str, path: Path | None = None) -> None:
        super().__init__(message)
        self.path = path


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold `<path>.lock`, the same lock that `plan.sh` takes."""
    lock = Path(f"{os.path.realpath(path)}.lock")
    handles: list[IO[bytes]] = []  # Filled by `_acquire`, so that a signal in it leaves no lock.
    with _exit_on_termination():
        try:
            try:
                _acquire(lock, _timeout(), handles)
            except OSError as error:
                reason = f"{lock.name} is a link" if os.path.islink(lock) else error.strerror
                raise WriteError(f"cannot lock {path}: {reason}", path) from error
            except WriteError as error:
                error.path = path
                raise
            yield
        finally:
            for handle in handles:
                _release(handle, lock)


@contextmanager
def _exit_on_termination() -> Iterator[None]:
    """Turn SIGTERM and SIGHUP into `SystemExit`, so that locks and drafts are removed."""
    in_main_thread = threading.current_thread() is threading.main_thread()
    unhandled = [
        n for n in _TERMINATING if in_main_thread and signal.getsignal(n) == signal.SIG_DFL
    ]
    for number in unhandled:
        signal.signal(number, lambda received, _: sys.exit(128 + received))
    try:
        yield
    finally:
        for number in unhandled:
            signal.signal(number, signal.SIG_DFL)


def _timeout() -> float:
    setting = os.environ.get("PLAN_LOCK_TIMEOUT") or _DEFAULT_TIMEOUT
    with suppress(ValueError):
        if (seconds := float(setting)) >= 0:
            return seconds
    raise WriteError(f"PLAN_LOCK_TIMEOUT must be a number of seconds, not {setting!r}")


def _acquire(lock: Path, timeout: float, handles: list[IO[bytes]]) -> None:
    import portalocker  # Slow to load, and most runs write nothing.

    deadline = time.monotonic() + timeout
    while True:
        if os.path.islink(lock):  # Windows has no O_NOFOLLOW.
            raise OSError
        handles.append(_open_lock(lock))
        try:
            portalocker.lock(handles[0], portalocker.LOCK_EX | portalocker.LOCK_NB)
        except portalocker.LockException as error:
            handles.pop().close()
            if not isinstance(error, portalocker.AlreadyLocked):
                raise WriteError(f"cannot lock {lock}: {error}") from error
            if time.monotonic() >= deadline:
                raise WriteError(f"another writer has held {lock} for {timeout:g} s") from None
            time.sleep(_RETRY_SECONDS)
            continue
        if _is_at(handles[0], lock):
            return
        handles.pop().close()  # The last holder removed this file: lock the one that is there now.


def _open_lock(lock: Path) -> IO[bytes]:
    for _ in range(_OPEN_ATTEMPTS - 1):
        with suppress(PermissionError):
            return open(lock, "ab", opener=_open_plain_file)
        time.sleep(_RETRY_SECONDS)
    return open(lock, "ab", opener=_open_plain_file)


def _open_plain_file(name: str, flags: int) -> int:
    return os.open(name, flags | _NO_LINK_OR_PIPE, 0o666)


def _release(handle: IO[bytes], lock: Path) -> None:
    import portalocker

    # Remove the file while it is still locked, so that no waiter locks a file that is then removed.
    with suppress(OSError, portalocker.LockException):
        if os.name != "nt":
            # After a signal in `_acquire` we may not hold it. If another writer does, this raises.
            portalocker.lock(handle, portalocker.LOCK_EX | portalocker.LOCK_NB)
        # `plan.sh` removes the file even while it waits, so it may be another writer's by now.
        if _is_at(handle, lock):
            lock.unlink()
    handle.close()
    if os.name == "nt":  # Windows cannot remove an open file, so a waiter's lock survives this.
        with suppress(OSError):
            lock.unlink()


def _is_at(handle: IO[bytes], path: Path) -> bool:
    try:
        return os.path.samestat(os.fstat(handle.fileno()), path.stat())
    except FileNotFoundError:
        return False
