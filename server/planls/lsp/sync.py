"""Handling the client's notifications about open documents and watched files."""

from lsprotocol import types

from planls.lsp.documents import path_of
from planls.lsp.server import Handlers, Server


def opened(server: Server, params: types.DidOpenTextDocumentParams) -> None:
    source = server.documents.add(params.text_document)
    server.publisher.awaited.add(source.path)
    server.session.open(source, was_on_disk=server.client.opens_saved_files_only)
    server.scheduler.flush_soon()


def changed(server: Server, params: types.DidChangeTextDocumentParams) -> None:
    path = path_of(params.text_document.uri)
    if path in server.documents.open:
        source = server.documents.change(path, params.text_document.version, params.content_changes)
        server.publisher.awaited.add(path)
        server.session.edit(source)
        server.scheduler.pause_background(edit=True)
        server.scheduler.flush_soon()


def closed(server: Server, params: types.DidCloseTextDocumentParams) -> None:
    path = path_of(params.text_document.uri)
    if server.documents.open.pop(path, None):
        server.publisher.awaited.discard(path)
        server.last_lens_click = None  # Versions start again when the document is reopened.
        server.session.close(path)
        server.scheduler.flush_soon()


def saved(server: Server, params: types.DidSaveTextDocumentParams) -> None:
    server.session.save(path_of(params.text_document.uri))
    server.scheduler.flush_soon()


def files_changed(server: Server, params: types.DidChangeWatchedFilesParams) -> None:
    server.session.notice(path_of(change.uri) for change in params.changes)
    server.scheduler.flush_soon()


HANDLERS: Handlers = {
    types.TEXT_DOCUMENT_DID_OPEN: opened,
    types.TEXT_DOCUMENT_DID_CHANGE: changed,
    types.TEXT_DOCUMENT_DID_CLOSE: closed,
    types.TEXT_DOCUMENT_DID_SAVE: saved,
    types.WORKSPACE_DID_CHANGE_WATCHED_FILES: files_changed,
}
