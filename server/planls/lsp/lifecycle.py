"""Handling `initialize`, `shutdown` and `exit`."""

import asyncio
import os
import sys
from pathlib import Path

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from planls.findings import ActionKind
from planls.lsp import configuration
from planls.lsp.actions import FIX_ALL
from planls.lsp.client import Client, dig
from planls.lsp.commands import COMMANDS
from planls.lsp.documents import path_of
from planls.lsp.progress import Progress
from planls.lsp.server import Handlers, Server

_LOOK_FOR_CLIENT_EVERY = 2.0
_COMPLETION_TRIGGERS = ["<", '"', "'", "[", "/", "@"]
# A check may read a file of any type. Events for files that no check has read are ignored.
WATCHERS = [{"globPattern": "**/*"}]


def initialize(server: Server, params: object) -> object:
    if not isinstance(params, dict):
        raise JsonRpcInvalidParams("The parameters of initialize must be an object.")
    server.set_client(Client(params.get("capabilities")))
    server.documents.roots = {path_of(uri): uri for uri in _root_uris(params)}
    first_settings = configuration.section_of(params.get("initializationOptions"))
    server.first_settings = first_settings or {}
    if server.client.shows_progress:
        progress = Progress(server, "Checking plans", always_show_first=True)
        server.scheduler.on_step = lambda: progress.update(server.session.backlog)
    # In a container the client's process may not be visible at all.
    if isinstance(process := params.get("processId"), int) and _is_running(process):
        _exit_with_client(server, process)
    server.protocol.initialized = True
    server.scheduler.start()
    configuration.apply_settings(server, {})
    if first_settings is None:
        configuration.apply_settings(server, None)
    about = {"name": server.name, "version": server.version}
    return {"capabilities": _capabilities(server.client), "serverInfo": about}


def _root_uris(params: dict[str, object]) -> list[str]:
    folders, path = params.get("workspaceFolders"), params.get("rootPath")
    named = [dig(folder, "uri") for folder in folders] if isinstance(folders, list) else []
    from_path = Path(path).as_uri() if isinstance(path, str) and os.path.isabs(path) else None
    return [uri for uri in named or [params.get("rootUri") or from_path] if isinstance(uri, str)]


def _capabilities(client: Client) -> dict[str, object]:
    """Plain JSON, because building the converter for the typed form would slow down start-up."""
    plain = ["hover", "definition", "references", "documentHighlight", "documentSymbol"]
    plain += ["workspaceSymbol", "foldingRange", "inlayHint"]
    return {f"{feature}Provider": True for feature in plain} | {
        "positionEncoding": client.encoding,
        "textDocumentSync": {"openClose": True, "change": 2, "save": True},
        "completionProvider": {"triggerCharacters": _COMPLETION_TRIGGERS},
        "codeActionProvider": {"codeActionKinds": [*ActionKind, FIX_ALL], "resolveProvider": True},
        "codeLensProvider": {"resolveProvider": False},
        "documentLinkProvider": {"resolveProvider": False},
        "renameProvider": {"prepareProvider": True} if client.prepares_rename else True,
        "executeCommandProvider": {"commands": [*COMMANDS]},
        "workspace": {"workspaceFolders": {"supported": True, "changeNotifications": True}},
    }


def initialized(server: Server, _: object) -> None:
    wanted: dict[str, object] = {}
    if server.client.watches_files and server.documents.roots:
        wanted[types.WORKSPACE_DID_CHANGE_WATCHED_FILES] = {"watchers": WATCHERS}
    if server.client.notifies_of_settings:
        wanted[types.WORKSPACE_DID_CHANGE_CONFIGURATION] = {"section": configuration.SECTION}
    if wanted:
        listed = [types.Registration(method, method, options) for method, options in wanted.items()]
        server.client_register_capability(types.RegistrationParams(listed))
    configuration.request_settings(server)


def shutdown(server: Server, _: object) -> None:
    server.protocol.shut_down = True
    server.protocol.cancel_requests()
    server.stop()


def _exit_with_client(server: Server, process: int) -> None:
    """Poll the client's process, since a child of it may keep our stdin open after it dies."""
    if not _is_running(process):
        server.protocol.end()
    asyncio.get_running_loop().call_later(
        _LOOK_FOR_CLIENT_EVERY, _exit_with_client, server, process
    )


def _is_running(process: int) -> bool:
    if process <= 0:
        return False
    try:
        if sys.platform == "win32":  # There, `os.kill` would end the process.
            import _winapi

            handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, process)
            state = _winapi.WaitForSingleObject(handle, 0)
            _winapi.CloseHandle(handle)
            return state == _winapi.WAIT_TIMEOUT
        os.kill(process, 0)
    except (OSError, OverflowError):
        return False
    return True


HANDLERS: Handlers = {
    types.INITIALIZE: initialize,
    types.INITIALIZED: initialized,
    types.SHUTDOWN: shutdown,
    types.EXIT: lambda server, _: server.protocol.end(),
}
