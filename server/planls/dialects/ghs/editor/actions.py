"""Status changes. Each is one edit of the status file, and an approval also publishes the plan."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from planls.dialects.ghs.edits.transitions import Move, moves
from planls.dialects.ghs.model.status import now
from planls.dialects.ghs.project.bundle import Bundle, StatusFile
from planls.findings import ActionKind, Change, Fix
from planls.syntax.json.edits import set_member
from planls.syntax.tree import Object
from planls.text import Edit
from planls.wording import counted

ErrorCounter = Callable[[StatusFile], int]


def status_actions(file: StatusFile, count_errors: ErrorCounter) -> Iterator[Fix]:
    root = file.doc.json.root
    if isinstance(root, Object) and file.doc.json.unreliable_from is None:
        legal = moves(file.doc, Bundle.of(file).review)
        errors = count_errors(file) if any(move.state == "approved" for move in legal) else 0
        for move in _despite_errors(legal, errors) if errors else legal:
            recipe = partial(_changes, file, root, move)
            yield Fix(f"{move.title} ({move.state})", recipe, kind=ActionKind.STATUS)


def _despite_errors(legal: list[Move], errors: int) -> Iterator[Move]:
    """Approval freezes a plan, so with errors it says so and comes after the ways to revise."""
    for move in sorted(legal, key=lambda move: (move.state == "aborted", move.state == "approved")):
        word = "and" if "despite" in move.title else "despite"
        title = f"{move.title} {word} {counted(errors, 'error')}"
        yield move._replace(title=title) if move.state == "approved" else move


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
