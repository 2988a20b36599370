"""The only code that writes a user's files: under a lock, by atomic rename, all or nothing."""

import os
import shutil
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from planls.findings import RenameFile
from planls.workspace.links import real_path
from planls.workspace.locking import WriteError, locked

__all__ = ["FileWrite", "WriteError", "locked", "replace_text", "require_writable", "write_files"]

# Windows refuses to replace a file while any program has it open, even for reading.
_RENAME_ATTEMPTS = 50 if sys.platform == "win32" else 1
_RETRY_SECONDS = 0.04
_SPARE_OPEN_FILES = 64


class FileWrite(NamedTuple):
    path: Path
    text: str
    expected: str | None
    """What the file must still hold, or None for a file that must not exist yet."""


def write_files(writes: Sequence[FileWrite], renames: Sequence[RenameFile] = ()) -> None:
    """Edit and create files, then rename files in order. On any failure, undo all of it.

    It takes the locks and makes missing folders itself, and raises `WriteError`. A rename never
    replaces a file. The caller decides whether a path may be written: see `Workspace.may_write`.
    """
    paths = [*(write.path for write in writes), *(path for pair in renames for path in pair)]
    _allow_open_files(len(paths))
    with ExitStack() as stack:
        for path in paths:
            with _failing_as(path):
                stack.enter_context(_folder_for(path))
        # One order for all writers avoids deadlock. Names that differ in case may be one file.
        for _, path in sorted({str(real_path(p)).casefold(): p for p in paths}.items()):
            stack.enter_context(locked(path))
        _commit(writes, renames)


def _allow_open_files(locks: int) -> None:
    """Each lock is an open file, and macOS allows only 256 of those by default."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < locks + _SPARE_OPEN_FILES:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (locks + _SPARE_OPEN_FILES, hard))


def replace_text(path: Path, text: str, expected: str | None) -> None:
    """Write one file, for a caller that is already inside `locked`."""
    _commit([FileWrite(path, text, expected)], ())


def require_writable(path: Path) -> None:
    if os.path.exists(path) and not os.access(path, os.W_OK):
        raise WriteError(f"cannot write {path}: it is read-only", path)


def _commit(writes: Sequence[FileWrite], renames: Sequence[RenameFile]) -> None:
    """A file keeps its mode, and a symbolic link stays a link."""
    several = len(writes) + len(renames) > 1
    with ExitStack() as drafts, ExitStack() as undo:
        # Everything that needs disk space happens before any file changes.
        prepared = []
        for path, text, expected in writes:
            require_writable(path)
            target, backup = real_path(path), None
            with _failing_as(path):
                draft = drafts.enter_context(_draft(target, "planls", text))
                if several and expected is not None:
                    backup = drafts.enter_context(_draft(target, "planls-old", expected))
            prepared.append((target, draft, backup))
        for write in writes:
            with _failing_as(write.path):
                _require_unchanged(write)
        for write, (target, draft, backup) in zip(writes, prepared, strict=True):
            if several:
                undo.callback(_restore, target, draft, backup)
            with _failing_as(write.path):
                _rename(draft, target)
        for old, new in renames:
            with _failing_as(old):
                # On macOS and Windows, a name that differs only in case is the file itself.
                if os.path.lexists(new) and not _differs_only_in_case(old, new):
                    raise WriteError(f"cannot rename {old}: {new} exists", old)
                undo.callback(_rename_back, old, new)
                _rename(old, new)
        undo.pop_all()


@contextmanager
def _failing_as(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise WriteError(f"cannot write {path}: {error.strerror}", path) from error
    except UnicodeEncodeError as error:
        raise WriteError(f"cannot write {path}: the new text is not valid UTF-8", path) from error


@contextmanager
def _folder_for(path: Path) -> Iterator[None]:
    """Make the missing folders above `path`, and remove those that end up empty."""
    missing = [folder for folder in path.parents if not os.path.lexists(folder)]
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield
    finally:
        for folder in missing:
            with suppress(OSError):
                folder.rmdir()


@contextmanager
def _draft(target: Path, suffix: str, text: str) -> Iterator[Path]:
    """A file beside `target`, ready to replace it."""
    # The name is fixed, so the next write removes a draft that a killed writer left behind.
    draft, exists = target.with_name(f".{target.name}.{suffix}"), target.exists()
    try:
        draft.unlink(missing_ok=True)
        # A new file takes the default mode. A rewrite stays private until it has the original's.
        with open(draft, "xb", opener=partial(os.open, mode=0o600 if exists else 0o666)) as stream:
            stream.write(text.encode("utf-8"))
            stream.flush()
            os.fsync(stream.fileno())
        if exists:
            _copy_access(target, draft)
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def _require_unchanged(write: FileWrite) -> None:
    """Editors and agents take no lock, so compare once more just before the rename."""
    path, _, expected = write
    present = path.read_bytes() if path.exists() else None
    if present != (None if expected is None else expected.encode("utf-8")):
        raise WriteError(f"{path} was changed by someone else meanwhile; run again", path)


def _differs_only_in_case(old: Path, new: Path) -> bool:
    return str(old).casefold() == str(new).casefold() and new.name not in os.listdir(new.parent)


def _rename(old: Path, new: Path) -> None:
    for _ in range(_RENAME_ATTEMPTS - 1):
        with suppress(PermissionError):
            old.replace(new)
            return
        time.sleep(_RETRY_SECONDS)
    try:
        old.replace(new)
    except PermissionError as error:
        if sys.platform == "win32":  # It says only "Access is denied".
            error.strerror = "another program has it open, or access is denied"
        raise


def _restore(target: Path, draft: Path, backup: Path | None) -> None:
    if draft.exists():
        return  # It never replaced the target.
    with _failing_as(target):
        if backup:
            _rename(backup, target)
        else:
            target.unlink()


def _rename_back(old: Path, new: Path) -> None:
    with _failing_as(new):
        if os.path.lexists(new) and new.name in os.listdir(new.parent):
            _rename(new, old)


def _copy_access(original: Path, draft: Path) -> None:
    if sys.platform != "win32":
        status = original.stat()
        # Only root may give a file away, but anyone may keep a group that they are in.
        with suppress(OSError):
            os.chown(draft, -1, status.st_gid)
            os.chown(draft, status.st_uid, -1)
    shutil.copymode(original, draft)
