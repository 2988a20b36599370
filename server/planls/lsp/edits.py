"""Changes to files, in the form that the client can apply."""

from pathlib import Path

from lsprotocol import types

from planls.engine.changes import ChangeSet
from planls.lsp.server import Server

_Step = types.TextDocumentEdit | types.CreateFile | types.RenameFile | types.DeleteFile


def workspace_edit(server: Server, changes: ChangeSet) -> types.WorkspaceEdit | None:
    """None when it takes a file operation that the client lacks."""
    client, documents = server.client, server.documents
    if (changes.created and not client.creates_files) or (
        changes.renamed and not client.renames_files
    ):
        return None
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


def _edit_of(server: Server, path: Path, edits: list[types.TextEdit]) -> types.TextDocumentEdit:
    document = types.OptionalVersionedTextDocumentIdentifier(
        uri=server.documents.uri(path), version=server.documents.version(path)
    )
    return types.TextDocumentEdit(document, edits)
