"""Hover and completion."""

from lsprotocol import types

from planls.assist import Completion, CompletionKind
from planls.ide import markup
from planls.lsp.server import Handlers, View, about_plan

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


@about_plan
def completion(view: View, params: types.CompletionParams) -> types.CompletionList:
    found = view.analysis.completions(view.positions.offset(params.position))
    items = [_item(view, each, rank) for rank, each in enumerate(found)]
    return types.CompletionList(is_incomplete=any(each.more for each in found), items=items)


def _item(view: View, found: Completion, rank: int) -> types.CompletionItem:
    client, text = view.server.client, found.label if found.text is None else found.text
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
    item.text_edit = types.TextEdit(view.positions.range(found.span), text)
    # Clients match what is typed against the label, which may lack an opening quote or bracket.
    opening = found.span.of(view.analysis.plan.text)[:1]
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
