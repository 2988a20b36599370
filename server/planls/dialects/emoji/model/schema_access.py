"""Loads the header's schema on first use. It needs pydantic, and checking a sound plan does not."""

from typing import TYPE_CHECKING

from planls.assist import Hover
from planls.text import Span

if TYPE_CHECKING:
    from pydantic import BaseModel

    from planls.schema.fields import SchemaField


def schemas() -> dict[str, "type[BaseModel]"]:
    from planls.dialects.emoji.model.schema import Header

    return {"emoji-header": Header}


def header_field(name: str) -> "SchemaField":
    from planls.dialects.emoji.model.schema import Header
    from planls.schema.fields import fields_of

    return fields_of(Header)[name]


def describe_header_field(name: str, span: Span) -> Hover:
    from planls.schema.help import describe_field

    return describe_field(header_field(name), span, "markdown")
