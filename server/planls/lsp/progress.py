"""Showing the client how far long work has come."""

import time
from itertools import count

from lsprotocol import types
from pygls.lsp.server import LanguageServer

_REPORT_EVERY = 0.2
# Fewer items than this are done too quickly for a progress message to be read.
_WORTH_SHOWING = 50
_numbers = count(1)


class Progress:
    def __init__(
        self, server: LanguageServer, title: str, *, always_show_first: bool = False
    ) -> None:
        self._server, self._title = server, title
        self._token: str | None = None
        self._show_anyway = always_show_first
        self._begun = False
        self._left = self._most = self._percentage = 0
        self._reported_at = 0.0

    def update(self, left: int) -> None:
        """`left` items are still to do. At 0 the message ends, until more work comes."""
        self._left, self._most = left, max(self._most, left)
        if self._token is None and left and (self._show_anyway or left >= _WORTH_SHOWING):
            self._token, self._show_anyway = f"planls/progress/{next(_numbers)}", False
            self._most, self._percentage = left, 0
            asked = types.WorkDoneProgressCreateParams(self._token)
            self._server.window_work_done_progress_create(asked, lambda _: self._begin())
        elif self._begun and not left:
            self._send(types.WorkDoneProgressEnd())
            self._token, self._begun = None, False
        elif self._begun and time.monotonic() > self._reported_at + _REPORT_EVERY:
            self._percentage = max(self._percentage, 100 - 100 * left // self._most)
            message = f"{left:,} to go"
            self._send(types.WorkDoneProgressReport(message=message, percentage=self._percentage))

    def _begin(self) -> None:
        self._begun = True
        self._send(types.WorkDoneProgressBegin(self._title, percentage=0))
        self.update(self._left)

    def _send(self, value: object) -> None:
        self._reported_at = time.monotonic()
        self._server.progress(types.ProgressParams(self._token or "", value))
