"""`planls/overview`: the units of work, for a client's own views. See docs/protocol.md."""

import json
import sys
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from pygls.exceptions import JsonRpcInvalidParams

from planls import dialects
from planls.dialects.base.overview import Overview, Part
from planls.engine.overviews import without_silenced_conflicts
from planls.ide import outline, units
from planls.ide.safe_calls import attempt
from planls.lsp.client import dig
from planls.lsp.documents import path_of
from planls.lsp.positions import Corners, corners
from planls.lsp.protocol import Encoded
from planls.lsp.server import Handlers, Server
from planls.lsp.workspace_reader import reading_workspace
from planls.text import Span
from planls.workspace import Kind

OVERVIEW = "planls/overview"

_WHOLE_FILE = Span(0, sys.maxsize)

Json = dict[str, object]


class _Part(NamedTuple):
    """A part without its file's text, which would take too much memory for a whole workspace."""

    id: str
    title: str
    state: str | None
    reason: str
    can_change_status: bool
    detail: str
    wave: int | None
    depends_on: Sequence[str]
    path: Path
    corners: Corners
    span: Span | None
    """None when the whole file is this part."""
    parts: list["_Part"]


class _Unit(NamedTuple):
    overview: Overview
    """Without its parts."""
    is_file: bool
    parts: list[_Part]


async def overview(server: Server, params: object) -> Encoded:
    uri, unit_id, brief, wait = (dig(params, key) for key in ("uri", "id", "brief", "wait"))
    if not isinstance(uri, str | None) or not isinstance(unit_id, str | None):
        raise JsonRpcInvalidParams("`uri` and `id` must be strings.")
    server.wants_overviews = True
    if uri is not None:
        return _result(_unit_of_document(server, path_of(uri)))
    await server.scheduler.listed()
    if wait is True or not server.scheduler.has_long_backlog:
        await server.scheduler.settled()
    only = None if unit_id is None else path_of(unit_id)
    found = await _workspace_units(server, only, brief=brief is True)
    return _result(found, server.session.unchecked)


def _result(encoded_units: list[bytes], unchecked: int = 0) -> Encoded:
    note = b',"unchecked":%d' % unchecked if unchecked else b""
    return Encoded(b'{"units":[%b]%b}' % (b",".join(encoded_units), note))


def _unit_of_document(server: Server, path: Path) -> list[bytes]:
    session = server.session
    server.scheduler.flush()
    unit = units.unit_of(session, path, named=True)
    kept = unit and session.keep((unit, False), path.parent, partial(_read, server, unit, [path]))
    if unit is None or kept is None:
        return []
    return [_json(server, unit, kept, units.members_beside(session, path, unit))]


async def _workspace_units(server: Server, only: Path | None, *, brief: bool) -> list[bytes]:
    """Units are read and encoded one at a time, so that a keystroke can be handled in between."""
    encoded: dict[units.Unit, bytes] = {}
    async with reading_workspace(server) as reader:
        plans: dict[units.Unit, list[Path]] = {}
        for path in units.plan_paths(server.session):
            find = partial(units.unit_of, server.session, path)
            unit = await reader.read(("unit", path), path.parent, find)
            if unit and only in (None, unit.path):
                plans.setdefault(unit, []).append(path)
        reader.expect((unit, brief) for unit in plans)
        for unit, members in plans.items():
            read = partial(_read_briefly if brief else _read, server, unit, members)
            if kept := await reader.read((unit, brief), members[0].parent, read):
                encoded[unit] = _json(server, unit, kept, members, brief=brief)
    return [encoded[unit] for unit in sorted(encoded, key=lambda unit: unit.path.parts)]


def _read_briefly(server: Server, unit: units.Unit, members: list[Path]) -> _Unit | None:
    """Like `_read`, but a finished unit may come without its parts, which saves parsing it."""
    found = attempt(dialects.load(unit.dialect).brief_overview, server.session.files, unit.path)
    return _without_text(server, found) if found else _read(server, unit, members)


def _read(server: Server, unit: units.Unit, members: list[Path]) -> _Unit | None:
    for path in members:
        analysis = units.parsed(server.session, path, unit.dialect)
        if found := analysis and attempt(analysis.dialect.overview, analysis.plan):
            files, options = server.session.files, server.session.options
            shown = attempt(without_silenced_conflicts, files, unit.dialect, found, options)
            return _without_text(server, shown or found)
    return None


def _without_text(server: Server, found: Overview) -> _Unit:
    is_file = server.session.files.kind(found.path) in (Kind.FILE, None)
    bare = replace(found, parts=(), data={}, notes=())
    return _Unit(bare, is_file, _parts_without_text(server, found.parts, found.path))


def _parts_without_text(server: Server, parts: Sequence[Part], parent: Path) -> list[_Part]:
    sharing, found = Counter(part.location.source.path for part in parts), []
    for part in parts:
        source, span = part.location
        path, where = source.path, server.documents.positions(source).range(span)
        has_own_file = path != parent and sharing[path] == 1
        found.append(
            _Part(
                *(part.id, part.title, part.state, part.reason, part.can_change_status),
                *(part.detail, part.wave, part.depends_on),
                *(path, corners(where)),
                None if has_own_file else span,
                _parts_without_text(server, part.parts, path),
            )
        )
    return found


def _json(
    server: Server, unit: units.Unit, kept: _Unit, members: list[Path], *, brief: bool = False
) -> bytes:
    found, uri = kept.overview, cache(server.documents.uri)
    files = {*members, *(part.path for part in kept.parts), found.path}
    # A folder with no parts, such as a spec that has no tasks yet, opens its first file.
    is_bare = not (kept.parts or found.finished)
    to_open = found.path if kept.is_file else min(members) if is_bare else None
    parts = [] if brief and found.finished else kept.parts
    fields = {
        "id": uri(found.path),
        "dialect": unit.dialect,
        "title": found.title,
        "state": found.state,
        "reason": found.reason,
        "finished": found.finished,
        "progress": found.progress,
        "current": found.current,
        "problems": _problems(server, files, _WHOLE_FILE),
        "uri": uri(to_open) if to_open else None,
        "dependsOn": [uri(path) for path in found.depends_on],
        "conflicts": [{"ids": [*c.ids], "paths": [*c.paths]} for c in found.conflicts],
        "parts": [_part_json(server, part, uri) for part in parts],
    }
    return json.dumps(fields, separators=(",", ":")).encode()


def _part_json(server: Server, part: _Part, uri: Callable[[Path], str]) -> Json:
    line, character, end_line, end_character = part.corners
    start = {"line": line, "character": character}
    end = {"line": end_line, "character": end_character}
    return {
        "id": part.id,
        "title": part.title,
        "state": part.state,
        "reason": part.reason,
        "canChangeStatus": part.can_change_status,
        "detail": part.detail,
        "wave": part.wave,
        "dependsOn": [*part.depends_on],
        "location": {"uri": uri(part.path), "range": {"start": start, "end": end}},
        "problems": _problems(server, [part.path], _extent(server, part)),
        "parts": [_part_json(server, inner, uri) for inner in part.parts],
    }


def _extent(server: Server, part: _Part) -> Span:
    """The span whose problems count for this part. It is only worked out for files with some."""
    if part.span is None or part.path not in server.publisher.shown:
        return _WHOLE_FILE

    def work_spans() -> list[Span]:
        analysis = units.parsed(server.session, part.path)
        return outline.work_spans(analysis) if analysis else []

    work = server.session.keep(("work", part.path), part.path.parent, work_spans)
    return outline.extent(work, part.span)


def _problems(server: Server, paths: Iterable[Path], extent: Span) -> dict[str, int]:
    def within(offsets: Sequence[int]) -> int:
        return bisect_left(offsets, extent.end) - bisect_left(offsets, extent.start)

    shown = [found for path in paths if (found := server.publisher.shown.get(path))]
    return {
        "errors": sum(within(each.errors) for each in shown),
        "warnings": sum(within(each.warnings) for each in shown),
    }


HANDLERS: Handlers = {OVERVIEW: overview}
