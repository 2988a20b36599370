"""A parsed status file."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from planls.dialects.ghs.model.schema import STATES, Variant, model_of
from planls.schema import json_checks
from planls.schema.validation import SchemaError, SchemaErrorKind
from planls.syntax.json import parser as json_parser
from planls.syntax.tree import Object, Scalar


@dataclass(frozen=True, eq=False)
class StatusDocument:
    json: json_parser.JsonDocument

    @cached_property
    def variant(self) -> Variant:
        root = self.json.root
        return Variant.of(
            [entry.name for entry in root.entries] if isinstance(root, Object) else []
        )

    @cached_property
    def schema_errors(self) -> list[SchemaError]:
        return json_checks.schema_errors(self.json, model_of(self.variant))

    @property
    def state(self) -> str | None:
        written = self.text("status")
        return written if written in STATES else None

    @property
    def is_light(self) -> bool:
        return self.text("lane") == "light"

    @property
    def progress(self) -> str:
        """Such as "reviewing, round 2 of 5"."""
        number, most = self.count("round"), self.count("max_rounds")
        rounds = f", round {number}{f' of {most}' if most else ''}" if number else ""
        return (self.state or "unknown state").replace("_", " ") + rounds

    def is_in_doubt(self, key: str) -> bool:
        """Whether the key is misspelt or has an invalid value, so that rules should not use it."""
        return any(
            error.kind is not SchemaErrorKind.MISSING and error.slot and error.slot.name == key
            for error in self.schema_errors
        )

    def scalar(self, key: str) -> Scalar | None:
        node = self.json.get(key)
        return node if isinstance(node, Scalar) else None

    def text(self, key: str) -> str:
        return json_parser.text_of(self.json.root, key)

    def count(self, key: str) -> int | None:
        node = self.scalar(key)
        return node.value if node and type(node.value) is int and node.value >= 0 else None

    def flag(self, key: str) -> bool:
        node = self.scalar(key)
        return node is not None and node.value is True


def now() -> str:
    """The time as ghs writes it: local, with no zone."""
    return datetime.now().isoformat(timespec="seconds")
