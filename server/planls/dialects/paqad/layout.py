"""Works out from a file's path whether it is a compiled record, and for which change."""

import re
from pathlib import Path
from typing import NamedTuple

HOME = ".paqad"
BUNDLES = (HOME, "ledger", "feature-evidence")
RECORD_NAME = "plan.json"
DOC_TYPE = "paqad.plan"
ULID = "[0-9A-HJKMNP-TV-Z]{26}"

_BUNDLE_NAME = re.compile(
    rf"(?:([0-9]+|[A-Z][A-Z0-9]*-[0-9]+)-)?([a-z0-9]+(?:-[a-z0-9]+)*)-({ULID})"
)


class Bundle(NamedTuple):
    """A change's identity, as its folder's name gives it."""

    issue: str | None
    slug: str
    ulid: str


def is_record_path(path: Path) -> bool:
    parts = path.parts
    return parts[-5:-2] == BUNDLES and parts[-1] == RECORD_NAME and parts[-2] != "_session"


def bundle_of(path: Path) -> Bundle | None:
    found = _BUNDLE_NAME.fullmatch(path.parent.name) if is_record_path(path) else None
    return Bundle(*found.groups()) if found else None
