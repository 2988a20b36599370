"""Messages on standard input and output.

pygls's own reader stalls on a lower-case header, and keeps the process alive after an interrupt.
"""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from threading import Thread
from typing import BinaryIO

_LONGEST_HEADER = 1_000
_CHUNK = 1_000_000


def take_over_stdio() -> tuple[BinaryIO, BinaryIO]:
    """From now on a stray `print` goes to standard error, where it cannot break a message."""
    streams = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    sys.stdout = sys.stderr
    return streams


def listen(stream: BinaryIO, deliver: Callable[[bytes | None], None]) -> None:
    """Call `deliver` with each message's body, and with None at the end, from a daemon thread."""

    def run() -> None:
        with suppress(OSError):
            for body in _bodies(stream):
                deliver(body)
        deliver(None)

    Thread(target=run, name="stdin", daemon=True).start()


def _bodies(stream: BinaryIO) -> Iterator[bytes]:
    length = None
    while line := stream.readline(_LONGEST_HEADER):
        # Text before the header's name is left over from a message whose length was too short.
        _, named, value = line.lower().rpartition(b"content-length:")
        if named and value.strip().isdigit():
            length = int(value)
        elif length is not None and not line.strip():
            yield _read(stream, length)
            length = None


def _read(stream: BinaryIO, length: int) -> bytes:
    """Read in chunks, so that a huge `Content-Length` allocates no memory by itself."""
    body = bytearray()
    while len(body) < length and (piece := stream.read(min(length - len(body), _CHUNK))):
        body += piece
    return bytes(body)
