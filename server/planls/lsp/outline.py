"""Document symbols, folding and workspace symbols."""

from functools import partial
from pathlib import Path

from lsprotocol import types

from planls.dialects.base.symbols import Item, ItemKind
from planls.ide import outline, units
from planls.lsp.positions import Corners, Positions, corners, range_from
from planls.lsp.server import Handlers, Server, View, about_plan
from planls.lsp.workspace_reader import reading_workspace
from planls.text import Span

_MOST_SYMBOLS = 500
# Only kinds from the first version of the protocol, which every client supports.
_KINDS = {
    ItemKind.SECTION: types.SymbolKind.Namespace,
    ItemKind.FIELD: types.SymbolKind.Field,
    ItemKind.TASK: types.SymbolKind.Function,
    ItemKind.CHECKPOINT: types.SymbolKind.Interface,
    ItemKind.OPTION: types.SymbolKind.Constant,
    ItemKind.NOTE: types.SymbolKind.String,
}


@about_plan
def document_symbols(
    view: View, params: types.DocumentSymbolParams
) -> list[types.DocumentSymbol] | list[types.SymbolInformation]:
    if view.server.client.nested_symbols:
        return [_nested(view.positions, item) for item in view.analysis.outline]
    return [
        types.SymbolInformation(
            name=_name(item),
            kind=_KINDS[item.kind],
            location=types.Location(params.text_document.uri, view.positions.range(item.span)),
            container_name=parent or None,
        )
        for item, parent in outline.flattened(view.analysis.outline)
    ]


def _nested(positions: Positions, item: Item) -> types.DocumentSymbol:
    # VS Code drops the whole outline if one name lies outside its symbol.
    whole = Span(min(item.span.start, item.name_span.start), max(item.span.end, item.name_span.end))
    return types.DocumentSymbol(
        name=_name(item),
        kind=_KINDS[item.kind],
        range=positions.range(whole),
        selection_range=positions.range(item.name_span),
        detail=item.detail or None,
        children=[_nested(positions, child) for child in item.children] or None,
    )


def _name(item: Item) -> str:
    return " ".join(item.name.split()) or "(unnamed)"


@about_plan
def folding_ranges(view: View, _: types.FoldingRangeParams) -> list[types.FoldingRange]:
    return [types.FoldingRange(first, last) for first, last in outline.folds(view.analysis)]


async def workspace_symbols(
    server: Server, params: types.WorkspaceSymbolParams
) -> list[types.SymbolInformation]:
    found: list[types.SymbolInformation] = []
    async with reading_workspace(server) as reader:
        paths = units.plan_paths(server.session)
        reader.expect(("symbols", path) for path in paths)
        for path in paths:
            read = partial(_entries, server, path)
            found += (
                types.SymbolInformation(
                    name=name,
                    kind=_KINDS[kind],
                    location=types.Location(server.documents.uri(path), range_from(where)),
                    container_name=path.name,
                )
                for name, kind, where in await reader.read(("symbols", path), path.parent, read)
                if outline.matches(params.query, name)
            )
            if len(found) >= _MOST_SYMBOLS:
                break
    return found


def _entries(server: Server, path: Path) -> list[tuple[str, ItemKind, Corners]]:
    analysis = units.parsed(server.session, path)
    if analysis is None:
        return []
    positions = server.documents.positions(analysis.plan.source)
    return [
        (_name(item), item.kind, corners(positions.range(item.name_span)))
        for item in outline.searchable(analysis)
    ]


HANDLERS: Handlers = {
    types.TEXT_DOCUMENT_DOCUMENT_SYMBOL: document_symbols,
    types.TEXT_DOCUMENT_FOLDING_RANGE: folding_ranges,
    types.WORKSPACE_SYMBOL: workspace_symbols,
}
