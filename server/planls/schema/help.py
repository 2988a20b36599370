"""Hover and completion, from the models that validate."""

from collections.abc import Container, Iterator

from pydantic import BaseModel

from planls.assist import Completion, CompletionKind, Hover
from planls.schema.fields import SchemaField
from planls.syntax.tree import Node, Scalar, path_at
from planls.text import Span


def describe_field(slot: SchemaField, span: Span, language: str, title: str = "") -> Hover:
    """What a field is for, its type or choices, whether it is required, and an example."""
    meanings = [f"- `{choice}`: {meaning}" for choice, meaning in slot.choices.items() if meaning]
    return Hover(
        span,
        title or slot.name,
        facts=[slot.words.replace("`", ""), "required" if slot.required else "optional"],
        doc="\n\n".join(filter(None, [slot.description, "\n".join(meanings)])),
        example=slot.example,
        language=language,
    )


def describe(
    model: type[BaseModel], root: Node, offset: int, language: str, base: int = 0
) -> Hover | None:
    """The hover for the key or scalar at `offset`, in a tree whose spans count from `base`."""
    steps, node, _ = path_at(root, offset - base)
    slot = SchemaField(model).at(steps)
    if slot is None or slot.field is None or not isinstance(node, Scalar):
        return None
    while isinstance(steps[-1], int):
        steps.pop()
    return describe_field(SchemaField(model).at(steps) or slot, node.span.shift(base), language)


def complete_keys(
    slot: SchemaField, span: Span, present: Container[str], form: str = "{}"
) -> Iterator[Completion]:
    """The keys that an object lacks, required ones first. `form` is a template such as `"{}": `."""
    for key in sorted(slot.keys.values(), key=lambda key: not key.required):
        if key.name not in present:
            detail, text = key.words.replace("`", ""), form.format(key.name)
            yield Completion(span, key.name, CompletionKind.KEY, detail, key.description, text)


def complete_values(slot: SchemaField, span: Span, form: str = "{}") -> Iterator[Completion]:
    for choice, meaning in slot.choices.items():
        yield Completion(span, choice, CompletionKind.VALUE, "", meaning, form.format(choice))
