"""The planning folder around a phase: its settings, its documents and the other phases."""

import json
import re
from dataclasses import dataclass
from itertools import accumulate, chain
from pathlib import Path
from typing import Any, NamedTuple

from planls.dialects.gsd.layout import PlanPlace, phase_number
from planls.workspace import Kind, Workspace


def planning_root(place: PlanPlace) -> Path | None:
    """The folder with the phase's roadmap: `.planning`, or a workstream's or project's in it."""
    container = place.folder.parent
    if container.name in ("phases", "quick"):
        return container.parent if place.planning else None
    return container.parent.parent if container.parent.name == "milestones" else place.planning


def document_of(files: Workspace, place: PlanPlace, name: str) -> Path | None:
    """The ROADMAP.md or REQUIREMENTS.md that applies to this phase.

    Phase numbers can start again with each milestone, so an archived phase has only its own.
    """
    container = place.folder.parent
    if place.planning is None or place.quick:
        return None
    if container.name == "phases":
        path = container.parent / name
    else:
        version = container.name.removesuffix("-phases")
        path = (
            container.parent / f"{version}-{name}"
            if version != container.name
            else container / name
        )
    return path if files.kind(path) is Kind.FILE else None


def documents_in(files: Workspace, root: Path, ending: str) -> list[Path]:
    """The current and the archived files whose names end in `ROADMAP.md` or `REQUIREMENTS.md`."""
    folders = (root, root / "milestones")
    return [f / name for f in folders for name in files.entries(f) if name.endswith(ending)]


def companion(files: Workspace, folder: Path, name: str) -> Path | None:
    """A phase's CONTEXT.md, RESEARCH.md or VALIDATION.md, with or without a prefix."""
    entries = files.entries(folder)
    found = name if name in entries else next((e for e in entries if e.endswith(f"-{name}")), None)
    return folder / found if found else None


@dataclass(frozen=True)
class Workflow:
    """The `workflow` keys of `config.json` that affect a check, with GSD's defaults."""

    nyquist_validation: bool = True
    context_coverage_gate: bool = True
    post_planning_gaps: bool = True
    plan_check: bool = True
    auto_advance: bool = False
    smart_zone_tokens: int = 100_000


def workflow_of(files: Workspace, place: PlanPlace) -> Workflow:
    return files.derive(_workflow, place.planning, planning_root(place))


def _workflow(files: Workspace, planning: Path | None, root: Path | None) -> Workflow:
    values: dict[str, Any] = {}
    for folder in filter(None, (planning, root)):  # A workstream's own settings win.
        source = files.source(folder / "config.json")
        try:
            values |= json.loads(source.text)["workflow"] if source else {}
        except (ValueError, KeyError, TypeError, RecursionError):
            continue  # GSD also falls back on its defaults.
    defaults = vars(Workflow())
    known = {k: v for k, v in values.items() if k in defaults and type(v) is type(defaults[k])}
    return Workflow(**defaults | known)


class Phases(NamedTuple):
    """The project's phases and quick tasks, archived ones too."""

    folders: list[Path]
    """Sorted by name, with those in the plan's own parent folder first."""
    numbers: frozenset[str | None]
    names: frozenset[str]
    """Each folder's name, and each of its prefixes that ends before a hyphen."""


def phases_around(files: Workspace, place: PlanPlace) -> Phases:
    container = place.folder.parent if place.planning else None
    return files.derive(_phases, container, planning_root(place))


def _phases(files: Workspace, container: Path | None, root: Path | None) -> Phases:
    containers = [container] if container else []
    if root:
        containers += [root / "phases", root / "quick", *_folders(files, root / "milestones")]
    folders = [folder for parent in dict.fromkeys(containers) for folder in _folders(files, parent)]
    starts = (accumulate(folder.name.split("-"), "{}-{}".format) for folder in folders)
    numbers = frozenset(phase_number(folder.name) for folder in folders)
    return Phases(folders, numbers, frozenset(chain.from_iterable(starts)))


def _folders(files: Workspace, parent: Path) -> list[Path]:
    return [parent / name for name, kind in files.entries(parent).items() if kind is not Kind.FILE]


def own_phase_number(place: PlanPlace) -> str | None:
    """The phase number in the plan's folder name, or else in its file name."""
    from_folder = phase_number(place.folder.name) if place.planning else None
    # In `E86-01`, the only number after the code is the plan's own.
    is_named_phase = re.fullmatch(r"[A-Za-z][\w.]*+-\d++(?:-\D.*)?", place.id)
    return from_folder or (None if is_named_phase else phase_number(place.id))
