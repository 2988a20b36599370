"""Code actions."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from lsprotocol import types
from pygls.exceptions import JsonRpcContentModified

from planls.engine.changes import ChangeSet
from planls.findings import ActionKind, Diagnostic
from planls.ide import actions
from planls.ide.fix_all import fix_all, safe_fixes
from planls.ide.safe_calls import attempt
from planls.lsp.documents import fingerprint, path_of
from planls.lsp.edits import workspace_edit
from planls.lsp.server import Handlers, RefusalError, Server
from planls.text import Source, Span

FIX_ALL = "source.fixAll.planls"


@dataclass(frozen=True)
class _Action:
    title: str
    kind: str
    changes: Callable[[], ChangeSet | None]
    costly: bool
    repairs: Sequence[Diagnostic] = ()
    preferred: bool = False


def code_actions(server: Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    uri, only = params.text_document.uri, params.context.only
    client, path, offered = server.client, path_of(uri), []
    # An action is offered unseen only if the client can apply whatever it turns out to be.
    can_wait = client.resolves_edits and client.creates_files and client.renames_files
    with server.session.reading(path):
        source = server.session.current_source(path)
        if source is None or server.session.excludes(path):
            return []
        selection = server.documents.positions(source).span(params.range)
        for number, action in enumerate(_actions(server, source, selection, only)):
            repairs = server.publisher.converted(source, action.repairs) or None
            shown = types.CodeAction(action.title, action.kind, repairs)
            shown.is_preferred = action.preferred or None
            if action.costly and can_wait and not only:
                shown.data = [uri, fingerprint(source), *selection, number]
            elif (changes := action.changes()) != ChangeSet():
                with suppress(RefusalError):
                    shown.edit = workspace_edit(server, changes)
            if shown.data or shown.edit:
                offered.append(shown)
    return offered


def resolve(server: Server, shown: types.CodeAction) -> types.CodeAction:
    """The list is made again, so that nothing is held for actions that are never chosen."""
    match shown.data:
        case [str(uri), version, int(start), int(end), int(number)] if shown.edit is None:
            path = path_of(uri)
        case _:
            return shown
    with server.session.reading(path):
        source = server.session.current_source(path)
        if source is not None and fingerprint(source) == version:
            action = dict(enumerate(_actions(server, source, Span(start, end), None))).get(number)
            if action and action.title == shown.title:
                shown.edit = workspace_edit(server, action.changes())
                return shown
    raise JsonRpcContentModified("The plan has changed since this action was offered.")


def _actions(
    server: Server, source: Source, selection: Span, only: Sequence[str] | None
) -> Iterator[_Action]:
    def wanted(kind: str) -> bool:
        return not only or any(f"{kind}.".startswith(f"{asked}.") or not asked for asked in only)

    analysis, offers = server.analysis(source.path), []
    if any(map(wanted, ActionKind)):
        offers = actions.scaffolds(source) + (
            actions.offers(analysis, selection) if analysis else []
        )
    for fix, repairs, preferred in offers:
        if wanted(fix.kind):
            changes = partial(actions.changes_of, fix, source, server.session.files)
            yield _Action(fix.title, fix.kind, changes, callable(fix.recipe), repairs, preferred)
    # Unless it is asked for, it is worth a line only beside one of several safe fixes.
    least = 1 if only else 2 if any(offer.preferred for offer in offers) else None
    if analysis and least and wanted(FIX_ALL) and safe_fixes(analysis) >= least:
        yield _Action(
            "Apply all safe fixes",
            FIX_ALL,
            lambda: attempt(fix_all, analysis, server.session.scratch()),
            costly=True,
        )


HANDLERS: Handlers = {
    types.TEXT_DOCUMENT_CODE_ACTION: code_actions,
    types.CODE_ACTION_RESOLVE: resolve,
}
