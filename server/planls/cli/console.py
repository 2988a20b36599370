"""Writing to a terminal or a pipe. Text from a plan goes through `printable` on its way."""

import errno
import io
import os
import re
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum
from typing import Any, TextIO

# CI runners obey `##[...]` anywhere in a log line.
_LOG_COMMAND = re.compile(r"(?<=##)\[|(?<=##vso)\[")
_UNSAFE = re.compile(
    # Control characters except tab, line separators, text-direction marks and lone surrogates.
    r"[\x00-\x08\x0a-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
    f"|{_LOG_COMMAND.pattern}"
)
_WORKFLOW_COMMAND = re.compile(r"^([^\S\n]*+):(?=:)", re.MULTILINE)
_ENABLE_VIRTUAL_TERMINAL_PROCESSING = 0x4
_PIPE_CLOSED = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)
_QUIET_SECONDS = 0.5
_REDRAW_SECONDS = 0.1
_WIDTH_IN_A_PIPE = 120


class UsageError(Exception):
    """The command's arguments are wrong or cannot be carried out. The message says why."""


class Style(StrEnum):
    PLAIN = ""
    BOLD = "1"
    DIM = "2"
    RED = "1;31"
    GREEN = "1;32"
    YELLOW = "1;33"
    BLUE = "1;34"
    MAGENTA = "1;35"
    CYAN = "1;36"


def printable(text: str) -> str:
    """The text on one line, with an escape for whatever a terminal or a CI runner would obey."""
    return _UNSAFE.sub(lambda found: _escape(found[0]), text)


def _escape(character: str) -> str:
    code = ord(character)
    return f"\\x{code:02x}" if code < 0x100 else f"\\u{code:04x}"


def width_of(text: str) -> int:
    """The columns that printable text takes."""
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth  # Slow to load.

    return max(wcswidth(text), 0)


def _is_terminal(stream: TextIO) -> bool:
    """Whether the stream shows colours. On Windows, this also turns them on."""
    if not stream.isatty():
        return False
    if sys.platform == "win32":
        import ctypes
        import msvcrt
        from ctypes import wintypes

        # `isatty` is also true for `NUL`, which has no console mode.
        kernel, mode = ctypes.windll.kernel32, wintypes.DWORD()
        handle = wintypes.HANDLE(msvcrt.get_osfhandle(stream.fileno()))
        return bool(
            kernel.GetConsoleMode(handle, ctypes.byref(mode))
            and kernel.SetConsoleMode(handle, mode.value | _ENABLE_VIRTUAL_TERMINAL_PROCESSING)
        )
    return True


class Console:
    """One output stream. After the reader closes a pipe, further output is dropped."""

    def __init__(self, stream: TextIO | None, *, for_programs: bool = False) -> None:
        self._stream = stream or io.StringIO()
        self.terminal = _is_terminal(self._stream) and os.environ.get("TERM") != "dumb"
        forced = bool(os.environ.get("FORCE_COLOR")) and not for_programs
        self._colour = (self.terminal or forced) and not os.environ.get("NO_COLOR")
        if isinstance(stream, io.TextIOWrapper):
            if not stream.isatty():
                # On Windows a pipe defaults to a code page that has none of the status marks,
                # and to CRLF, which would corrupt a patch.
                stream.reconfigure(encoding="utf-8", newline="\n")
            stream.reconfigure(errors="backslashreplace")

    @property
    def width(self) -> int:
        with suppress(OSError):
            if self.terminal and (columns := os.get_terminal_size(self._stream.fileno()).columns):
                return columns
        return _WIDTH_IN_A_PIPE

    def legible(self, text: str) -> str:
        """The text as it will appear: printable, and in this stream's encoding."""
        encoding = self._stream.encoding or "utf-8"
        return printable(text).encode(encoding, "backslashreplace").decode(encoding)

    def paint(self, text: str, style: Style = Style.PLAIN) -> str:
        shown = self.legible(text)
        return f"\x1b[{style}m{shown}\x1b[0m" if self._colour and style and shown else shown

    def escapes(self, line: str) -> bool:
        """Whether printing the line would change it."""
        return self.legible(line) != line or _WORKFLOW_COMMAND.match(line) is not None

    def print(self, *lines: str) -> None:
        """Write lines that are already printable. A leading `::` is escaped, for GitHub Actions."""
        self.write(_WORKFLOW_COMMAND.sub(r"\1\\x3a", "".join(f"{line}\n" for line in lines)))

    def print_json(self, value: object, default: Callable[[Any], object] | None = None) -> None:
        """Print JSON in ASCII, so that it suits any encoding and holds no control characters."""
        import json

        text = json.dumps(value, indent=2, default=default)
        self.write(_LOG_COMMAND.sub(r"\\u005b", text) + "\n")

    def write(self, text: str) -> None:
        try:
            self._stream.write(text)
            self._stream.flush()
        except OSError as error:
            if error.errno not in _PIPE_CLOSED:
                raise
            discard(self._stream)


def discard(stream: TextIO) -> None:
    """Redirect a broken stream to the null device, or Python fails again when it exits."""
    with open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())


def complain(message: str, level: str = "error") -> None:
    console = Console(sys.stderr)
    label = console.paint(f"{level}:", Style.RED if level == "error" else Style.YELLOW)
    console.print(f"planls: {label} {console.paint(message)}")


class Progress:
    """A line on standard error that shows only on a terminal, and only once a run takes a while."""

    def __init__(self) -> None:
        self._console = Console(sys.stderr)
        self._due = time.monotonic() + _QUIET_SECONDS
        self._shown = ""

    def show(self, text: str) -> None:
        if self._console.terminal and time.monotonic() >= self._due:
            self._due = time.monotonic() + _REDRAW_SECONDS
            self._shown = text.ljust(len(self._shown))
            self._console.write(f"\r{self._shown}")

    def close(self) -> None:
        """Wipe the line, so that other output can follow."""
        if self._shown:
            self._console.write(f"\r{' ' * len(self._shown)}\r")
            self._shown = ""
