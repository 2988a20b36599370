"""Reading pydantic models: which field is at a path, and its type in plain words."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel, ConfigDict
from pydantic.fields import FieldInfo

from planls.syntax.tree import Step
from planls.wording import one_of


def _without_examples(schema: dict[str, Any]) -> None:
    # Our examples are source text that includes the key. JSON Schema expects bare values.
    for field in schema.get("properties", {}).values():
        field.pop("examples", None)


class Model(BaseModel):
    """The base of every schema. Give each field a `description`, and `examples` of its source."""

    model_config = ConfigDict(strict=True, defer_build=True, json_schema_extra=_without_examples)


@dataclass(frozen=True)
class Choices:
    """Annotates a type with its allowed values and the meaning of each."""

    meanings: tuple[tuple[str, str], ...]

    @classmethod
    def of(cls, meanings: dict[str, str]) -> "Choices":
        return cls(tuple(meanings.items()))


@dataclass(frozen=True)
class TypeName:
    """Marks a type with its name in messages and hover, as in "a whole number from 1"."""

    words: str


@dataclass(frozen=True)
class SchemaField:
    """A place in a document, and the type of what belongs there."""

    annotation: Any
    name: str = ""
    field: FieldInfo | None = None
    """The field that this place is, or is an item of."""

    @property
    def model(self) -> type[BaseModel] | None:
        models = (t for t in _parts(self.annotation) if isinstance(t, type))
        return next((model for model in models if issubclass(model, BaseModel)), None)

    @property
    def item(self) -> "SchemaField | None":
        """For a list, the field of its items."""
        for part in _parts(self.annotation):
            if get_origin(part) is list:
                return SchemaField(get_args(part)[0], self.name, self.field)
        return None

    @property
    def keys(self) -> dict[str, "SchemaField"]:
        return fields_of(self.model) if self.model else {}

    @property
    def required(self) -> bool:
        return self.field is not None and self.field.is_required()

    @property
    def description(self) -> str:
        return (self.field and self.field.description) or ""

    @property
    def example(self) -> str:
        return str(self.field.examples[0]) if self.field and self.field.examples else ""

    @property
    def choices(self) -> dict[str, str]:
        """The values allowed here, each with its meaning if the schema gives one."""
        parts = list(_parts(self.annotation))
        for part in parts:
            if isinstance(part, Choices):
                return dict(part.meanings)
        literals = (part for part in parts if get_origin(part) is Literal)
        return {str(value): "" for literal in literals for value in get_args(literal)}

    @property
    def words(self) -> str:
        """The type in plain words, to follow "must be" in a message."""
        parts = list(_parts(self.annotation))
        for part in parts:
            if isinstance(part, TypeName):
                return part.words
        if self.choices:
            return one_of(f"`{choice}`" for choice in self.choices)
        if self.item:
            return f"a list, each item {self.item.words}"
        names = [_NAMES[part] for part in parts if isinstance(part, type) and part in _NAMES]
        return one_of([*names, *(["an object"] if self.model else [])]) or "any value"

    def at(self, steps: Iterable[Step]) -> "SchemaField | None":
        slot: SchemaField | None = self
        for step in steps:
            if slot is not None:
                slot = slot.item if isinstance(step, int) else slot.keys.get(step)
        return slot


_NAMES = {str: "text", int: "a whole number", float: "a number", bool: "`true` or `false`"}


@cache
def fields_of(model: type[BaseModel]) -> dict[str, SchemaField]:
    """A model's fields, by the names that they have in a file."""
    fields = {}
    for name, field in model.model_fields.items():
        marked = (field.annotation, *field.metadata)
        annotation = Annotated[marked] if field.metadata else field.annotation
        fields[field.alias or name] = SchemaField(annotation, field.alias or name, field)
    return fields


def _parts(annotation: Any) -> Iterator[Any]:
    """The annotations on a type and the branches of its union, outermost first."""
    origin = get_origin(annotation)
    if origin is Annotated:
        inner, *marks = get_args(annotation)
        yield from reversed(marks)
        yield from _parts(inner)
    elif origin in (Union, UnionType):
        for branch in get_args(annotation):
            yield from _parts(branch)
    elif annotation is not NoneType:
        yield annotation
