"""Reading the file system. Nothing here raises, blocks on a pipe or reads without a bound."""

import os
import stat
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from planls.text import Source


class Kind(Enum):
    FILE = auto()
    """Anything that is no folder, so that a pipe with a plan's name is reported, not missed."""
    FOLDER = auto()
    LINKED_FOLDER = auto()


class Unreadable(NamedTuple):
    """A file that is there but gives no text. `reason` is a whole sentence."""

    reason: str
    too_large: bool = False


def read(path: Path, limit: int) -> Source | Unreadable | None:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            return Unreadable("This is not a regular file.")
        if status.st_size > limit:
            return too_large(limit)
        return screened(Source.of(path, path.read_bytes().decode("utf-8")), limit)
    except (FileNotFoundError, NotADirectoryError):
        return Unreadable("This link points at nothing.") if os.path.islink(path) else None
    except OSError as error:
        return Unreadable(f"This file cannot be read: {error.strerror}.")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        return Unreadable(
            f"This file is not UTF-8 text: line {line} holds the byte "
            f"0x{error.object[error.start]:02X}. Save it as UTF-8."
        )
    except ValueError:  # No file has such a name: it holds a NUL or half a surrogate pair.
        return None


def screened(source: Source, limit: int) -> Source | Unreadable:
    """Hold text, from the disk or from an editor, to what planls takes."""
    if len(source.text) > limit:
        return too_large(limit)
    if "\0" in source.text:
        return Unreadable("This file holds NUL bytes, so it is binary or UTF-16. Save it as UTF-8.")
    return source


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
        return Kind.LINKED_FOLDER if os.path.islink(path) else Kind.FOLDER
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
    return Kind.FOLDER if entry.is_dir() else Kind.FILE
