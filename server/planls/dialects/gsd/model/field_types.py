"""The types that GSD's schemas share. Each parses a scalar from the text that was typed."""

import re
from typing import Annotated, TypeVar

from pydantic import BeforeValidator, Discriminator, Field, Tag, WithJsonSchema

from planls.schema.fields import Choices, Model, TypeName
from planls.schema.validation import UNION_TAGS

M = TypeVar("M", bound=Model)

_TEXT, _OBJECT = map(Tag, UNION_TAGS)


def whole_number(text: object) -> int | None:
    return int(text) if isinstance(text, str) and re.fullmatch("[0-9]{1,15}", text) else None


def _as_number(value: object) -> object:
    return value if (number := whole_number(value)) is None else number


def _as_flag(value: object) -> object:
    return value == "true" if value in ("true", "false") else value


def _shape(value: object) -> str:
    return UNION_TAGS[isinstance(value, dict)]


Count = Annotated[int, Field(ge=0), BeforeValidator(_as_number)]
Flag = Annotated[bool, BeforeValidator(_as_flag), Choices.of({"true": "", "false": ""})]
Id = Annotated[str, WithJsonSchema({"type": ["string", "number"]})]
TextOr = Annotated[Annotated[str, _TEXT] | Annotated[M, _OBJECT], Discriminator(_shape)]
# A key with no value is present and empty.
MayBeBlank = BeforeValidator(lambda value: [] if value is None else value)
Paths = Annotated[list[str], MayBeBlank, TypeName("a list of paths")]
