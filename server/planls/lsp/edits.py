"""Converting changes to the form that the client can apply, and showing them afterwards."""

from collections.abc import Sequence
from pathlib import Path

from lsprotocol import types

from planls.engine.buffer import BufferState
from planls.engine.changes import ChangeSet
from planls.lsp.multi_file_edits import MultiFileEdit
from planls.lsp.server import RefusalError, Server
from planls.wording import counted

SHOW_EDIT = "planls.showEdit"

_MOST_NAMES = 3
_START = types.Range(types.Position(0, 0), types.Position(0, 0))

_Step = types.TextDocumentEdit | types.CreateFile | types.RenameFile | types.DeleteFile


def workspace_edit(
    server: Server, changes: ChangeSet | None, deleted: Sequence[Path] = ()
) -> types.WorkspaceEdit:
    """Raises `RefusalError` if the edit is not possible. `changes` is None after a crash."""
    if changes is None:
        raise RefusalError("planls failed to work out this change. Its log has the reason.")
    _require_applicable(server, changes, deleted)
    client, documents = server.client, server.documents
    edits = {path: [types.TextEdit(_START, text)] for path, text in changes.created}
    for source, listed in changes.edits.items():
        positions, ordered = documents.positions(source), sorted(listed, key=lambda e: e.span)
        edits[source.path] = [types.TextEdit(positions.range(e.span), e.text) for e in ordered]
    # A client that supports file operations must support `documentChanges`, their only form.
    if not (client.document_changes or changes.created or changes.renamed or deleted):
        return types.WorkspaceEdit({documents.uri(path): each for path, each in edits.items()})
    # VS Code makes one undo step of adjacent text edits, so no file operation goes between them.
    steps: list[_Step] = [types.CreateFile(documents.uri(new.path)) for new in changes.created]
    steps += (_edit_of(server, path, each) for path, each in edits.items())
    uri = documents.uri
    steps += (types.RenameFile(uri(old), uri(new)) for old, new in changes.renamed)
    steps += (types.DeleteFile(documents.uri(path)) for path in deleted)
    return types.WorkspaceEdit(document_changes=steps)


def _require_applicable(server: Server, changes: ChangeSet, deleted: Sequence[Path]) -> None:
    if changes.created and not server.client.creates_files:
        raise RefusalError("This needs a new file, and this editor does not let planls make one.")
    if changes.renamed and not server.client.renames_files:
        raise RefusalError("This moves a file, and this editor does not let planls move files.")
    if deleted and not server.client.deletes_files:
        raise RefusalError("This deletes a file, and this editor does not let planls do that.")
    # A closed file has no version, so the client cannot tell that an edit to it is out of date.
    for source in changes.edits:
        now = server.session.current_source(source.path)
        buffer = server.session.buffers.get(source.path)
        if now != source:
            is_old = buffer is not None and buffer.state is BufferState.OUTDATED
            advice = "Reload it, then try again." if is_old else "Try again."
            raise RefusalError(f"{source.path.name} has changed on disk. {advice}")


def _edit_of(server: Server, path: Path, edits: list[types.TextEdit]) -> types.TextDocumentEdit:
    document = types.OptionalVersionedTextDocumentIdentifier(
        uri=server.documents.uri(path), version=server.documents.version(path)
    )
    return types.TextDocumentEdit(document, edits)


def show_command(server: Server, edit: MultiFileEdit | None) -> types.Command | None:
    """The command for a code action to carry. The client runs it after it applies the edit."""
    if edit is None:
        return None
    number = server.multi_file.offer(edit)
    return types.Command("Show the changed files", SHOW_EDIT, arguments=[number])


def show_offered_edit(server: Server, arguments: Sequence[object]) -> None:
    if edit := server.multi_file.find(next(iter(arguments), None)):
        show_edit(server, edit)


def listed_names(paths: Sequence[Path]) -> str:
    names = [path.name for path in paths[:_MOST_NAMES]]
    names += [counted(len(paths) - _MOST_NAMES, "other file")] * (len(paths) > _MOST_NAMES)
    return ", ".join(names)


def show_edit(server: Server, edit: MultiFileEdit) -> None:
    """Name the files that an applied edit changed, and leave the user where undo reverts it."""
    server.multi_file.last_applied = edit
    others = edit.other_paths
    if others:
        server.tell(f"{'Also changed' if edit.changes_home else 'Changed'} {listed_names(others)}.")
    if edit.changes_home or not server.client.shows_documents:
        return
    lines = {
        source.path: source.lines.line_at(min(each.span.start for each in edits))
        for source, edits in edit.changes.edits.items()
    }
    for path in reversed(others):  # The first file is opened last, and keeps the focus.
        start = types.Position(lines.get(path, 0), 0)
        uri, selection = server.documents.uri(path), types.Range(start, start)
        shown = types.ShowDocumentParams(uri, take_focus=True, selection=selection)
        server.window_show_document(shown)
