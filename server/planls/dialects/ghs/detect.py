"""Which files are part of a ghs bundle. The path alone decides."""

from pathlib import Path

from planls.dialects.base.detection import PathMatch
from planls.dialects.ghs.layout import is_bundle_path
from planls.text import Source
from planls.workspace import Workspace


def match_path(path: Path) -> PathMatch:
    return PathMatch.LIKELY if is_bundle_path(path) else PathMatch.NONE


def detect(source: Source, files: Workspace, *, named: bool) -> bool:
    return is_bundle_path(source.path)
