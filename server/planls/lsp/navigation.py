"""Definition, references, highlights, links and rename."""

from lsprotocol import types

from planls.dialects.base.symbols import RenameError
from planls.ide import navigation
from planls.lsp.edits import listed_names, workspace_edit
from planls.lsp.multi_file_edits import multi_file_edit
from planls.lsp.server import Handlers, RefusalError, View, about_plan


@about_plan
def definition(view: View, params: types.DefinitionParams) -> types.Location | None:
    found = navigation.definition(view.analysis, view.positions.offset(params.position))
    return view.server.documents.location(found) if found else None


@about_plan
def references(view: View, params: types.ReferenceParams) -> list[types.Location]:
    offset, declarations = (
        view.positions.offset(params.position),
        params.context.include_declaration,
    )
    found = navigation.references(view.analysis, offset, declarations=declarations)
    return [view.server.documents.location(place) for place in found]


@about_plan
def highlights(view: View, params: types.DocumentHighlightParams) -> list[types.DocumentHighlight]:
    kinds = types.DocumentHighlightKind
    return [
        types.DocumentHighlight(
            view.positions.range(mention.span), kinds.Write if mention.declares else kinds.Read
        )
        for mention in navigation.highlights(view.analysis, view.positions.offset(params.position))
    ]


@about_plan
def links(view: View, _: types.DocumentLinkParams) -> list[types.DocumentLink]:
    found = []
    for span, target in navigation.links(view.analysis):
        place = view.server.documents.location(target)
        line = place.range.start.line
        uri = f"{place.uri}#L{line + 1}" if line else place.uri
        found.append(types.DocumentLink(view.positions.range(span), uri))
    return found


@about_plan
def prepare_rename(view: View, params: types.PrepareRenameParams) -> types.Range | None:
    mention = navigation.renameable(view.analysis, view.positions.offset(params.position))
    return view.positions.range(mention.span) if mention else None


@about_plan
def rename(view: View, params: types.RenameParams) -> types.WorkspaceEdit:
    offset = view.positions.offset(params.position)
    try:
        changes = navigation.rename(view.analysis, offset, params.new_name)
    except RenameError as error:
        raise RefusalError(str(error)) from error
    edit, path = workspace_edit(view.server, changes), view.analysis.plan.path
    mention = navigation.renameable(view.analysis, offset)
    notes = [mention.rename_note] if mention and mention.rename_note else []
    # The client does not say whether it applied the edit. If it did not, no undo is offered.
    if multi_file := multi_file_edit(f"Rename to {params.new_name}", path, changes):
        view.server.multi_file.last_applied = multi_file
        if others := multi_file.other_paths:
            notes.insert(0, f"This rename also changes {listed_names(others)}.")
    if notes:
        view.server.tell(" ".join(notes))
    return edit


HANDLERS: Handlers = {
    types.TEXT_DOCUMENT_DEFINITION: definition,
    types.TEXT_DOCUMENT_REFERENCES: references,
    types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT: highlights,
    types.TEXT_DOCUMENT_DOCUMENT_LINK: links,
    types.TEXT_DOCUMENT_PREPARE_RENAME: prepare_rename,
    types.TEXT_DOCUMENT_RENAME: rename,
}
