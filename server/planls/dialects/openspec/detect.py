"""Which files belong to OpenSpec. The path decides, except for a delta in the wrong place."""

from pathlib import Path

from planls.dialects.base.detection import PathMatch
from planls.text import Source
from planls.workspace import Workspace


def match_path(path: Path) -> PathMatch:
    if "openspec" not in path.parts:  # Other projects do not pay for the import below.
        return PathMatch.NONE
    from planls.dialects.openspec.layout import Role, locate

    place = locate(path)
    if place is None:
        return PathMatch.NONE
    return PathMatch.POSSIBLE if place.role in (Role.STRAY, Role.MAIN_SPEC) else PathMatch.LIKELY


def detect(source: Source, files: Workspace, *, named: bool) -> bool:
    if not source.on_disk:
        return False
    from planls.dialects.openspec.layout import SPEC, SPECS, Role, live_deltas, locate

    place = locate(source.path)
    if place is None:
        return False
    if place.role is Role.MAIN_SPEC:
        return named or bool(live_deltas(files, place.root, place.capability))
    if place.role is Role.STRAY and place.change and source.path != place.change / SPECS / SPEC:
        from planls.dialects.openspec.model.cutting import has_delta_section

        return has_delta_section(source.text)
    return True
