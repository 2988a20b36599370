"""The pydantic model of the settings, and what to tell a user whose settings do not fit it."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any, get_args

from pydantic import ConfigDict, Field, ValidationError, create_model
from pydantic_core import ErrorDetails

from planls.config import Level, Settings, SettingsError
from planls.schema.fields import Model, SchemaField
from planls.schema.validation import label
from planls.wording import nearest_first, quoted


class _Table(Model):
    model_config = ConfigDict(extra="forbid", alias_generator=lambda name: name.replace("_", "-"))


def _model_fields() -> dict[str, Any]:
    """The fields of `Settings` that are annotated with a description."""
    found, defaults = {}, Settings()
    for field in fields(Settings):
        match get_args(field.type):
            case annotation, str(description):
                default = getattr(defaults, field.name)
                found[field.name] = annotation, Field(default, description=description)
    return found


SETTINGS_MODEL: type[Model] = create_model(
    "Settings", __base__=_Table, __doc__="What a `.planls.toml` may hold.", **_model_fields()
)


def settings_of(values: Mapping[str, object]) -> Settings:
    """Raises `SettingsError` for the first value that does not fit."""
    try:
        valid = SETTINGS_MODEL.model_validate(values)
    except ValidationError as failure:
        raise SettingsError(_explained(failure.errors()[0])) from None
    return Settings(**dict(valid), given=frozenset(valid.model_fields_set))


def _explained(error: ErrorDetails) -> str:
    (key, *inner), value, keys = error["loc"], error["input"], SchemaField(SETTINGS_MODEL).keys
    if error["type"] == "extra_forbidden":
        if value in get_args(Level) or key in ("select", "ignore"):
            advice = "A rule's level goes under [rules]."
        elif key in ("planls", "tool"):
            advice = "Put settings at the top of the file, under no heading."
        else:
            advice = f"Did you mean `{nearest_first(str(key), keys)[0]}`?"
        return f"{quoted(str(key))} is not a setting. {advice}"
    if inner and inner[0] in keys:  # It was added at the end of the file.
        return f"`{inner[0]}` does not belong under [{key}]. Move it above the first heading."
    dotted = key == "per-path-ignores" and inner and isinstance(value, dict)
    advice = "Put a pattern that has a dot in quotes" if dotted else error["msg"]
    names = [step for step in error["loc"] if isinstance(step, str)]
    subject = "An item of " * (len(names) < len(error["loc"])) + quoted(label(names))
    return f"{subject} is wrong. {advice}."
