"""Which files belong to a Kiro spec. Their paths decide."""

from pathlib import Path

from planls.dialects.base.detection import PathMatch
from planls.dialects.kiro.layout import BUGFIX, FILE_NAMES, REQUIREMENTS, is_spec_folder
from planls.text import Source
from planls.workspace import Workspace


def match_path(path: Path) -> PathMatch:
    in_spec = path.name in FILE_NAMES and is_spec_folder(path.parent)
    return PathMatch.LIKELY if in_spec else PathMatch.NONE


def detect(source: Source, files: Workspace, *, named: bool) -> bool:
    path = source.path
    if not source.on_disk or match_path(path) is PathMatch.NONE:
        return False
    return path.name != BUGFIX or files.kind(path.with_name(REQUIREMENTS)) is None
