"""Code actions."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from lsprotocol import types
from pygls.exceptions import JsonRpcContentModified

from planls.engine.changes import ChangeSet
from planls.engine.settings import settings_for
from planls.findings import ActionKind, Diagnostic
from planls.ide import actions
from planls.ide.fix_all import fix_all, safe_fixes
from planls.ide.safe_calls import attempt
from planls.lsp.documents import fingerprint, path_of
from planls.lsp.edits import show_command, workspace_edit
from planls.lsp.multi_file_edits import multi_file_edit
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
    # An edit is computed later only if the client can apply every kind that it may turn out to be.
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
                    _attach(server, shown, path, changes)
            if shown.data or shown.edit:
                offered.append(shown)
        if _is_wanted(ActionKind.FIX, only):
            offered += _undo_action(server, path)
    return offered


def resolve(server: Server, shown: types.CodeAction) -> types.CodeAction:
    """Compute the list of actions again, so that none has to be stored between requests."""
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
                _attach(server, shown, path, action.changes())
                return shown
    raise JsonRpcContentModified("The plan has changed since this action was offered.")


def _attach(server: Server, shown: types.CodeAction, path: Path, changes: ChangeSet | None) -> None:
    shown.edit = workspace_edit(server, changes)
    shown.command = show_command(server, multi_file_edit(shown.title, path, changes))


def _undo_action(server: Server, path: Path) -> list[types.CodeAction]:
    """Offer to undo the last edit across files, in each of those files, until one changes."""
    last = server.multi_file.last_applied
    undo = last.reversed(server.session) if last and path in (last.home, *last.paths) else None
    if last and undo:
        with suppress(RefusalError):
            title = f'Undo "{last.title}" in every file'
            return [types.CodeAction(title, ActionKind.FIX, edit=workspace_edit(server, *undo))]
    return []


def _is_wanted(kind: str, only: Sequence[str] | None) -> bool:
    return not only or any(f"{kind}.".startswith(f"{asked}.") or not asked for asked in only)


def _may_fix_on_save(server: Server, path: Path) -> bool:
    """Not while a mistake in the settings may hide that this file is excluded."""
    settings = settings_for(server.session.files, path, server.session.options)
    return not (settings.may_miss_exclusions or server.settings_may_miss_exclusions)


def _actions(
    server: Server, source: Source, selection: Span, only: Sequence[str] | None
) -> Iterator[_Action]:
    wanted = partial(_is_wanted, only=only)
    analysis, offers = server.analysis(source.path), []
    if any(map(wanted, ActionKind)):
        offers = actions.scaffolds(source) + (
            actions.offers(analysis, selection) if analysis else []
        )
    files = server.session.files_for(source.path)
    for fix, repairs, preferred in offers:
        if wanted(fix.kind):
            changes = partial(actions.changes_of, fix, source, files)
            yield _Action(fix.title, fix.kind, changes, callable(fix.recipe), repairs, preferred)
    if only and not _may_fix_on_save(server, source.path):
        return
    # In the menu, offer it only next to a safe fix, and only if the plan has several.
    least = 1 if only else 2 if any(offer.preferred for offer in offers) else None
    if analysis and least and wanted(FIX_ALL) and safe_fixes(analysis) >= least:
        yield _Action(
            "Apply all safe fixes",
            FIX_ALL,
            lambda: attempt(fix_all, analysis, server.session.scratch(source.path)),
            costly=True,
        )


HANDLERS: Handlers = {
    types.TEXT_DOCUMENT_CODE_ACTION: code_actions,
    types.CODE_ACTION_RESOLVE: resolve,
}
