"""Works out what became of a plan, from its SUMMARY, its `status`, its path and the roadmap."""

from enum import Enum, auto
from pathlib import Path

from planls.dialects.gsd.layout import PlanPlace, canonical_id, place_of
from planls.dialects.gsd.project.roadmap import roadmap_phase
from planls.syntax.yaml.frontmatter_bounds import top_level_value
from planls.workspace import Workspace


class Outcome(Enum):
    NONE = auto()
    """It has no SUMMARY, and is still to run."""
    BLOCKED = auto()
    """Its SUMMARY says `status: blocked`. GSD ignores that SUMMARY and runs the plan again."""
    DONE = auto()
    EMPTY = auto()
    """Its SUMMARY is an empty file. GSD counts it as done."""
    FAILED = auto()
    """Its SUMMARY says `status: failed`. GSD counts it as done."""
    HALTED = auto()
    """Its SUMMARY says `status: halted`. GSD counts it as done, and blocks its dependents."""
    SUPERSEDED = auto()
    ARCHIVED = auto()
    """It is in an archive, without a SUMMARY that counts."""
    PHASE_FINISHED = auto()
    """The roadmap finishes its phase, but it has no SUMMARY that counts."""

    @property
    def finished(self) -> bool:
        return self not in (Outcome.NONE, Outcome.BLOCKED)

    @property
    def has_summary(self) -> bool:
        """Whether it has a SUMMARY that GSD counts, so that GSD will not run it again."""
        return self in (Outcome.DONE, Outcome.EMPTY, Outcome.FAILED, Outcome.HALTED)


_BY_STATUS = {"halted": Outcome.HALTED, "blocked": Outcome.BLOCKED, "failed": Outcome.FAILED}


def summary_names(place: PlanPlace) -> list[str]:
    """The names that a plan's SUMMARY may have, the usual one first."""
    name = place.path.name
    head, marker, tail = name.rpartition("PLAN" if "PLAN" in name else "plan")
    names = [f"{head}SUMMARY{tail}"] if marker else []
    if place.scheduled and not place.nested and place.id:
        names.append(f"{canonical_id(place.id)}-SUMMARY.md")
    return [*names, f"{name.removesuffix('.md')}-SUMMARY.md"]


def summary_of(files: Workspace, place: PlanPlace) -> Path | None:
    folder, names = place.path.parent, summary_names(place)
    entries = files.entries(folder)
    if place.quick:
        names += [entry for entry in entries if f"-{entry}".endswith("-SUMMARY.md")]
    return next((folder / name for name in names if name in entries), None)


def outcome_of(files: Workspace, place: PlanPlace) -> Outcome:
    if _value(files, place.path, "status") == "superseded":
        return Outcome.SUPERSEDED
    summary = summary_of(files, place)
    outcome = files.derive(_summary_outcome, summary) if summary else Outcome.NONE
    if outcome.finished:
        return outcome
    if place.archived:
        return Outcome.ARCHIVED
    phase = roadmap_phase(files, place)
    if phase and phase.finished and _value(files, place.path, "gap_closure") != "true":
        return Outcome.PHASE_FINISHED
    return outcome


def _summary_outcome(files: Workspace, path: Path) -> Outcome:
    source = files.source(path)
    if source and not source.text.strip():
        return Outcome.EMPTY
    return _BY_STATUS.get(_value(files, path, "status"), Outcome.DONE)


def _value(files: Workspace, path: Path, key: str) -> str:
    """One frontmatter value in lower case. No YAML is parsed, since most plans are skipped."""
    source = files.source(path)
    found = top_level_value(source.text, key) if source and key in source.text else None
    return found[1].lower() if found else ""


def is_finished(files: Workspace, path: Path) -> bool:
    place = place_of(path)
    if place.archived:
        return True
    summary = summary_of(files, place)
    if summary and files.derive(_summary_outcome, summary).finished:
        return True  # The plan itself need not be read.
    return outcome_of(files, place).finished
