"""Hover and completion in a JSON document, half typed or not."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import count

from pydantic import BaseModel

from planls.assist import Completion, CompletionKind, Hover
from planls.schema.fields import SchemaField
from planls.schema.help import complete_keys, complete_values, describe_field
from planls.schema.json_checks import blank
from planls.syntax.json.edits import literal
from planls.syntax.json.elements import Elements
from planls.syntax.json.parser import JsonDocument
from planls.syntax.tree import Array, Entry, Node, Object, Scalar, Step
from planls.text import Span


@dataclass(frozen=True)
class JsonPlace:
    """Where a cursor is: on a key of `owner`, or on one of its values."""

    steps: tuple[Step, ...]
    """The path to the value, or to the object that a key is in."""
    owner: Object | Array
    node: Node | None
    """What is written there so far."""
    is_key: bool = False
    entry: Entry | None = None

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(step for step in self.steps if isinstance(step, str))


Suggest = Callable[[JsonPlace, Span, str], Iterable[Completion]]
"""Texts for a place, given the span to replace and what is typed before the cursor. No quotes."""


def place_at(document: JsonDocument, offset: int) -> JsonPlace | None:
    place, node = None, document.root
    steps: tuple[Step, ...] = ()
    while isinstance(node, Object | Array):
        if offset <= node.span.start or offset > node.span.end - document.is_whole(node.span):
            return None
        if isinstance(node, Object):
            place = _in_object(document.text, node, steps, offset)
        else:
            place = _in_array(node, steps, offset)
        if place.node is None:
            break
        steps, node = place.steps, place.node
    return place


def _in_object(text: str, owner: Object, steps: tuple[Step, ...], offset: int) -> JsonPlace:
    entry = next((e for e in reversed(owner.entries) if e.key.span.start <= offset), None)
    if entry is None or entry.key.span.holds(offset):
        return JsonPlace(steps, owner, entry.key if entry else None, True, entry)
    span = entry.value.span
    if span.start < span.end and span.holds(offset):
        return JsonPlace((*steps, entry.name), owner, entry.value)
    if text[entry.key.span.end : offset].strip() == ":":
        return JsonPlace((*steps, entry.name), owner, None)
    return JsonPlace(steps, owner, None, True)


def _in_array(owner: Array, steps: tuple[Step, ...], offset: int) -> JsonPlace:
    if isinstance(owner, Elements):
        index = owner.index_from(offset)
        item = owner.item(index) if index < len(owner.nodes) else None
    else:
        index = sum(item.span.end < offset for item in owner.items)
        item = owner.items[index] if index < len(owner.items) else None
    return JsonPlace((*steps, index), owner, item if item and item.span.holds(offset) else None)


def describe(document: JsonDocument, model: type[BaseModel], offset: int) -> Hover | None:
    """The schema of the key or scalar at `offset`."""
    place = place_at(document, offset)
    if place is None or not isinstance(place.node, Scalar):
        return None
    steps = [*place.steps, place.node.text] if place.is_key else list(place.steps)
    while steps and isinstance(steps[-1], int):
        steps.pop()
    slot = SchemaField(model).at(steps)
    return describe_field(slot, place.node.span, "json") if slot and slot.field else None


def complete(
    document: JsonDocument, model: type[BaseModel], offset: int, suggest: Suggest
) -> Iterator[Completion]:
    """Keys and values from the model. Values from `suggest` replace the model's choices."""
    place = place_at(document, offset)
    slot = SchemaField(model).at(place.steps) if place else None
    if place is None or slot is None:
        return
    token = place.node.span if place.node else Span(offset, offset)
    written = token.of(document.text)
    opened = written.startswith('"')
    closed = opened and len(written) > 1 and written.endswith('"')
    # The span includes the closing quote, so one form works whether it is there or not.
    span = Span(token.start + opened, token.end)
    if not span.start <= offset <= span.end - closed or "\n" in written:
        return
    form = '{}"' if opened else '"{}"'
    if place.is_key and isinstance(place.owner, Object):
        present = {entry.name for entry in place.owner.entries if entry is not place.entry}
        has_colon = bool(written) and document.text[token.end :].lstrip(" \t").startswith(":")
        yield from complete_keys(slot, span, present, form + ": " * (not has_colon))
        return
    if closed:
        span, form = Span(span.start, span.end - 1), "{}"
    texts = list(suggest(place, span, document.text[span.start : offset]))
    for each in texts or complete_values(slot, span):
        yield replace(each, text=form.format(literal(each.label)[1:-1]))
    if not opened:
        yield from _unquoted(slot, span)


def _unquoted(slot: SchemaField, span: Span) -> Iterator[Completion]:
    if slot.annotation is bool:
        yield from (Completion(span, word, CompletionKind.VALUE) for word in ("true", "false"))
    elif slot.item or slot.model:
        label = "[…]" if slot.item else "{…}"
        text = _snippet(slot, count(1))
        yield Completion(span, label, CompletionKind.SNIPPET, slot.words, text=text, snippet=True)


def _snippet(slot: SchemaField, stops: Iterator[int]) -> str:
    if slot.model:
        required = (key for key in slot.keys.values() if key.required)
        return "{" + ", ".join(f'"{key.name}": {_snippet(key, stops)}' for key in required) + "}"
    stop = f"${next(stops)}"
    return f"[{stop}]" if slot.item else f'"{stop}"' if isinstance(blank(slot), str) else stop
