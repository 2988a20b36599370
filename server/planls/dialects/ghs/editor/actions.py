"""Status changes. Each is one edit of the status file, and an approval also publishes the plan."""

from collections.abc import Iterator, Mapping
from functools import partial

from planls.dialects.ghs.edits.transitions import Move, moves
from planls.dialects.ghs.model.status import now
from planls.dialects.ghs.project.bundle import Bundle, StatusFile
from planls.findings import ActionKind, Change, Fix
from planls.syntax.json.edits import set_member
from planls.syntax.tree import Object
from planls.text import Edit


def status_actions(file: StatusFile) -> Iterator[Fix]:
    root = file.doc.json.root
    if isinstance(root, Object) and file.doc.json.unreliable_from is None:
        for move in moves(file.doc, Bundle.of(file).review):
            recipe = partial(_changes, file, root, move)
            yield Fix(f"{move.title} ({move.state})", recipe, kind=ActionKind.STATUS)


def _changes(file: StatusFile, root: Object, move: Move) -> Iterator[Change]:
    if move.state == "approved":
        yield from Bundle.of(file).publishing()
    values = {"status": move.state, **move.values, "updated_at": now()}
    if file.doc.flag("final_fix_pending") and move.state not in ("reviewing", "revising"):
        values["final_fix_pending"] = False
    yield from _set(file.text, root, values)


def _set(text: str, owner: Object, values: Mapping[str, object]) -> Iterator[Edit]:
    for key, value in values.items():
        inner = owner.get(key)
        if isinstance(value, dict) and isinstance(inner, Object) and inner.entries:
            yield from _set(text, inner, value)
        else:
            yield set_member(text, owner, key, value)
