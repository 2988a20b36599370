"""Hover, completion, lenses and hints in a status file."""

from collections.abc import Iterable, Iterator
from functools import partial

from planls.assist import Completion, CompletionKind, Hover
from planls.dialects.base.symbols import Hint, Lens
from planls.dialects.ghs.editor.actions import ErrorCounter, status_actions
from planls.dialects.ghs.edits.transitions import moves
from planls.dialects.ghs.layout import names_of
from planls.dialects.ghs.model.schema import ANY_STATUS, STATES, Variant, model_of
from planls.dialects.ghs.model.status import now
from planls.dialects.ghs.project.bundle import Bundle, StatusFile
from planls.schema import json_help
from planls.schema.json_help import JsonPlace
from planls.text import Span


def describe(file: StatusFile, offset: int) -> Hover | None:
    status, node = file.doc, file.doc.scalar("status")
    if node and status.state and node.span.holds(offset):
        legal = [f"- `{m.state}`: {m.title}." for m in moves(status, Bundle.of(file).review)]
        doc = "\n".join([STATES[status.state], *(["", "From here:", *legal] if legal else [])])
        return Hover(node.span, status.state, ["state"], doc)
    own = json_help.describe(status.json, model_of(status.variant), offset)
    return own or json_help.describe(status.json, ANY_STATUS, offset)


def complete(file: StatusFile, offset: int) -> Iterable[Completion]:
    # Until a file has `round` or a key of the third generation, it may become any variant.
    undecided = file.doc.variant is Variant.G1 and file.doc.scalar("round") is None
    model = ANY_STATUS if undecided else model_of(file.doc.variant)
    return json_help.complete(file.doc.json, model, offset, partial(_suggest, file))


def _suggest(file: StatusFile, place: JsonPlace, span: Span, typed: str) -> Iterator[Completion]:
    key, bundle = place.keys[-1], Bundle.of(file)
    if key == "status":
        legal = [move.state for move in moves(file.doc, bundle.review)]
        for state in dict.fromkeys([*legal, *STATES]):
            yield Completion(
                span, state, CompletionKind.VALUE, "next" * (state in legal), STATES[state]
            )
    elif name := names_of(bundle.place).get(key):
        yield Completion(span, name, CompletionKind.FILE)
    elif key in ("created_at", "updated_at"):
        yield Completion(span, now(), CompletionKind.VALUE, "now")


def lenses(file: StatusFile, count_errors: ErrorCounter) -> Iterator[Lens]:
    if node := file.doc.scalar("status"):
        actions = status_actions(file, count_errors)
        yield from (Lens(node.span, action.title, action) for action in actions)


def hints(file: StatusFile) -> Iterator[Hint]:
    node, review = file.doc.scalar("status"), Bundle.of(file).review
    if node and review and review.outcome:
        yield Hint(node.span.end, f"last review: {review.outcome}", review.tally())
