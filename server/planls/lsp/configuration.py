"""Applying changes to the editor's settings and workspace folders."""

from lsprotocol import types

from planls.config import Options, Settings
from planls.engine.settings_validation import validate
from planls.lsp.client import dig
from planls.lsp.documents import path_of
from planls.lsp.server import Handlers, Server

SECTION = "planls"


def section_of(value: object) -> dict[str, object] | None:
    """Our settings, whether or not they are nested under `planls`. None if they are malformed."""
    inner = value.get(SECTION, value) if isinstance(value, dict) else value
    if inner in (None, []):
        return {}
    return inner if isinstance(inner, dict) else None


def request_settings(server: Server) -> None:
    def answered(answer: object) -> None:
        if isinstance(answer, list) and answer and answer[0] is not None:
            apply_settings(server, section_of(answer[0]))

    if server.client.has_settings:
        asked = types.ConfigurationParams([types.ConfigurationItem(section=SECTION)])
        server.workspace_configuration(asked, answered)


def apply_settings(server: Server, section: dict[str, object] | None) -> None:
    """Use every valid setting and report each wrong one once. None keeps the previous settings."""
    if section is None:
        server.show_error(f"The editor's `{SECTION}` settings must be a table of keys and values.")
        server.settings_may_miss_exclusions |= not server.settings
        return
    merged = server.first_settings | section
    # Lua cannot tell an empty list from an empty table, and null means that a key is not set.
    values = {key: value for key, value in merged.items() if value not in (None, [], {})}
    validated = validate(values) if values else None
    server.settings_may_miss_exclusions = bool(validated and validated.may_miss_exclusions)
    if values == server.settings:
        return
    wrong = validated.wrong if validated else []
    reported = validate(server.settings).wrong if wrong and server.settings else []
    if messages := [each.message for each in wrong if each not in reported]:
        server.show_error(f"A setting in the editor is wrong and is ignored. {' '.join(messages)}")
    server.settings = values
    _configure(server, validated.settings if validated else None)


def _configure(server: Server, editor: Settings | None) -> None:
    roots = tuple(root for root in server.documents.roots if root.is_absolute())
    server.session.configure(Options(editor=editor, roots=roots))
    server.scheduler.flush_soon()


def settings_changed(server: Server, params: object) -> None:
    if (section := dig(params, f"settings.{SECTION}")) is not None:
        apply_settings(server, section_of(section))
    else:
        request_settings(server)


def folders_changed(server: Server, params: types.DidChangeWorkspaceFoldersParams) -> None:
    for folder in params.event.removed:
        server.documents.roots.pop(path_of(folder.uri), None)
    server.documents.roots |= {path_of(folder.uri): folder.uri for folder in params.event.added}
    _configure(server, server.session.options.editor)


HANDLERS: Handlers = {
    types.WORKSPACE_DID_CHANGE_CONFIGURATION: settings_changed,
    types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS: folders_changed,
}
