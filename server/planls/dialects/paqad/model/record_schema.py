"""The schemas of a compiled record."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from planls.dialects.paqad.layout import ULID
from planls.dialects.paqad.model.schema import (
    DECISIONS,
    MODULES,
    REUSE,
    RISKS,
    STEPS,
    SUMMARY,
    Closed,
    RecordedReuse,
    Risk,
    Step,
)
from planls.schema.fields import TypeName
from planls.schema.json_types import OPTIONAL, Text

_VERSION = Field(
    description="The layout of this record. paqad writes 2 and still reads 1.",
    examples=['"schema_version": 2'],
)
_HASH = Field(
    description="A SHA-256 of the record without its times, which reveals manual edits.",
    examples=['"content_hash": "9f2c…"'],
)
_TIME = "2026-04-02T08:15:00.000Z"
_ULID = "01HZX3V9QK4N7B2C5D8E6F0GAM"


def _no_boolean(value: object) -> object:
    """Reject `true`, which Python would accept as 1."""
    return None if isinstance(value, bool) else value


class Record(Closed):
    """What both versions of a record hold."""

    doc_type: Literal["paqad.plan"] = Field(
        description="Marks the file as a compiled plan.", examples=['"doc_type": "paqad.plan"']
    )
    summary: Annotated[str, SUMMARY]
    steps: Annotated[list[Step], STEPS]
    modules_touched: Annotated[list[Text], MODULES]
    decisions: Annotated[list[Text], DECISIONS]
    risks: Annotated[list[Risk], RISKS]
    reuse: Annotated[RecordedReuse, REUSE, OPTIONAL]


class RecordV1(Record):
    """A compiled plan of schema version 1."""

    schema_version: Annotated[Literal[1], BeforeValidator(_no_boolean), _VERSION]
    issue: Annotated[str | None, TypeName("text or `null`")] = Field(
        description="The ticket that begins the bundle's folder name, if one does.",
        examples=['"issue": "INN-31"'],
    )
    title: Text = Field(
        description="The template's title, or else the slug.",
        examples=['"title": "Bookings by date"'],
    )
    slug: Text = Field(
        description="The words in the bundle's folder name.",
        examples=['"slug": "bookings-by-date"'],
    )
    ulid: Text = Field(
        description="The id that ends the bundle's folder name.", examples=[f'"ulid": "{_ULID}"']
    )
    created_at: Text = Field(
        description="When the plan was compiled. It is not hashed.",
        examples=[f'"created_at": "{_TIME}"'],
    )
    updated_at: Text = Field(
        description="When the record was last written. It is not hashed.",
        examples=[f'"updated_at": "{_TIME}"'],
    )
    content_hash: Annotated[Text, _HASH]


class RecordV2(Record):
    """A compiled plan of schema version 2. Its title and issue are in `feature.json`."""

    schema_version: Annotated[Literal[2], _VERSION]
    change: Annotated[str, TypeName("a ULID of 26 characters")] = Field(
        pattern=f"^{ULID}$",
        description="The id that ends the bundle's folder name.",
        examples=[f'"change": "{_ULID}"'],
    )
    session_id: Text = Field(
        description="The agent's run that compiled the plan.", examples=['"session_id": "ses_81"']
    )
    recorded_at: Text = Field(
        description="When the plan was compiled. It is not hashed.",
        examples=[f'"recorded_at": "{_TIME}"'],
    )
    content_hash: Annotated[
        str, Field(pattern="^[0-9a-f]{64}$"), TypeName("64 lower-case hex digits"), _HASH
    ]
