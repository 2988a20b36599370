"""The only code that writes a user's file: under a lock, by atomic rename."""

import os
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO

_DEFAULT_TIMEOUT = 30.0
_RETRY_SECONDS = 0.02


class WriteError(Exception):
    """The file was left as it was. The message says why."""


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold `<path>.lock`, the lock that the emoji format's own scripts take."""
    lock = Path(f"{os.path.realpath(path)}.lock")
    try:
        handle = _acquire(lock, _timeout())
    except OSError as error:
        raise WriteError(f"cannot lock {path}: {error.strerror}") from error
    try:
        yield
    finally:
        # Removed while still held, so that no waiter ends up holding a lock on a dead file.
        with suppress(OSError):
            # The format's scripts remove it even while they wait, so it may be another's by now.
            if _is_at(handle, lock):
                lock.unlink()
        handle.close()
        if os.name == "nt":  # Windows removes no open file, so this spares a waiter's lock.
            with suppress(OSError):
                lock.unlink()


def _timeout() -> float:
    setting = os.environ.get("PLAN_LOCK_TIMEOUT") or _DEFAULT_TIMEOUT
    with suppress(ValueError):
        if (seconds := float(setting)) >= 0:
            return seconds
    raise WriteError(f"PLAN_LOCK_TIMEOUT must be a number of seconds, not {setting!r}")


def _acquire(lock: Path, timeout: float) -> IO[bytes]:
    import portalocker  # Slow to load, and most runs write nothing.

    deadline = time.monotonic() + timeout
    while True:
        handle = lock.open("ab")
        try:
            portalocker.lock(handle, portalocker.LOCK_EX | portalocker.LOCK_NB)
        except portalocker.LockException as error:
            handle.close()
            if not isinstance(error, portalocker.AlreadyLocked):
                raise WriteError(f"cannot lock {lock}: {error}") from error
            if time.monotonic() >= deadline:
                raise WriteError(f"another writer has held {lock} for {timeout:g} s") from None
            time.sleep(_RETRY_SECONDS)
            continue
        if _is_at(handle, lock):
            return handle
        handle.close()  # The last holder removed this file: lock the one that is there now.


def _is_at(handle: IO[bytes], path: Path) -> bool:
    try:
        return os.path.samestat(os.fstat(handle.fileno()), path.stat())
    except FileNotFoundError:
        return False


def replace_text(path: Path, text: str, expected: str | None) -> None:
    """Write `text`, if the file still holds `expected` (None: if there is no file yet).

    Call it inside `locked`. The file keeps its mode, and a symbolic link stays one.
    """
    target = Path(os.path.realpath(path))
    # The lock makes one name enough, so a draft that a killed writer left is soon swept away.
    draft = target.with_name(f".{target.name}.planls")
    try:
        if expected is not None and target.exists() and not os.access(target, os.W_OK):
            raise WriteError(f"cannot write {path}: it is read-only")
        draft.unlink(missing_ok=True)
        # A new file takes the default mode. A rewrite stays private until it has the original's.
        opener = partial(os.open, mode=0o666 if expected is None else 0o600)
        with open(draft, "xb", opener=opener) as stream:
            stream.write(text.encode("utf-8"))
            stream.flush()
            os.fsync(stream.fileno())
        # Some writers take no lock, so look once more just before the rename.
        present = target.read_bytes() if target.exists() else None
        if present != (None if expected is None else expected.encode("utf-8")):
            raise WriteError(f"{path} was changed by someone else meanwhile; run again")
        if present is not None:
            _copy_access(target, draft)
        draft.replace(target)
    except OSError as error:
        raise WriteError(f"cannot write {path}: {error.strerror}") from error
    except UnicodeEncodeError as error:
        raise WriteError(f"cannot write {path}: the new text is not valid UTF-8") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _copy_access(original: Path, draft: Path) -> None:
    if sys.platform != "win32":
        status = original.stat()
        # Only root may give a file away, but anyone may keep a group that they are in.
        with suppress(OSError):
            os.chown(draft, -1, status.st_gid)
            os.chown(draft, status.st_uid, -1)
    shutil.copymode(original, draft)
