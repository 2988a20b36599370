"""Hover and completion."""

from lsprotocol import types

from planls.assist import Completion, CompletionKind
from planls.ide import markup
from planls.ide.actions import scaffold_completions
from planls.lsp.client import Client
from planls.lsp.documents import path_of
from planls.lsp.positions import Positions
from planls.lsp.server import Handlers, Server, View, about_plan
from planls.text import Source

_KINDS = {
    CompletionKind.KEY: types.CompletionItemKind.Property,
    CompletionKind.VALUE: types.CompletionItemKind.Value,
    CompletionKind.REFERENCE: types.CompletionItemKind.Reference,
    CompletionKind.FILE: types.CompletionItemKind.File,
    CompletionKind.FOLDER: types.CompletionItemKind.Folder,
    CompletionKind.SNIPPET: types.CompletionItemKind.Snippet,
}


@about_plan
def hover(view: View, params: types.HoverParams) -> types.Hover | None:
    found = view.analysis.hover(view.positions.offset(params.position))
    if found is None:
        return None
    if view.server.client.markdown_hover:
        content = types.MarkupContent(types.MarkupKind.Markdown, markup.markdown(found))
    else:
        content = types.MarkupContent(types.MarkupKind.PlainText, markup.plain(found))
    return types.Hover(content, view.positions.range(found.span))


def completion(server: Server, params: types.CompletionParams) -> types.CompletionList | None:
    path = path_of(params.text_document.uri)
    with server.session.reading(path):
        source, analysis = server.session.current_source(path), server.analysis(path)
        if source is None or server.session.excludes(path):
            return None
        positions = server.documents.positions(source)
        offset = positions.offset(params.position)
        found = analysis.completions(offset) if analysis else []
        found = found or scaffold_completions(source, offset)
    if not (analysis or found):
        return None
    items = [_item(server.client, source, positions, each, rank) for rank, each in enumerate(found)]
    return types.CompletionList(is_incomplete=any(each.more for each in found), items=items)


def _item(
    client: Client, source: Source, positions: Positions, found: Completion, rank: int
) -> types.CompletionItem:
    text = found.label if found.text is None else found.text
    item = types.CompletionItem(
        found.label,
        kind=_KINDS[found.kind],
        detail=found.detail or None,
        sort_text=f"{rank:05}",
    )
    if found.snippet and client.snippets:
        item.insert_text_format = types.InsertTextFormat.Snippet
    elif found.snippet:
        text = markup.without_tab_stops(text)
    item.text_edit = types.TextEdit(positions.range(found.span), text)
    if found.opens_next and client.triggers_suggest:
        item.command = types.Command("Suggest", "editor.action.triggerSuggest")
    # Clients match what is typed against the label, which may lack an opening quote or bracket.
    opening = found.span.of(source.text)[:1]
    if opening and text.startswith(opening) and not found.label.startswith(opening):
        item.filter_text = opening + found.label
    if found.doc and client.markdown_completion:
        item.documentation = types.MarkupContent(types.MarkupKind.Markdown, found.doc)
    elif found.doc:
        item.documentation = markup.unmarked(found.doc)
    return item


HANDLERS: Handlers = {
    types.TEXT_DOCUMENT_HOVER: hover,
    types.TEXT_DOCUMENT_COMPLETION: completion,
}
