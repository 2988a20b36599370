"""Code lenses and inlay hints. A lens runs a command of the server's, so it works in any client."""

from collections.abc import Sequence

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from planls.config import Settings
from planls.dialects.base.symbols import Lens
from planls.engine.settings import settings_for
from planls.ide.actions import changes_of
from planls.ide.analysis import Analysis
from planls.lsp.client import dig
from planls.lsp.documents import fingerprint, path_of
from planls.lsp.edits import workspace_edit
from planls.lsp.server import Handlers, RefusalError, Server, View, about_plan
from planls.text import Location

RUN_LENS = "planls.runLens"


@about_plan
def code_lenses(view: View, params: types.CodeLensParams) -> list[types.CodeLens]:
    shown, version = [], fingerprint(view.analysis.plan.source)
    for number, lens in enumerate(view.analysis.lenses if _settings(view).code_lens else ()):
        if lens.fix and not view.server.client.applies_edits:
            continue
        command = types.Command(title=lens.title, command="")
        if lens.fix or lens.places:
            command.command = RUN_LENS
            command.arguments = [params.text_document.uri, version, number, lens.title]
        shown.append(types.CodeLens(view.positions.range(lens.span), command))
    return shown


@about_plan
def inlay_hints(view: View, params: types.InlayHintParams) -> list[types.InlayHint]:
    visible = view.positions.span(params.range)
    return [
        types.InlayHint(
            view.positions.position(offset), label, tooltip=tooltip or None, padding_left=True
        )
        for offset, label, tooltip in (view.analysis.hints if _settings(view).inlay_hints else ())
        if visible.holds(offset)
    ]


def _settings(view: View) -> Settings:
    plan = view.analysis.plan
    return settings_for(plan.files, plan.path, view.analysis.options).values


def run_lens(server: Server, params: types.ExecuteCommandParams) -> None:
    match params.arguments:
        case [str(uri), version, int(number), title] if params.command == RUN_LENS:
            path = path_of(uri)
        case _:
            raise JsonRpcInvalidParams(f"The only command is {RUN_LENS}, as a lens gives it.")
    with server.session.reading(path):
        analysis = server.analysis(path)
        if analysis and fingerprint(analysis.plan.source) == version:
            for lens in analysis.lenses[number:][:1]:
                if lens.title == title:
                    return _run(server, analysis, lens)
    raise RefusalError("The plan has changed since this lens was drawn. Try it again.")


def _run(server: Server, analysis: Analysis, lens: Lens) -> None:
    if lens.fix is None:
        return _show(server, lens.title, lens.places)
    changes = changes_of(lens.fix, analysis.plan.source, analysis.plan.files)
    edit = workspace_edit(server, changes)
    server.workspace_apply_edit(types.ApplyWorkspaceEditParams(edit, lens.fix.title))
    return None


def _show(server: Server, title: str, places: Sequence[Location]) -> None:
    """Go to the only place, or let the user choose. The protocol has no list of places."""
    named = {
        f"{source.path.name}:{source.lines.position(span.start).line}": server.documents.location(
            Location(source, span)
        )
        for source, span in places
    }

    def go_to(name: object) -> None:
        if isinstance(name, str) and (place := named.get(name)):
            shown = types.ShowDocumentParams(place.uri, take_focus=True, selection=place.range)
            server.window_show_document(shown)

    if not server.client.shows_documents:
        server.tell(f"{title}: {', '.join(named)}")
    elif len(named) == 1:
        go_to(*named)
    else:
        choices = [types.MessageActionItem(name) for name in named]
        asked = types.ShowMessageRequestParams(types.MessageType.Info, "Go to:", choices)
        server.window_show_message_request(asked, lambda choice: go_to(dig(choice, "title")))


HANDLERS: Handlers = {
    types.TEXT_DOCUMENT_CODE_LENS: code_lenses,
    types.TEXT_DOCUMENT_INLAY_HINT: inlay_hints,
    types.WORKSPACE_EXECUTE_COMMAND: run_lens,
}
