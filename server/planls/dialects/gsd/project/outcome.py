"""How far a plan has come, from its SUMMARY, its `status` and where it lies."""

from enum import Enum, auto
from pathlib import Path

from planls.dialects.gsd.layout import PlanPlace, canonical_id, place_of
from planls.syntax.yaml.frontmatter_bounds import top_level_value
from planls.workspace import Workspace


class Outcome(Enum):
    NONE = auto()
    DONE = auto()
    HALTED = auto()
    """It counts as done, and blocks every plan that waits for it."""
    BLOCKED = auto()
    """It has a SUMMARY, which does not count."""


def summary_of(files: Workspace, place: PlanPlace) -> Path | None:
    folder, name = place.path.parent, place.path.name
    entries = files.entries(folder)
    head, marker, tail = name.rpartition("PLAN" if "PLAN" in name else "plan")
    names = [f"{head}SUMMARY{tail}"] if marker else []
    if place.scheduled and not place.nested:
        names.append(f"{canonical_id(place.id)}-SUMMARY.md")
    if place.quick:
        names += [entry for entry in entries if f"-{entry}".endswith("-SUMMARY.md")]
    return next((folder / name for name in names if name in entries), None)


def outcome_of(files: Workspace, place: PlanPlace) -> Outcome:
    summary = summary_of(files, place)
    if summary is None:
        return Outcome.NONE
    status = files.derive(_status_of, summary)
    return {"halted": Outcome.HALTED, "blocked": Outcome.BLOCKED}.get(status, Outcome.DONE)


def _status_of(files: Workspace, path: Path) -> str:
    source = files.source(path)
    status = top_level_value(source.text, "status") if source else None
    return status[1].lower() if status else ""


def has_run(files: Workspace, place: PlanPlace) -> bool:
    return place.archived or outcome_of(files, place) in (Outcome.DONE, Outcome.HALTED)


def is_finished(files: Workspace, path: Path) -> bool:
    return has_run(files, place_of(path)) or files.derive(_status_of, path) == "superseded"
