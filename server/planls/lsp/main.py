"""Putting the server together and running it."""

import asyncio
import logging
import sys
from collections import deque
from contextlib import suppress
from functools import partial
from typing import BinaryIO

import attrs
from pygls.io_ import StdoutWriter

from planls.lsp import (
    actions,
    assist,
    commands,
    configuration,
    garbage_collection,
    lenses,
    lifecycle,
    navigation,
    outline,
    overview,
    sync,
    transport,
)
from planls.lsp.server import Server

_SWITCH_INTERVAL = 0.0005
_FEATURES = (
    *(lifecycle, configuration, sync, commands),
    *(actions, assist, navigation, outline, lenses, overview),
)


def build(version: str) -> Server:
    server = Server(version)
    for module in _FEATURES:
        for method, handler in module.HANDLERS.items():
            server.protocol.fm.features[method] = partial(handler, server)
    return server


def serve(version: str) -> int:
    """Serve on standard input and output. Returns the exit status."""
    logging.basicConfig(format="planls: %(levelname)s: %(message)s")
    # pygls warns about routine events, such as cancelling a request that was already answered.
    logging.getLogger("pygls").setLevel(logging.ERROR)
    # Validators would reject a whole edit for one negative column, and they slow every message.
    attrs.validators.set_disabled(True)
    # The thread that reads messages waits this long for its turn while a plan is being checked.
    sys.setswitchinterval(_SWITCH_INTERVAL)
    garbage_collection.postpone_full_collections()
    stdin, stdout = transport.take_over_stdio()
    server = build(version)
    server.protocol.set_writer(StdoutWriter(stdout))
    return asyncio.run(_handle_messages(server, stdin))


async def _handle_messages(server: Server, stdin: BinaryIO) -> int:
    loop = asyncio.get_running_loop()
    inbox: deque[bytes | None] = deque()

    def deliver(body: bytes | None) -> None:
        inbox.append(body)
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(drain)

    def drain() -> None:
        bodies = [inbox.popleft() for _ in range(len(inbox))]
        server.protocol.receive([body for body in bodies if body is not None])
        if None in bodies:
            server.protocol.end()

    server.scheduler.is_wanted = lambda: bool(inbox)
    transport.listen(stdin, deliver)
    try:
        return await server.protocol.ended
    finally:
        server.stop()
