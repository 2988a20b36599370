"""Reads paqad's JSON files. Like paqad, it ignores a file that does not match its schema."""

import json
from pathlib import Path
from typing import NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError

from planls.limits import MAX_SIDE_FILE_BYTES
from planls.schema.validation import label
from planls.wording import quoted
from planls.workspace import Unreadable, Workspace

M = TypeVar("M", bound=BaseModel)


class Unusable(NamedTuple):
    """A file that is missing or invalid. `why` follows its name in a sentence."""

    name: str
    why: str


def read_model(files: Workspace, root: Path, name: str, model: type[M]) -> M | Unusable:
    """Call it inside `derive`, and keep only what is needed."""
    source = files.read_uncached(root / name, MAX_SIDE_FILE_BYTES)
    if source is None:
        return Unusable(name, "is missing")
    if isinstance(source, Unreadable):
        return Unusable(name, "is too large" if source.too_large else "cannot be read")
    try:
        return model.model_validate(json.loads(source.raw))
    except ValidationError as failure:
        where = label(failure.errors(include_url=False, include_input=False)[0]["loc"])
        return Unusable(name, f"does not match its schema{f' at {quoted(where)}' if where else ''}")
    except (ValueError, RecursionError):
        return Unusable(name, "is not JSON")
