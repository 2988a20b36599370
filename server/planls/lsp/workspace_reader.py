"""Reading every plan for one request, ahead of the background check and with progress."""

from collections.abc import AsyncIterator, Callable, Hashable, Iterable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TypeVar

from planls.lsp.progress import Progress
from planls.lsp.server import Server

T = TypeVar("T")


class WorkspaceReader:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._progress = Progress(server, "Reading plans")
        self._unread: set[Hashable] = set()

    def expect(self, keys: Iterable[Hashable]) -> None:
        """Name the reads that progress counts. Those that are cached already take no time."""
        if self._server.client.shows_progress:
            self._unread = {key for key in keys if not self._server.session.has_kept(key)}
            self._progress.update(len(self._unread))

    async def read(self, key: Hashable, folder: Path, compute: Callable[[], T]) -> T:
        """`compute()`, cached until a file that it read changes. Messages are handled meanwhile."""
        result = await self._server.scheduler.kept(key, folder, compute)
        self._unread.discard(key)
        self._progress.update(len(self._unread))
        return result


@asynccontextmanager
async def reading_workspace(server: Server) -> AsyncIterator[WorkspaceReader]:
    """Waits until the plans have been found, which is long before they have all been checked."""
    await server.scheduler.listed()
    reader = WorkspaceReader(server)
    with server.scheduler.checks_held_back():
        try:
            yield reader
        finally:
            reader.expect(())
