"""The client's documents: their text, their versions and their URIs as the client writes them."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote, unquote

from lsprotocol import types
from pygls import uris

from planls.dialects.base.symbols import Target
from planls.lsp.positions import Positions
from planls.text import BOM, LineIndex, Location, Source


@lru_cache(maxsize=64)
def path_of(uri: str) -> Path:
    """Absolute for a file. Any other URI gets a unique relative path that ends in its name."""
    try:
        path = uris.to_fs_path(uri.replace("file://localhost/", "file:///", 1))
    except ValueError:
        path = None
    if path:
        if os.name == "nt" and path[1:2] == ":":
            path = path[0].upper() + path[1:]  # As Windows spells it when it resolves a path.
        # A Windows client may talk to a server on another system, where a drive is a folder.
        return Path(os.path.normpath(path if os.path.isabs(path) else f"/{path}"))
    name = unquote(re.split("[?#]", uri)[0]).replace("\\", "/").replace(":", "/").rpartition("/")[2]
    return Path(quote(uri, safe="", errors="replace") or "_", name)


def fingerprint(source: Source) -> str:
    """Identifies the text that an action was offered on, since a closed file has no version."""
    return str(hash(source.text))


@dataclass
class Document:
    uri: str
    version: int
    lines: LineIndex
    """The text as the client sent it, with any byte order mark."""


class Documents:
    def __init__(self, encoding: str = "utf-16") -> None:
        self.encoding = encoding
        self.open: dict[Path, Document] = {}
        self.roots: dict[Path, str] = {}

    def add(self, item: types.TextDocumentItem) -> Source:
        path, lines = path_of(item.uri), LineIndex(item.text)
        self.open[path] = Document(item.uri, item.version, lines)
        return Source.indexed(path, lines)

    def change(
        self, path: Path, version: int, changes: Iterable[types.TextDocumentContentChangeEvent]
    ) -> Source:
        document = self.open[path]
        for change in changes:
            if isinstance(change, types.TextDocumentContentChangePartial):
                span = Positions(document.lines, self.encoding).span(change.range)
                document.lines = document.lines.edited(span, change.text)
            else:
                document.lines = LineIndex(change.text)
        document.version = version
        return Source.indexed(path, document.lines)

    def version(self, path: Path) -> int | None:
        return self.open[path].version if path in self.open else None

    def uri(self, path: Path) -> str:
        """A closed file's URI starts with its workspace folder's, so the client recognises it."""
        if path in self.open:
            return self.open[path].uri
        for root, uri in self.roots.items():
            if path.is_relative_to(root):
                below = "".join(
                    f"/{quote(os.fsencode(part))}" for part in path.parts[len(root.parts) :]
                )
                return uri.removesuffix("/") + below if below else uri
        return path.as_uri() if path.is_absolute() else unquote(path.parts[0] if path.parts else "")

    def positions(self, source: Source) -> Positions:
        document = self.open.get(source.path)
        # `source` is the text on disk if the editor has not reloaded a changed file yet.
        if document and document.lines.text.endswith(source.text):
            return Positions(document.lines, self.encoding, document.lines.text.startswith(BOM))
        return Positions(source.lines, self.encoding)

    def location(self, place: Location | Target) -> types.Location:
        if isinstance(place, Location):
            where = self.positions(place.source).range(place.span)
            return types.Location(self.uri(place.source.path), where)
        start = types.Position(place.line, place.column)
        return types.Location(self.uri(place.path), types.Range(start, start))
