"""The server's state, and what its handlers share."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from planls.engine.checking import Checked
from planls.engine.session import Session
from planls.engine.settings_file import SettingsFile
from planls.findings import Diagnostic, Severity
from planls.ide.analysis import Analysis
from planls.lsp.client import Client
from planls.lsp.diagnostics import Publisher
from planls.lsp.documents import Documents, path_of
from planls.lsp.multi_file_edits import MultiFileEdits
from planls.lsp.positions import Positions
from planls.lsp.protocol import Protocol, tolerant_converter
from planls.lsp.scheduler import Scheduler, Timer

log = logging.getLogger(__name__)

P = TypeVar("P")
R = TypeVar("R")

OVERVIEW_CHANGED = "planls/overviewChanged"
_NOTICE_DELAY = 0.15
_WRONG_SETTING = "invalid-setting"


class Server(LanguageServer):
    protocol: Protocol

    def __init__(self, version: str) -> None:
        super().__init__(
            "planls", version, protocol_cls=Protocol, converter_factory=tolerant_converter
        )
        self.session = Session(self)
        self.scheduler = Scheduler(self.session)
        self.protocol.before = self._before_handler
        self.wants_overviews = False
        self.first_settings: dict[str, object] = {}
        """From `initializationOptions`. The editor's later settings override them."""
        self.settings: dict[str, object] | None = None
        """The editor's latest settings, including the wrong ones."""
        self.settings_may_miss_exclusions = False
        self.multi_file = MultiFileEdits()
        self.last_lens_click: object = None
        """The document, version and number of the last lens whose edit was sent."""
        self._analyses: dict[Path, Analysis] = {}
        self._overview_notice = Timer(_NOTICE_DELAY, self._notify_overview_changed)
        self._refresh_notice = Timer(_NOTICE_DELAY, self._ask_for_refresh)
        self.set_client(Client())

    def set_client(self, client: Client) -> None:
        self.client = client
        self.documents = Documents(client.encoding)
        self.publisher = Publisher(self.documents, client, self.text_document_publish_diagnostics)

    def stop(self) -> None:
        self.scheduler.stop()
        self._overview_notice.cancel()
        self._refresh_notice.cancel()

    def analysis(self, path: Path) -> Analysis | None:
        """Cached until an open plan is checked again. A closed file is read on each call."""
        if path in self._analyses:
            return self._analyses[path]
        checked = self.session.current(path)
        if checked is None or checked.plan is None:
            return None
        found = Analysis(checked.dialect, checked.plan, self.session.options, checked.diagnostics)
        if path in self.documents.open:
            self._analyses[path] = found
        return found

    def report_server_error(self, error: Exception, source: object) -> None:
        """Log the error. pygls would show a pop-up that the user can do nothing about."""
        log.error("%s", error, exc_info=error)

    def _before_handler(self, is_request: bool) -> None:
        self.scheduler.pause_background()
        if is_request:
            self.scheduler.flush()

    # Events from the session

    def checked(self, path: Path, checked: Checked | None) -> None:
        was_plan = self._analyses.pop(path, None) is not None
        awaited, is_open = path in self.publisher.awaited, path in self.documents.open
        source, found = (checked.source, checked.diagnostics) if checked else (None, ())
        self.publisher.publish(path, source, found)
        if was_plan and is_open and not awaited:  # After an edit, the client asks by itself.
            self.refresh_lenses_and_hints()
        # A client that asked again after each of thousands of checks would slow them down.
        if checked if is_open else not self.scheduler.has_long_backlog:
            self.outdated()

    def settings_checked(self, path: Path, found: SettingsFile | None) -> None:
        source, problems = (found.source, found.problems) if found else (None, [])
        had_mistakes = path in self.publisher.shown
        diagnostics = [Diagnostic(_WRONG_SETTING, Severity.ERROR, each) for each in problems]
        self.publisher.publish(path, source, diagnostics)
        # Some editors do not show the diagnostics of a closed file.
        if problems and not had_mistakes and path not in self.documents.open:
            self.show_error(f"{path}: {problems[0].message}")

    def outdated(self) -> None:
        if self.wants_overviews:
            self._overview_notice.start()

    def show_error(self, message: str) -> None:
        self.tell(message, types.MessageType.Error)

    def tell(self, message: str, kind: types.MessageType = types.MessageType.Info) -> None:
        # VS Code turns `[text](address)` into a link, and the message may quote a plan.
        text = f"planls: {message}".replace("](", "] (")
        self.window_show_message(types.ShowMessageParams(kind, text))

    def refresh_lenses_and_hints(self) -> None:
        self._refresh_notice.start()

    def _notify_overview_changed(self) -> None:
        self.protocol.notify(OVERVIEW_CHANGED, {})

    def _ask_for_refresh(self) -> None:
        if self.client.refreshes_lenses:
            self.workspace_code_lens_refresh(None)
        if self.client.refreshes_hints:
            self.workspace_inlay_hint_refresh(None)


@dataclass(frozen=True)
class View:
    """A plan as one request sees it."""

    server: Server
    analysis: Analysis
    positions: Positions


def about_plan(handler: Callable[[View, P], R]) -> Callable[[Server, P], R | None]:
    """Decorate the handler of a request about a document. It answers null if that is not a plan."""

    def handle(server: Server, params: Any) -> R | None:
        path = path_of(params.text_document.uri)
        with server.session.reading(path):
            analysis = server.analysis(path)
            if analysis is None:
                return None
            view = View(server, analysis, server.documents.positions(analysis.plan.source))
            return handler(view, params)

    return handle


class RefusalError(JsonRpcException):
    """The client shows the message to the user."""

    CODE = types.LSPErrorCodes.RequestFailed.value


Handlers = dict[str, Callable[[Server, Any], Any]]
