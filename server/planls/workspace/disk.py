"""Reading the file system without raising, blocking on a pipe or reading a huge file."""

import os
import stat
import sys
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from planls.text import BOM, Source, Span, line_around


class Kind(Enum):
    FILE = auto()
    """Anything but a folder, so that a pipe with a plan's name is reported and not missed."""
    FOLDER = auto()
    LINKED_FOLDER = auto()


class Unreadable(NamedTuple):
    """A file that exists but cannot be read as text. `reason` is a whole sentence."""

    reason: str
    too_large: bool = False
    shown: str = ""
    """The text up to the end of the line with the first bad character, to quote in a report."""
    span: Span = Span(0, 0)
    """Where that character is in `shown`."""


_INVALID_NAME = 123  # What Windows answers for a name with a character such as `?`.
_JUNCTION = 0xA0000003  # The tag of Windows' older kind of link to a folder.

OUTSIDE = Unreadable("This link leads outside the project, so planls does not follow it.")


def read(path: Path, limit: int) -> Source | Unreadable | None:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            return Unreadable("This is not a regular file.")
        if status.st_size > limit:
            return too_large(limit)
        return decoded(path, path.read_bytes(), limit)
    except (FileNotFoundError, NotADirectoryError):
        return Unreadable("This link points at nothing.") if os.path.islink(path) else None
    except OSError as error:
        if getattr(error, "winerror", None) == _INVALID_NAME:
            return None
        return Unreadable(f"This file cannot be read: {error.strerror}.")
    except ValueError:  # No file has such a name: it holds a NUL or half a surrogate pair.
        return None


def decoded(path: Path, content: bytes, limit: int) -> Source | Unreadable:
    try:
        return screened(Source.of(path, content.decode("utf-8")), limit)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        reason = (
            f"This file is not UTF-8 text: line {line} holds the byte "
            f"0x{error.object[error.start]:02X}. Save it as UTF-8."
        )
        offset = len(error.object[: error.start].decode("utf-8").removeprefix(BOM))
        return _at(offset, error.object.decode("utf-8-sig", "replace"), reason)


def screened(source: Source, limit: int) -> Source | Unreadable:
    """Refuse text, from the disk or from an editor, that is too large or binary."""
    if len(source.text) > limit:
        return too_large(limit)
    if (offset := source.text.find("\0")) >= 0:
        line = source.lines.position(offset).line
        reason = (
            f"Line {line} holds a NUL byte, so tools take this file for binary. "
            "Remove the byte or, if the file is UTF-16, save it as UTF-8."
        )
        return _at(offset, source.text, reason)
    return source


def _at(offset: int, text: str, reason: str) -> Unreadable:
    shown = text[: line_around(text, offset).end]
    return Unreadable(reason, shown=shown, span=Span(offset, offset + 1))


def too_large(limit: int) -> Unreadable:
    return Unreadable(f"This file is larger than {limit // 1_000_000} MB, the limit.", True)


def stamp(path: Path) -> tuple[int, ...] | None:
    """A value that changes when the file does."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def kind(path: Path) -> Kind | None:
    if os.path.isdir(path):
        return Kind.LINKED_FOLDER if os.path.islink(path) or _is_junction(path) else Kind.FOLDER
    return Kind.FILE if os.path.lexists(path) else None


def entries(folder: Path) -> dict[str, Kind]:
    try:
        with os.scandir(folder) as found:
            return {entry.name: _kind_of(entry) for entry in found}
    except (OSError, ValueError):
        return {}


def _kind_of(entry: os.DirEntry[str]) -> Kind:
    if entry.is_symlink():
        return Kind.LINKED_FOLDER if os.path.isdir(entry.path) else Kind.FILE
    if not entry.is_dir():
        return Kind.FILE
    return Kind.LINKED_FOLDER if _is_junction(entry) else Kind.FOLDER


def _is_junction(folder: Path | os.DirEntry[str]) -> bool:
    if sys.platform == "win32":
        with suppress(OSError):
            return folder.stat(follow_symlinks=False).st_reparse_tag == _JUNCTION
    return False


def absolute_path(given: str | os.PathLike[str]) -> Path:
    """A path that someone typed, in the letter case that the disk has.

    Windows and macOS open `01-01-PLAN.md` as `01-01-plan.md` too, but a plan's name has meaning.
    """
    path = Path(os.path.abspath(given))
    return path if sys.platform == "linux" else _as_stored(path, Path.cwd())


def _as_stored(path: Path, here: Path) -> Path:
    if not path.name or path == here:
        return path
    folder, name = _as_stored(path.parent, here), path.name
    if os.path.lexists(path) and name not in (names := entries(folder)):
        name = next((each for each in names if each.casefold() == name.casefold()), name)
    return folder / name
