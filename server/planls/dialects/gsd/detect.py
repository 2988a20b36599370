"""Decides which files are GSD plans."""

import re
from pathlib import Path

from planls.dialects.base.detection import PathMatch
from planls.dialects.gsd.layout import PLANNING, is_lookalike, place_of
from planls.syntax.markdown.lines import blank_out
from planls.syntax.yaml.frontmatter_bounds import find_frontmatter
from planls.text import Source
from planls.workspace import Workspace

_KEY = re.compile(
    r"""^[ \t]{0,4}["']?(phase|plan|wave|depends_on|files_modified|autonomous|must_haves)["']?:""",
    re.MULTILINE,
)
_TASK = re.compile(r"^[ \t]*+<task[\s>]", re.MULTILINE)


def match_path(path: Path) -> PathMatch:
    name = path.name
    if not name.lower().endswith((".md", ".markdown")) or is_lookalike(name):
        return PathMatch.NONE
    if "plan" not in name.lower():
        return PathMatch.IF_NAMED
    place = place_of(path)
    if place.scheduled and (place.in_phase_folder or not place.planning):
        return PathMatch.LIKELY
    return PathMatch.POSSIBLE if "PLAN" in name or PLANNING in path.parts else PathMatch.IF_NAMED


def detect(source: Source, files: Workspace, *, named: bool) -> bool:
    match = match_path(source.path) if source.on_disk else PathMatch.IF_NAMED
    if match is PathMatch.LIKELY and PLANNING in source.path.parts:
        return True
    keys = set(_KEY.findall(source.text, *find_frontmatter(source.text).content))
    if match >= PathMatch.POSSIBLE:
        return (len(keys) > 1 and keys != {"phase", "plan"}) or _has_task(source.text)
    return {"plan", "wave"} <= keys


def _has_task(text: str) -> bool:
    return "<task" in text and _TASK.search(blank_out(text)) is not None
