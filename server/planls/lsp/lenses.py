"""Code lenses and inlay hints. A lens runs a server command, so it works in any client."""

from collections.abc import Sequence

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from planls.config import Settings
from planls.engine.settings import settings_for
from planls.findings import Fix
from planls.ide.actions import changes_of
from planls.ide.analysis import Analysis
from planls.lsp.client import dig
from planls.lsp.documents import fingerprint, path_of
from planls.lsp.edits import show_edit, workspace_edit
from planls.lsp.multi_file_edits import multi_file_edit
from planls.lsp.server import Handlers, Server, View, about_plan
from planls.text import Location

RUN_LENS = "planls.runLens"


@about_plan
def code_lenses(view: View, params: types.CodeLensParams) -> list[types.CodeLens]:
    shown, version = [], fingerprint(view.analysis.plan.source)
    for number, lens in enumerate(view.analysis.lenses if _settings(view).code_lens else ()):
        if lens.fix and not view.server.client.applies_edits:
            continue
        command = types.Command(lens.title, RUN_LENS)
        if lens.fix or lens.places:
            command.arguments = [params.text_document.uri, version, number, lens.title]
        elif view.server.client.label_lenses:
            command.command = ""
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


def run_lens(server: Server, arguments: Sequence[object]) -> None:
    match arguments:
        case []:  # The lens is only a label.
            return
        case [str(uri), version, int(number), title]:
            path = path_of(uri)
        case _:
            raise JsonRpcInvalidParams(f"{RUN_LENS} takes the arguments that its lens carries.")
    with server.session.reading(path):
        analysis = server.analysis(path)
        is_current = analysis is not None and fingerprint(analysis.plan.source) == version
        lenses = analysis.lenses[number:][:1] if analysis and is_current else []
        if analysis is None or not lenses or lenses[0].title != title:
            # The lens is out of date, usually because this is the second half of a double click.
            server.refresh_lenses_and_hints()
        elif fix := lenses[0].fix:
            _apply(server, analysis, fix, click=(path, server.documents.version(path), number))
        else:
            _show(server, lenses[0].title, lenses[0].places)


def _apply(server: Server, analysis: Analysis, fix: Fix, click: object) -> None:
    if click == server.last_lens_click:  # A double click.
        return
    changes = changes_of(fix, analysis.plan.source, analysis.plan.files)
    edit = workspace_edit(server, changes)
    multi_file = multi_file_edit(fix.title, analysis.plan.path, changes)

    def answered(answer: object) -> None:
        if dig(answer, "applied") is not True:
            server.last_lens_click = None
        elif multi_file:
            show_edit(server, multi_file)

    server.last_lens_click = click
    server.workspace_apply_edit(types.ApplyWorkspaceEditParams(edit, fix.title), answered)


def _show(server: Server, title: str, places: Sequence[Location]) -> None:
    """Go to the place, or let the user choose among several. LSP cannot show a list of places."""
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
}
