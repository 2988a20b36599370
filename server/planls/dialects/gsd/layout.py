"""What a path says: which files GSD schedules, their ids, and the project around them."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

PLANNING = ".planning"

_NESTED_NAME = re.compile(r"(?:^|-)PLAN-\d", re.IGNORECASE)
_LOOKALIKE = re.compile(
    r"(?:^|[-_.])(?:OUTLINE|REVIEWS?|SUMMARY|CHECK(?:ER)?|pre-bounce)\.md$"
    r"|PLAN[-_](?:REVIEWS?|CHECK(?:ER)?|SUMMARY|OUTLINE)(?![a-z])",
    re.IGNORECASE,
)
_PHASE_TOKEN = re.compile(r"(?:\d{2,}[A-Z]?|\d[A-Z])(?:\.\d+)*", re.IGNORECASE | re.ASCII)
_PLAN_TOKEN = re.compile(r"(?:\d{2}[A-Z]?|\d[A-Z])(?:\.\d+)*", re.IGNORECASE | re.ASCII)
_PLAN_NUMBER = r"^(?:[A-Z]{1,12}-?)?\d[\dA-Z.]{0,20}(?:-(\d{1,3}[A-Z]?(?:\.\d+)?))+(?=-|$)"
_PHASE_NUMBER = re.compile(
    r"(?:phase[-_ ]?|[A-Z]{1,12}-)?(\d{1,9})([A-Z]?)((?:\.\d{1,9})*)(?=$|[-_ :])",
    re.IGNORECASE | re.ASCII,
)


def is_lookalike(name: str) -> bool:
    """A review, outline or summary of a plan. `auth-review-PLAN.md` is none."""
    found = _LOOKALIKE.search(name) if not name.endswith("-PLAN.md") else None
    # Nor is `PLAN-01-health-check.md`, where the word ends a slug.
    is_slug = found and _NESTED_NAME.search(name) and re.match(r"-(?!pre-)[a-z]", found[0])
    return found is not None and not is_slug


def is_scheduled_name(name: str, *, nested: bool = False) -> bool:
    if nested and name.lower().endswith(".md") and _NESTED_NAME.search(name):
        return not is_lookalike(name)
    return name == "PLAN.md" or name.endswith("-PLAN.md")


def canonical_id(plan_id: str) -> str:
    """`03-01` for `03-01-auth`: the first piece like a phase number, and the plan's after it."""
    pieces = plan_id.split("-")
    for piece, following in zip(pieces, [*pieces[1:], ""], strict=True):
        if _PHASE_TOKEN.fullmatch(piece):
            return f"{piece}-{following}" if _PLAN_TOKEN.fullmatch(following) else plan_id
    return plan_id


def short_id(plan_id: str) -> str | None:
    _, hyphen, tail = canonical_id(plan_id).rpartition("-")
    return tail if hyphen and tail.isascii() and tail.isdigit() else None


def phase_number(text: str) -> str | None:
    """The number that begins a phase's name, unpadded: `3.1` for `03.1-polish`."""
    found = _PHASE_NUMBER.match(text.strip())
    if found is None:
        return None
    decimals = "".join(f".{int(part)}" for part in found[3].split(".")[1:])
    return f"{int(found[1])}{found[2].upper()}{decimals}"


@dataclass(frozen=True, slots=True)
class PlanPlace:
    """Where a plan lies."""

    path: Path
    folder: Path
    """Its phase. For a nested plan, the folder above `plans/`."""
    id: str
    scheduled: bool
    nested: bool
    quick: bool
    archived: bool
    planning: Path | None
    """The `.planning` folder above it."""

    @property
    def label(self) -> str:
        """The id, or the file name where GSD's id is empty."""
        return self.id or self.path.name

    @property
    def project(self) -> Path | None:
        return self.planning.parent if self.planning else None


@lru_cache(maxsize=4096)
def place_of(path: Path) -> PlanPlace:
    name, above = path.name, path.parts[:-1]
    depth = len(above) - above[::-1].index(PLANNING) if PLANNING in above else 0
    inside = above[depth:] if depth else ()
    nested = (
        above[-1:] == ("plans",)
        and not is_scheduled_name(name)
        and is_scheduled_name(name, nested=True)
    )
    plan_id = "" if name == "PLAN.md" else name.removesuffix("-PLAN.md")
    return PlanPlace(
        path=path,
        folder=path.parent.parent if nested else path.parent,
        id=f"plans/{name}" if nested else plan_id,
        scheduled=nested or is_scheduled_name(name),
        nested=nested,
        quick=_is_quick(inside or above[-2:-1]),
        archived=any(
            _is_archive(name) for parent, name in pairwise(("", *inside)) if parent != "workstreams"
        ),
        planning=Path(*above[:depth]) if depth else None,
    )


def _is_quick(folders: tuple[str, ...]) -> bool:
    # A phase may be called `04-make-it-quick`.
    return any(
        name == "quick" or name.endswith(("-quick", "-quick-tasks"))
        for parent, name in pairwise(("", *folders))
        if not parent.endswith("phases")
    )


def _is_archive(name: str) -> bool:
    return name in ("milestones", "superseded") or name.lstrip("_.").lower().startswith("archive")


def plan_number(place: PlanPlace) -> str | None:
    """The plan's number as its file name spells it: `02` for `03-02-auth-PLAN.md`."""
    if place.quick or not place.scheduled:
        return None
    found = re.search(r"PLAN-(\d+)" if place.nested else _PLAN_NUMBER, place.id, re.IGNORECASE)
    return found[1] if found else None
