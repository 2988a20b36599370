"""Validates a syntax tree with pydantic, and maps each error to a span in the text."""

import json
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from planls.findings import Fix, Problem
from planls.limits import MAX_FINDINGS_PER_RULE
from planls.schema.fields import SchemaField, fields_of
from planls.syntax.tree import Array, Broken, Entry, Node, Object, Scalar, Step, plain
from planls.text import Edit, Span
from planls.wording import near_miss, nearest_first, quoted


class SchemaErrorKind(StrEnum):
    MISSING = "missing-field"
    INVALID = "invalid-value"
    UNKNOWN = "unknown-field"


@dataclass(frozen=True, slots=True)
class SchemaError:
    """One violation of a schema. The dialect decides its level, and may reword `problem`."""

    kind: SchemaErrorKind
    steps: tuple[Step, ...]
    node: Node
    """The wrong value, the unknown key, or the object that lacks a key."""
    slot: SchemaField | None
    """What belongs at `steps`. For an unknown key, the key that was probably meant."""
    problem: Problem

    def shift(self, by: int) -> "SchemaError":
        """Move `problem`. `node` stays relative to its block."""
        return replace(self, problem=self.problem.shift(by))


def validate(model: type[BaseModel], node: Node, under: Sequence[Step] = ()) -> list[SchemaError]:
    """Every schema error in a tree. `under` is the tree's path in its file, for messages."""
    return list(_errors(model, node, tuple(under), whole=True))


def validate_entry(entry: Entry, model: type[BaseModel]) -> list[SchemaError]:
    """The schema errors in one top-level entry."""
    return list(_errors(model, Object(entry.span, [entry]), (), whole=False))


def absent_keys(model: type[BaseModel], present: Container[str]) -> list[SchemaField]:
    return [
        slot for name, slot in fields_of(model).items() if slot.required and name not in present
    ]


def label(steps: Sequence[Step]) -> str:
    """A path as people write it, such as `steps[0].id`."""
    return "".join(f"[{s}]" if isinstance(s, int) else f".{s}" for s in steps).removeprefix(".")


def _errors(
    model: type[BaseModel], root: Node, under: tuple[Step, ...], *, whole: bool
) -> Iterator[SchemaError]:
    try:
        model.model_validate(plain(root), extra="forbid")
    except ValidationError as failure:
        errors = failure.errors(include_url=False, include_input=False)
    else:
        return
    for error in errors[: MAX_FINDINGS_PER_RULE * 5]:
        # A tagged union puts its tag in the path. Ours are written in angle brackets.
        steps = [s for s in error["loc"] if not (isinstance(s, str) and s in UNION_TAGS)]
        if error["type"] == "missing":
            found = _missing(SchemaField(model), root, steps, under) if whole or steps[1:] else None
        elif error["type"] == "extra_forbidden":
            found = _unknown(SchemaField(model), root, steps, under)
        else:
            found = _invalid(SchemaField(model), root, steps, under, error)
        if found:
            yield found


UNION_TAGS = ("<text>", "<object>")


def _follow(root: Node, steps: Sequence[Step]) -> tuple[Node, Entry | None]:
    """The node at `steps`, or the last one on the way, and the entry that it is the value of."""
    node, entry = root, None
    for step in steps:
        if isinstance(node, Array) and isinstance(step, int):
            node, entry = node.items[step], None
        elif isinstance(node, Object) and isinstance(step, str) and (found := node.entry(step)):
            node, entry = found.value, found
    return node, entry


def _anchor(node: Node, entry: Entry | None) -> Span:
    """What to underline for a node: a short span that is not empty."""
    if isinstance(node, Scalar) and node.span.start < node.span.end:
        return node.span
    if entry:
        return entry.key.span
    if isinstance(node, Object) and node.entries and not node.flow:
        return node.entries[0].key.span
    return Span(node.span.start, min(node.span.start + 1, node.span.end))


def _missing(
    top: SchemaField, root: Node, steps: list[Step], under: tuple[Step, ...]
) -> SchemaError | None:
    owner, entry = _follow(root, steps[:-1])
    slot, parent = top.at(steps), top.at(steps[:-1])
    if slot is None or parent is None or not isinstance(owner, Object):
        return None
    unknown = (entry.name for entry in owner.entries if entry.name not in parent.keys)
    if any(_meant(stray, parent, owner) == slot.name for stray in unknown):
        return None  # The key is only misspelt, which is reported separately.
    where = label([*under, *steps[:-1]])
    message = f"{quoted(where) if where else 'The file'} has no `{slot.name}`. "
    problem = Problem(_anchor(owner, entry), message + f"Add it, as {slot.words}.")
    return SchemaError(SchemaErrorKind.MISSING, (*under, *steps), owner, slot, problem)


def _meant(name: str, parent: SchemaField, owner: Object) -> str | None:
    return near_miss(name, (key for key in parent.keys if not owner.entry(key)))


def _unknown(
    top: SchemaField, root: Node, steps: list[Step], under: tuple[Step, ...]
) -> SchemaError | None:
    owner, parent = _follow(root, steps[:-1])[0], top.at(steps[:-1])
    entry = _follow(root, steps)[1]
    if entry is None or parent is None or not isinstance(owner, Object):
        return None
    where = label([*under, *steps[:-1]])
    message = f"{quoted(entry.name)} is not a known key{f' of `{where}`' if where else ''}. "
    meant = _meant(entry.name, parent, owner)
    if meant:
        fixes = [Fix(f"Rename to {meant}", [Edit(entry.key.inner, meant)])]
        problem = Problem(entry.key.span, message + f"Did you mean `{meant}`?", fixes)
    else:
        problem = Problem(entry.key.span, message + f"The keys are {', '.join(parent.keys)}.")
    slot = parent.keys[meant] if meant else None
    return SchemaError(SchemaErrorKind.UNKNOWN, (*under, *steps), entry.key, slot, problem)


def _invalid(
    top: SchemaField, root: Node, steps: list[Step], under: tuple[Step, ...], error: ErrorDetails
) -> SchemaError | None:
    node, entry = _follow(root, steps)
    if isinstance(node, Broken):
        return None
    slot = top.at(steps)
    where = label([*under, *steps])
    subject = quoted(where) if where else "The file"
    if error["type"] in ("string_too_short", "too_short"):
        message = f"{subject} must not be empty."
    elif error["type"] == "greater_than_equal":
        message = f"{subject} must be {error['ctx']['ge']} or more, not {_shown(node)}."
    else:
        message = f"{subject} must be {slot.words if slot else 'valid'}, not {_shown(node)}."
    fixes = []
    if slot and isinstance(node, Scalar) and node.text:
        choices = nearest_first(node.text, slot.choices)
        fixes = [Fix(f"Change to {choice}", [Edit(node.inner, choice)]) for choice in choices]
    problem = Problem(_anchor(node, entry), message, fixes)
    return SchemaError(SchemaErrorKind.INVALID, (*under, *steps), node, slot, problem)


def _shown(node: Node) -> str:
    if not isinstance(node, Scalar):
        return "a list" if isinstance(node, Array) else "an object"
    if isinstance(node.value, str):
        return quoted(f"{node.quote}{node.value}{node.quote}")
    return quoted(json.dumps(node.value) if node.span.start < node.span.end else "")
