"""Reporting the progress of the background check of closed plans."""

import time
from itertools import count

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from planls.engine.session import Session
from planls.wording import counted

_REPORT_EVERY = 0.2
# Fewer plans than this are checked too quickly for a progress message to be read.
_WORTH_SHOWING = 50


class Progress:
    def __init__(self, server: LanguageServer, session: Session) -> None:
        self._server, self._session = server, session
        self._tokens = (f"planls/scan/{number}" for number in count(1))
        self._token: str | None = None
        self._first = True
        self._begun = False
        self._most = self._percentage = 0
        self._reported_at = 0.0

    def update(self) -> None:
        left = self._session.backlog
        self._most = max(self._most, left)
        if self._token is None and left and (self._first or left >= _WORTH_SHOWING):
            self._token, self._first = next(self._tokens), False
            self._most, self._percentage = left, 0
            asked = types.WorkDoneProgressCreateParams(self._token)
            self._server.window_work_done_progress_create(asked, lambda _: self._begin())
        elif self._begun and not left:
            self._send(types.WorkDoneProgressEnd())
            self._token, self._begun = None, False
        elif self._begun and time.monotonic() > self._reported_at + _REPORT_EVERY:
            self._percentage = max(self._percentage, 100 - 100 * left // self._most)
            message = f"{counted(left, 'file')} to go"
            self._send(types.WorkDoneProgressReport(message=message, percentage=self._percentage))

    def _begin(self) -> None:
        self._begun = True
        self._send(types.WorkDoneProgressBegin("Checking plans", percentage=0))
        self.update()

    def _send(self, value: object) -> None:
        self._reported_at = time.monotonic()
        self._server.progress(types.ProgressParams(self._token or "", value))
