"""Types that the JSON formats' models share."""

from typing import Annotated

from pydantic import Field

from planls.schema.fields import TypeName

Text = Annotated[str, Field(min_length=1)]
Count = Annotated[int, Field(ge=0), TypeName("a whole number from 0")]

OPTIONAL = Field(default_factory=lambda: None)
"""Marks a key that may be absent but may not be `null`. A factory adds no default to the schema."""
