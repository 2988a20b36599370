"""Reads another file of the same plan."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from planls.limits import InputTooLargeError
from planls.syntax.blocks import BlockCache
from planls.text import Source
from planls.workspace import Workspace

D = TypeVar("D")


def read_sibling(
    files: Workspace, parse: Callable[[Source, BlockCache], object], path: Path, kind: type[D]
) -> D | None:
    """Pass the dialect's own `parse`, so that the file is parsed once.

    None if the file is absent, unreadable or too large. Its own check reports the last two.
    """
    try:
        document = files.parse(parse, path)
    except InputTooLargeError:
        return None
    return document if isinstance(document, kind) else None
