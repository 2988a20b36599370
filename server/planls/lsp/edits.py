"""Changes to files, in the form that the client can apply."""

from pathlib import Path

from lsprotocol import types

from planls.engine.changes import ChangeSet
from planls.lsp.server import RefusalError, Server

_Step = types.TextDocumentEdit | types.CreateFile | types.RenameFile | types.DeleteFile


def workspace_edit(server: Server, changes: ChangeSet | None) -> types.WorkspaceEdit:
    """Raises `RefusalError` for what cannot be done. `changes` is None if making them failed."""
    if changes is None:
        raise RefusalError("planls failed to work out this change. Its log has the reason.")
    _require_applicable(server, changes)
    client, documents = server.client, server.documents
    edits: dict[Path, list[types.TextEdit]] = {}
    for source, listed in changes.edits.items():
        positions, ordered = documents.positions(source), sorted(listed, key=lambda e: e.span)
        edits[source.path] = [types.TextEdit(positions.range(e.span), e.text) for e in ordered]
    # File operations have no other form, so a client that names them takes `documentChanges`.
    if not (client.document_changes or changes.created or changes.renamed):
        return types.WorkspaceEdit({documents.uri(path): each for path, each in edits.items()})
    steps: list[_Step] = [_edit_of(server, path, each) for path, each in edits.items()]
    start = types.Range(types.Position(0, 0), types.Position(0, 0))
    for path, text in changes.created:
        steps.append(types.CreateFile(documents.uri(path)))
        steps.append(_edit_of(server, path, [types.TextEdit(start, text)]))
    steps += (
        types.RenameFile(documents.uri(old), documents.uri(new)) for old, new in changes.renamed
    )
    return types.WorkspaceEdit(document_changes=steps)


def _require_applicable(server: Server, changes: ChangeSet) -> None:
    if changes.created and not server.client.creates_files:
        raise RefusalError("This takes a new file, and this editor does not let planls make one.")
    if changes.renamed and not server.client.renames_files:
        raise RefusalError("This moves a file, and this editor does not let planls move files.")
    # A closed file has no version by which the client could tell that an edit is out of date.
    for source in changes.edits:
        if server.session.current_source(source.path) != source:
            raise RefusalError(f"{source.path.name} has just changed on disk. Try again.")


def _edit_of(server: Server, path: Path, edits: list[types.TextEdit]) -> types.TextDocumentEdit:
    document = types.OptionalVersionedTextDocumentIdentifier(
        uri=server.documents.uri(path), version=server.documents.version(path)
    )
    return types.TextDocumentEdit(document, edits)
