"""The files that checks read: open buffers first, then the disk."""

import os
from collections.abc import Callable, Hashable, Iterable, Mapping
from contextlib import AbstractContextManager
from enum import IntEnum, auto
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, TypeVarTuple, cast

from planls.limits import MAX_PLAN_BYTES
from planls.syntax.blocks import BlockCache
from planls.text import Source
from planls.workspace import disk
from planls.workspace.disk import Kind, Unreadable
from planls.workspace.links import LinkPolicy
from planls.workspace.memo import Memo, Reader

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Aspect(IntEnum):  # Quicker to hash than an `Enum`.
    CONTENT = auto()
    ENTRIES = auto()
    PRESENCE = auto()


class Input(NamedTuple):
    """One fact about a path that a cached result can depend on."""

    aspect: Aspect
    name: str
    """The path as text, which takes a third of the memory and is quicker to hash."""

    @classmethod
    def of(cls, aspect: Aspect, path: Path) -> "Input":
        return cls(aspect, os.path.normcase(path))

    @property
    def path(self) -> Path:
        return Path(self.name)


class Workspace:
    """Every read goes through here, is cached, and is recorded for the reader that made it.

    Paths are absolute and normalised. A relative path names a buffer that has no file on disk.
    """

    def __init__(self, links: LinkPolicy | None = None) -> None:
        self.links = links or LinkPolicy()
        self.skipped_links: set[Path] = set()
        """The links that were not followed because they lead outside the project."""
        self._buffers: dict[Path, Source] = {}
        self._block_caches: dict[Path, dict[Hashable, BlockCache]] = {}
        self._seen: dict[Input, Any] = {}
        self._memo = Memo()

    # Reading

    def read(self, path: Path) -> Source | Unreadable | None:
        """A file within the size limit for plans, or None when it does not exist."""
        return self.derive(Workspace.read_uncached, path, MAX_PLAN_BYTES)

    def read_uncached(self, path: Path, limit: int) -> Source | Unreadable | None:
        """Read a large file inside `derive`, which then caches the result but not the text."""
        self._observe(Aspect.CONTENT, path)
        if path in self._buffers:
            return disk.screened(self._buffers[path], limit)
        if not path.is_absolute():
            return None
        if self.may_read(path):
            return self._disk_read(path, limit)
        return disk.OUTSIDE if os.path.lexists(path) else None

    def source(self, path: Path) -> Source | None:
        """Like `read`, but None for an unreadable file too."""
        found = self.read(path)
        return found if isinstance(found, Source) else None

    def entries(self, folder: Path) -> Mapping[str, Kind]:
        """What a folder holds, sorted by name. Empty when there is no such folder."""
        return cast("Mapping[str, Kind]", self._observe(Aspect.ENTRIES, folder))

    def kind(self, path: Path) -> Kind | None:
        return cast("Kind | None", self._observe(Aspect.PRESENCE, path))

    def derive(self, query: Callable[["Workspace", *Arguments], T], *arguments: *Arguments) -> T:
        """`query(self, *arguments)`, cached until something that it read changes.

        `query` is part of the key, so pass a named function. Its result must not read the
        workspace later on: such a read would be recorded against the wrong reader.
        """
        return self._memo.get((query, *arguments), query, self, *arguments)

    def parse(self, parser: Callable[[Source, BlockCache], T], path: Path) -> T | None:
        """A file's parse, cached. In an open buffer, unchanged blocks are not parsed again."""
        return self.derive(Workspace._parse, parser, path)

    def _parse(self, parser: Callable[[Source, BlockCache], T], path: Path) -> T | None:
        source = self.source(path)
        if source is None:
            return None
        if path not in self._block_caches:
            return parser(source, BlockCache(self.check_interrupt))
        cache = self._block_caches[path].setdefault(parser, BlockCache())
        cache.begin()
        return parser(source, cache)

    def check_interrupt(self) -> None:
        """Long work calls this between its steps, so that an editor's session can stop it."""

    def _observe(self, aspect: Aspect, path: Path) -> object:
        self._memo.note(key := Input.of(aspect, path))
        if key not in self._seen:
            self._seen[key] = self._probe(aspect, path)
        return self._seen[key]

    def _probe(self, aspect: Aspect, path: Path) -> object:
        if aspect is Aspect.CONTENT and path in self._buffers:
            return self._buffers[path]
        if not path.is_absolute():
            return {} if aspect is Aspect.ENTRIES else None
        if aspect is Aspect.CONTENT:
            return disk.stamp(path)
        if aspect is Aspect.PRESENCE:
            return Kind.FILE if path in self._buffers else self._disk_kind(path)
        unsaved = {buffer.name: Kind.FILE for buffer in self._buffers if buffer.parent == path}
        stored = self._disk_entries(path) if self.may_read(path) else {}
        return dict(sorted((stored | unsaved).items()))

    # A subclass overrides these three to show another version of the files.

    def _disk_read(self, path: Path, limit: int) -> Source | Unreadable | None:
        return disk.read(path, limit)

    def _disk_kind(self, path: Path) -> Kind | None:
        return disk.kind(path)

    def _disk_entries(self, folder: Path) -> dict[str, Kind]:
        return disk.entries(folder)

    # Links

    def allow(self, *paths: Path) -> None:
        """Record that the user named these files or folders, so the links to them are followed."""
        self.links.allow(paths)
        if allowed := {link for link in self.skipped_links if not self.links.outside_link(link)}:
            self.skipped_links -= allowed
            for key in list(self._seen):
                if key.path in allowed or not allowed.isdisjoint(key.path.parents):
                    del self._seen[key]
                    self._memo.invalidate(key)

    def may_read(self, path: Path) -> bool:
        """False when a link on the way leads outside the project. That link is recorded."""
        if link := self.links.outside_link(path):
            self.skipped_links.add(link)
            self.links.note_skipped(link)
        return link is None

    def may_write(self, path: Path) -> bool:
        """Like `may_read`, but also False behind a linked `.planning` that nobody named."""
        return self.links.outside_link(path, writing=True) is None

    # Changing

    def set_buffer(self, source: Source) -> None:
        """From now on, read `source` instead of the file at its path."""
        was_open = source.path in self._buffers
        self._buffers[source.path] = source
        if was_open:
            self.refresh([Input.of(Aspect.CONTENT, source.path)])
        else:
            self._block_caches[source.path] = {}
            self.notice(source.path)

    def close_buffer(self, path: Path) -> None:
        self._buffers.pop(path, None)
        self._block_caches.pop(path, None)
        self.notice(path)

    def notice(self, *paths: Path) -> None:
        """Look again at paths that may have been created, changed or deleted."""
        places = {place for path in paths for place in (path, *path.parents)}
        self.refresh(Input.of(aspect, place) for place in places for aspect in Aspect)

    def refresh(self, inputs: Iterable[Input]) -> None:
        """Look again at these inputs, and drop the results that depend on a changed one."""
        for key in inputs:
            if key in self._seen and self._probe(key.aspect, key.path) != self._seen[key]:
                del self._seen[key]
                self._memo.invalidate(key)

    # Who read what

    def reading(self, reader: Hashable) -> AbstractContextManager[None]:
        """Record the reads of a `with` block, so that a change puts `reader` in `take_stale`."""
        self.forget(reader)
        return self.reading_more(reader)

    def reading_more(self, reader: Hashable) -> AbstractContextManager[None]:
        """Like `reading`, adding to what `reader` has read before."""
        return self._memo.recording(Reader(reader))

    def forget(self, reader: Hashable) -> None:
        self._memo.stale.discard(reader)
        self._memo.forget(Reader(reader))

    def take_stale(self) -> set[Hashable]:
        stale, self._memo.stale = self._memo.stale, set()
        return stale

    def inputs(self, readers: Iterable[Hashable] | None = None) -> list[Input]:
        """What these readers read or, with none given, everything that was read."""
        keys = self._seen if readers is None else self._memo.read_by(readers)
        return [key for key in keys if isinstance(key, Input)]

    def trim(self, keep: Iterable[Hashable]) -> None:
        """Free the results that only other readers used. A change still makes those stale."""
        for key in self._memo.trim(keep):
            if isinstance(key, Input):
                self._seen.pop(key, None)
