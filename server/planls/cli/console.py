"""Writing to a terminal or a pipe. Text from a plan goes through `printable` on its way."""

import io
import os
import re
import sys
import time
from collections.abc import Callable
from enum import StrEnum
from typing import Any, TextIO

# CI runners obey `##[...]` anywhere in a log line.
_LOG_COMMAND = re.compile(r"(?<=##)\[|(?<=##vso)\[")
_UNSAFE = re.compile(
    # Controls but the tab, line separators, what reorders text, and half surrogate pairs.
    r"[\x00-\x08\x0a-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
    f"|{_LOG_COMMAND.pattern}"
)
_WORKFLOW_COMMAND = re.compile(r"^([^\S\n]*+):(?=:)", re.MULTILINE)
_QUIET_SECONDS = 0.5
_REDRAW_SECONDS = 0.1
_WIDTH_IN_A_PIPE = 120


class UsageError(Exception):
    """The command cannot do as it was told. The message says why."""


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


class Console:
    """One output stream. Once its reader has gone, what is written to it is dropped."""

    def __init__(self, stream: TextIO | None, *, for_programs: bool = False) -> None:
        self._stream = stream or io.StringIO()
        self.terminal = self._stream.isatty() and os.environ.get("TERM") != "dumb"
        forced = bool(os.environ.get("FORCE_COLOR")) and not for_programs
        self._colour = (self.terminal or forced) and not os.environ.get("NO_COLOR")
        if isinstance(stream, io.TextIOWrapper):
            if for_programs and not stream.isatty():
                stream.reconfigure(encoding="utf-8", newline="\n")
            stream.reconfigure(errors="backslashreplace")

    @property
    def width(self) -> int:
        columns = os.get_terminal_size(self._stream.fileno()).columns if self.terminal else 0
        return columns or _WIDTH_IN_A_PIPE

    def legible(self, text: str) -> str:
        """The text as it will appear: printable, and in this stream's encoding."""
        encoding = self._stream.encoding or "utf-8"
        return printable(text).encode(encoding, "backslashreplace").decode(encoding)

    def paint(self, text: str, style: Style = Style.PLAIN) -> str:
        shown = self.legible(text)
        return f"\x1b[{style}m{shown}\x1b[0m" if self._colour and style and shown else shown

    def print(self, *lines: str) -> None:
        """Write lines that are already printable. None can pass for a GitHub workflow command."""
        self.write(_WORKFLOW_COMMAND.sub(r"\1\\x3a", "".join(f"{line}\n" for line in lines)))

    def print_json(self, value: object, default: Callable[[Any], object] | None = None) -> None:
        """In ASCII, which any stream can take and no terminal obeys."""
        import json

        text = json.dumps(value, indent=2, default=default)
        self.write(_LOG_COMMAND.sub(r"\\u005b", text) + "\n")

    def write(self, text: str) -> None:
        try:
            self._stream.write(text)
            self._stream.flush()
        except BrokenPipeError:
            discard(self._stream)


def discard(stream: TextIO) -> None:
    """Send a stream's output nowhere, or Python would fail once more in flushing it at exit."""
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
