"""Reads a path: whether GSD schedules the file, its id, and the project around it."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise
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
_PLAN_NUMBER = r"^(?:[A-Z][\w.]{0,19}?-?)?\d[\dA-Z.]{0,20}(?:-(\d{1,3}[A-Z]?(?:\.\d+)?))+(?=-|$)"
_NESTED_NUMBER = r"PLAN(?:-(\d+))+"
# A project code, as in `B2B-01-shelf`. With bracket ids it ends in the milestone: `GSD.02-04-pay`.
_PROJECT_CODE = re.compile(r"(?:[A-Z][A-Z\d_]{0,19}(?:\.(\d{1,9}))?|[A-Za-z]{1,12}(?=-\d))-")
_PHASE_WORD = re.compile(r"phase[-_ ]?(?=\d)", re.IGNORECASE)
_PHASE_NUMBER = re.compile(r"\d{1,9}[A-Z]?(?:\.\d{1,9})*(?=$|[-_ :])", re.IGNORECASE | re.ASCII)
_DIGITS = re.compile(r"([0-9]+)")
_PADDING = re.compile(r"(?<![^-.])0+(?=\d)")


def is_lookalike(name: str) -> bool:
    """Whether this is a review, outline or summary of a plan. `auth-review-PLAN.md` is a plan."""
    found = _LOOKALIKE.search(name) if not name.endswith("-PLAN.md") else None
    # So is `PLAN-01-health-check.md`, where the word is the end of the plan's title.
    is_slug = found and _NESTED_NAME.search(name) and re.match(r"-(?!pre-)[a-z]", found[0])
    return found is not None and not is_slug


def is_scheduled_name(name: str, *, nested: bool = False) -> bool:
    if nested and name.lower().endswith(".md") and _NESTED_NAME.search(name):
        return not is_lookalike(name)
    return name == "PLAN.md" or name.endswith("-PLAN.md")


def canonical_id(plan_id: str) -> str:
    """`03-01` for `03-01-auth`: the first piece like a phase number, and the plan number next."""
    pieces = plan_id.split("-")
    for piece, following in zip(pieces, [*pieces[1:], ""], strict=True):
        if _PHASE_TOKEN.fullmatch(piece):
            return f"{piece}-{following}" if _PLAN_TOKEN.fullmatch(following) else plan_id
    return plan_id


def short_id(plan_id: str) -> str | None:
    """`01` for `03-01-auth`."""
    _, hyphen, tail = canonical_id(plan_id).rpartition("-")
    return tail if hyphen and tail.isascii() and tail.isdigit() else None


def normal_id(text: str) -> str:
    """An id in upper case and without leading zeros, for comparing: `2-1A` for `02-01a`."""
    return _PADDING.sub("", text.upper())


def natural_order(name: str) -> list[str | int]:
    """A sort key that puts `01-9` before `01-10`."""
    return [int(part) if index % 2 else part for index, part in enumerate(_DIGITS.split(name))]


def phase_number(text: str) -> str | None:
    """The phase number at the start of a name, unpadded: `3.1` for `B2B-03.1-polish`."""
    text = text.strip()
    prefix = _PHASE_WORD.match(text) or _PROJECT_CODE.match(text)
    found = _PHASE_NUMBER.match(text, prefix.end() if prefix else 0)
    return normal_id(found[0]) if found else None


def possible_phase_ids(folder_name: str) -> list[str]:
    """The ids that the roadmap may use for a phase folder, longest first.

    A name does not show where its id ends: `02-01-shelf` is phase 2-01 or phase 2, and
    `AUTH-101-login` is phase AUTH-101 or phase 101 of the project AUTH.
    """

    def starts(name: str) -> list[str]:
        return list(accumulate(normal_id(name).split("-"), "{}-{}".format))[::-1]

    code, number = _PROJECT_CODE.match(folder_name), phase_number(folder_name)
    if code and code[1] and number:
        return [f"{normal_id(code[1])}-{number}", number]
    found = [*starts(folder_name), *(starts(folder_name[code.end() :]) if code else ())]
    return list(dict.fromkeys(filter(None, [*found, number])))


@dataclass(frozen=True, slots=True)
class PlanPlace:
    """What a plan's path says about it."""

    path: Path
    folder: Path
    """The folder of its phase, also when the plan is in a subfolder such as `plans/`."""
    id: str
    scheduled: bool
    """GSD runs a file of this name in this part of a phase folder."""
    nested: bool
    """It is a scheduled plan in the phase's `plans/` folder."""
    quick: bool
    archived: bool
    planning: Path | None
    """The `.planning` folder above it."""
    in_phase_folder: bool
    """It is below a folder that GSD treats as a phase or as a quick task."""

    @property
    def label(self) -> str:
        """The id, or the file name where GSD's id is empty."""
        return self.id or self.path.name

    @property
    def project(self) -> Path | None:
        return self.planning.parent if self.planning else None


def place_of(path: Path) -> PlanPlace:
    # Windows paths that differ only in case are equal, so the cache needs the spelling too.
    return _place_of(path, str(path))


@lru_cache(maxsize=4096)
def _place_of(path: Path, _spelling: str) -> PlanPlace:
    name, above = path.name, path.parts[:-1]
    depth = len(above) - above[::-1].index(PLANNING) if PLANNING in above else 0
    inside = above[depth:] if depth else ()
    archived = any(
        _is_archive(folder) for parent, folder in pairwise(("", *inside)) if parent != "workstreams"
    )
    below = _depth_below_phase(inside)
    nested = (
        above[-1:] == ("plans",)
        and below in (None, 1)
        and not is_scheduled_name(name)
        and is_scheduled_name(name, nested=True)
    )
    plan_id = "" if name == "PLAN.md" else name.removesuffix("-PLAN.md")
    folder = path.parents[below or int(nested)]
    quick = _is_quick(inside or above[-2:-1])
    return PlanPlace(
        path=path,
        folder=folder,
        id=f"plans/{name}" if nested else plan_id,
        scheduled=nested or (is_scheduled_name(name) and not below),
        nested=nested,
        quick=quick,
        archived=archived,
        planning=type(path)(*above[:depth]) if depth else None,
        in_phase_folder=below is not None
        or bool(depth and (quick or (archived and phase_number(folder.name)))),
    )


def _holds_phases(name: str) -> bool:
    return name == "phases" or name.endswith("-phases")


def _holds_quick_tasks(name: str) -> bool:
    return name == "quick" or name.endswith(("-quick", "-quick-tasks"))


def _depth_below_phase(folders: tuple[str, ...]) -> int | None:
    """How many of the last folders are inside a phase or a quick task. None if there is neither."""
    for index, name in enumerate(folders[:-1]):
        if _holds_phases(name) or _holds_quick_tasks(name):
            rest = folders[index + 1 :]
            # People group phases in folders of their own, as in `phases/v1.0/01-cart`.
            if rest[1:] and not phase_number(rest[0]) and phase_number(rest[1]):
                return len(rest) - 2
            return len(rest) - 1
    return None


def _is_quick(folders: tuple[str, ...]) -> bool:
    # A phase may be called `04-make-it-quick`.
    pairs = pairwise(("", *folders))
    return any(_holds_quick_tasks(name) for parent, name in pairs if not _holds_phases(parent))


def _is_archive(name: str) -> bool:
    return name in ("milestones", "superseded") or name.lstrip("_.").lower().startswith("archive")


def plan_number(place: PlanPlace) -> str | None:
    """The plan's number as its file name spells it: `02` for `03-02-auth-PLAN.md`."""
    if place.quick or not place.scheduled:
        return None
    found = re.search(_NESTED_NUMBER if place.nested else _PLAN_NUMBER, place.id, re.IGNORECASE)
    return found[1] if found else None
