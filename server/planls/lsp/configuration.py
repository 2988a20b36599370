"""The editor's settings and folders, which take effect at once."""

from lsprotocol import types

from planls.config import Options, Settings, SettingsError
from planls.engine.settings import parse_settings
from planls.lsp.client import dig
from planls.lsp.documents import path_of
from planls.lsp.server import Handlers, Server

SECTION = "planls"


def section_of(value: object) -> dict[str, object]:
    """Our settings, whether or not they are wrapped in their section's name."""
    inner = value.get(SECTION, value) if isinstance(value, dict) else None
    return inner if isinstance(inner, dict) else {}


def ask(server: Server) -> None:
    def answered(answer: object) -> None:
        if isinstance(answer, list) and answer and answer[0] is not None:
            take(server, section_of(answer[0]))

    if server.client.has_settings:
        asked = types.ConfigurationParams([types.ConfigurationItem(section=SECTION)])
        server.workspace_configuration(asked, answered)


def take(server: Server, section: dict[str, object]) -> None:
    """A wrong setting is left out, with one message, and the others are used."""
    merged = server.first_settings | section
    # Lua has one empty table for both kinds of collection, and null is a way to leave a key out.
    values = {key: value for key, value in merged.items() if value not in (None, [], {})}
    if values == server.settings:
        return
    right, faults = {}, []
    for key, value in values.items():
        try:
            parse_settings({key: value})
            right[key] = value
        except SettingsError as error:
            if value != (server.settings or {}).get(key):
                faults.append(str(error))
    if faults:
        server.complain(f"A setting in the editor is wrong, so it is not used. {' '.join(faults)}")
    server.settings = values
    _configure(server, parse_settings(right) if right else None)


def _configure(server: Server, editor: Settings | None) -> None:
    roots = tuple(root for root in server.documents.roots if root.is_absolute())
    server.session.configure(Options(editor=editor, roots=roots))
    server.scheduler.flush_soon()


def settings_changed(server: Server, params: object) -> None:
    if (section := dig(params, f"settings.{SECTION}")) is not None:
        take(server, section_of(section))
    else:
        ask(server)


def folders_changed(server: Server, params: types.DidChangeWorkspaceFoldersParams) -> None:
    for folder in params.event.removed:
        server.documents.roots.pop(path_of(folder.uri), None)
    server.documents.roots |= {path_of(folder.uri): folder.uri for folder in params.event.added}
    _configure(server, server.session.options.editor)


HANDLERS: Handlers = {
    types.WORKSPACE_DID_CHANGE_CONFIGURATION: settings_changed,
    types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS: folders_changed,
}
