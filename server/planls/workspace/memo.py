"""A cache that records each result's inputs, so that a change drops only what depends on it."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar, cast

from planls.graph import reachable

T = TypeVar("T")


class Reader(NamedTuple):
    """A consumer outside the cache. It is marked as stale when something that it read changes."""

    name: Hashable


class Memo:
    def __init__(self) -> None:
        self._values: dict[Hashable, Any] = {}
        self._reads: dict[Hashable, tuple[Hashable, ...]] = {}
        self._read_by: dict[Hashable, tuple[Hashable] | set[Hashable]] = {}
        """Most keys have one reader, and a tuple of one takes a quarter of a set's memory."""
        self._active: list[set[Hashable]] = []
        self._unread: set[Hashable] = set()
        """Keys that may have lost their last reader. `trim` looks only at these."""
        self.stale: set[Hashable] = set()

    def note(self, key: Hashable) -> None:
        """Record that the running computation has read `key`."""
        (self._active[-1] if self._active else self._unread).add(key)

    def get(self, key: Hashable, compute: Callable[..., T], *arguments: object) -> T:
        self.note(key)
        if key not in self._values:
            with self.recording(key):
                self._values[key] = compute(*arguments)
        return cast("T", self._values[key])

    @contextmanager
    def recording(self, key: Hashable) -> Iterator[None]:
        reads: set[Hashable] = set()
        self._active.append(reads)
        try:
            yield
        finally:
            self._active.pop()
            # Keep the reads from before a trim: earlier readers still depend on them.
            self._reads[key] = tuple(reads.union(self._reads.get(key, ())))
            for read in reads:
                self._link(key, read)

    def forget(self, key: Hashable) -> None:
        self._values.pop(key, None)
        for read in self._reads.pop(key, ()):
            self._unlink(key, read)

    def _link(self, reader: Hashable, read: Hashable) -> None:
        readers = self._read_by.setdefault(read, (reader,))
        if isinstance(readers, set):
            readers.add(reader)
        elif reader not in readers:
            self._read_by[read] = {*readers, reader}

    def _unlink(self, reader: Hashable, read: Hashable) -> None:
        readers = self._read_by[read]
        if len(readers) == 1:
            del self._read_by[read]
            self._unread.add(read)
        elif isinstance(readers, set):
            readers.remove(reader)
            if len(readers) == 1:
                self._read_by[read] = (readers.pop(),)

    def invalidate(self, changed: Hashable) -> None:
        for key in reachable([changed], lambda key: self._read_by.get(key, ())):
            self.forget(key)
            if isinstance(key, Reader):
                self.stale.add(key.name)

    def read_by(self, readers: Iterable[Hashable]) -> set[Hashable]:
        """Every key that the named readers' results depend on."""
        return reachable(map(Reader, readers), lambda key: self._reads.get(key, ()))

    def trim(self, keep: Iterable[Hashable]) -> list[Hashable]:
        """Drop the values that `keep` did not read. Returns the keys that nobody reads any more."""
        dropped = []
        while self._unread:
            key = self._unread.pop()
            if key not in self._read_by:
                self.forget(key)
                dropped.append(key)
        kept = self.read_by(keep)
        if not self._active:  # A running computation may have read these keys.
            self._bypass(key for key in reversed(self._values) if key not in kept)
        self._values = {key: value for key, value in self._values.items() if key in kept}
        return dropped

    def _bypass(self, keys: Iterable[Hashable]) -> None:
        """Link each key's readers straight to what it read, where that needs fewer links."""
        changed: dict[Hashable, set[Hashable]] = {}
        for key in keys:
            readers, reads = self._read_by.get(key, ()), changed.get(key, self._reads[key])
            if len(readers) > 1 and len(reads) > 1:
                continue
            for reader in readers:
                if reader not in changed:
                    changed[reader] = set(self._reads[reader])
                changed[reader].remove(key)
                changed[reader].update(reads)
            for read in reads:
                for reader in readers:
                    self._link(reader, read)
                self._unlink(key, read)
            del self._reads[key]
            self._read_by.pop(key, None)
            changed.pop(key, None)
        self._reads.update((key, tuple(reads)) for key, reads in changed.items())
