"""Validates a JSON document against a model. Only list elements that changed are checked again."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Any

from pydantic import BaseModel, TypeAdapter, ValidationError

from planls.findings import Fix, Problem, Related
from planls.limits import MAX_FINDINGS_PER_RULE
from planls.schema.fields import SchemaField, fields_of
from planls.schema.validation import SchemaError, SchemaErrorKind, validate
from planls.syntax.json.edits import add_member, change_to, replace_value
from planls.syntax.json.elements import Elements
from planls.syntax.json.parser import JsonDocument
from planls.syntax.tree import Array, Broken, Entry, Node, Object, Scalar, plain
from planls.text import Span
from planls.wording import near_miss, quoted

PLACEHOLDER = "TODO"
"""What a fix writes for text that the author must fill in."""

_Lists = Mapping[tuple[str, ...], type[BaseModel]]


def schema_errors(document: JsonDocument, model: type[BaseModel]) -> list[SchemaError]:
    """Every violation of the model that is not caused by a syntax error."""
    lists = _lists_of_objects(model)
    found = validate(model, _without(lists, document.root, ()))
    for keys, item_model in lists.items():
        elements = document.elements(*keys)
        for index, _ in elements.where(_is_invalid, item_model):
            if len(found) > MAX_FINDINGS_PER_RULE * len(SchemaErrorKind):
                break
            found += validate(item_model, elements.item(index), (*keys, index))
    syntax_errors = {problem.span for problem in document.problems}
    return [
        _with_fixes(f, document.text) for f in found if _is_reportable(f, document, syntax_errors)
    ]


def problems_of(found: Iterable[SchemaError], kind: SchemaErrorKind) -> Iterator[Problem]:
    return (error.problem for error in found if error.kind is kind)


def lacks(node: Node, key: str, model: type[BaseModel]) -> bool:
    """Whether an object lacks a key, and has no misspelt or broken key that may be that one."""
    if not isinstance(node, Object) or node.entry(key):
        return False
    unknown = (entry for entry in node.entries if entry.name not in fields_of(model))
    return not any(isinstance(e.value, Broken) or near_miss(e.name, [key]) for e in unknown)


def duplicate_keys(document: JsonDocument) -> Iterator[Problem]:
    if document.unreliable_from is None:  # A lost bracket puts the keys of two objects in one.
        yield from _duplicates(document.root)
        for elements in document.arrays.values():
            yield from elements.problems(_duplicates)


def blank(slot: SchemaField) -> object:
    """The smallest valid value for a field."""
    if slot.item:
        return [] if _fits(slot, []) else [blank(slot.item)]
    if slot.model:
        return {name: blank(key) for name, key in slot.keys.items() if key.required}
    return next((v for v in (*slot.choices, PLACEHOLDER, 0, 1, False) if _fits(slot, v)), None)


@cache
def _lists_of_objects(model: type[BaseModel]) -> _Lists:
    found: dict[tuple[str, ...], type[BaseModel]] = {}
    for name, slot in fields_of(model).items():
        if slot.item and slot.item.model:
            found[name,] = slot.item.model
        elif slot.model:
            found |= {(name, *keys): item for keys, item in _lists_of_objects(slot.model).items()}
    return found


def _without(lists: _Lists, node: Node, keys: tuple[str, ...]) -> Node:
    """The tree with those lists replaced by `Broken`, so that validation skips them."""
    if isinstance(node, Object):
        kept = [Entry(e.key, _without(lists, e.value, (*keys, e.name))) for e in node.entries]
        return Object(node.span, kept)
    return (
        Broken(node.span) if isinstance(node, Elements) and node.nodes and keys in lists else node
    )


def _is_invalid(node: Node, model: type[BaseModel]) -> bool:
    try:
        model.model_validate(plain(node), extra="forbid")
    except ValidationError:
        return True
    return False


def _is_reportable(error: SchemaError, document: JsonDocument, syntax_errors: set[Span]) -> bool:
    node = error.node
    if error.kind is SchemaErrorKind.UNKNOWN:
        # After a missing bracket, a key may have ended up in the wrong object.
        return document.unreliable_from is None and node.span not in syntax_errors
    entries = node.entries if isinstance(node, Object) else ()
    unread = (entry.key.span for entry in entries if isinstance(entry.value, Broken))
    return document.is_whole(node.span) and syntax_errors.isdisjoint(unread)


def _with_fixes(error: SchemaError, text: str) -> SchemaError:
    slot, node, fix = error.slot, error.node, None
    if slot and error.kind is SchemaErrorKind.MISSING and isinstance(node, Object):
        name, value = slot.name, blank(slot)
        fix = Fix(f"Add {name}", lambda: [add_member(text, node, name, value)])
    elif slot and error.kind is SchemaErrorKind.INVALID:
        fix = _retyped(node, slot, text)
    return replace(error, problem=replace(error.problem, fixes=[fix])) if fix else error


def _retyped(node: Node, slot: SchemaField, text: str) -> Fix | None:
    """A fix that converts the value to the field's type. Only removing quotes is safe."""
    is_empty = not node.items if isinstance(node, Array) else plain(node) is None
    if is_empty and (slot.item or slot.model):
        return Fix("Write a skeleton", [replace_value(node, blank(slot))])
    forms: list[tuple[object, bool]] = []
    if isinstance(node, Scalar) and node.text:
        with suppress(ValueError, RecursionError):
            if isinstance(unquoted := json.loads(node.text), int):
                forms.append((unquoted, True))
        forms.append(([node.text], False))
    elif isinstance(node, Scalar) and node.value not in (None, ""):
        forms.append((node.span.of(text), False))
    return next(
        (change_to(node, form, safe=safe) for form, safe in forms if _fits(slot, form)), None
    )


def _fits(slot: SchemaField, value: object) -> bool:
    try:
        _adapter(slot.annotation).validate_python(value, strict=True)
    except ValidationError:
        return False
    return True


@cache
def _adapter(annotation: Any) -> TypeAdapter[Any]:
    return TypeAdapter(annotation)


def _duplicates(node: Node) -> list[Problem]:
    """This skips `Elements`, which the caller checks incrementally."""
    if isinstance(node, Object):
        last = {entry.key.value: entry.key for entry in node.entries}
        lost = [e.key for e in node.entries if e.key is not last[e.key.value]]
        found = [_shadowed(key, last[key.value]) for key in lost]
        inner = [entry.value for entry in node.entries]
    else:
        found, inner = [], node.items if type(node) is Array else []
    return found + [p for v in inner if type(v) in (Object, Array) for p in _duplicates(v)]


def _shadowed(key: Scalar, winner: Scalar) -> Problem:
    message = f"{quoted(key.text)} is given again below, so this value is lost. Keep one of them."
    return Problem(key.span, message, related=[Related(winner.span, "The one that counts")])
