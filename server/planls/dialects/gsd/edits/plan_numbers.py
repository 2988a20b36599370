"""Puts another number into a plan's file name, its `plan:` value and references to it."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from planls.dialects.base.symbols import RenameError
from planls.dialects.gsd.layout import PlanPlace, canonical_id, place_of, plan_number, short_id
from planls.dialects.gsd.project.phase import Phase
from planls.dialects.gsd.project.roadmap import roadmap_phase
from planls.workspace import Workspace

_DIGITS = re.compile(r"\d+")
_SUMMARY = re.compile(r"(?:PLAN-)?SUMMARY")


def unpadded(number: str | None) -> str | None:
    return number and (number.lstrip("0").lower() or "0")


def _swaps(text: str, old: str, new: str) -> list[str]:
    """`text` with the new number, for each place where the old one stands alone."""
    places = re.finditer(rf"(?<![^-/])0*{re.escape(unpadded(old) or '')}(?![^-.])", text, re.I)
    return [text[: found.start()] + new + text[found.end() :] for found in places]


def number_swapper(place: PlanPlace, old: str, new: str) -> Callable[[str], str]:
    """A function that replaces the plan's number, and not equal digits in its phase or slug."""
    names = _swaps(place.path.name, old, new)
    numbers = [plan_number(place_of(place.path.with_name(name))) for name in names]
    if new not in numbers:
        raise RenameError(f"GSD would not read {new} as this plan's number.")
    return lambda text: [new, *_swaps(text, old, new)[: numbers.index(new) + 1]][-1]


def next_free_number(files: Workspace, phase: Phase, place: PlanPlace) -> int:
    """One more than the highest number that a plan, a SUMMARY or the roadmap's list uses."""
    numbers = (plan_number(place_of(path)) for path in _used_names(files, phase, place))
    digits = (_DIGITS.match(number) for number in numbers if number)
    return max((int(found[0]) for found in digits if found), default=0) + 1


def _used_names(files: Workspace, phase: Phase, place: PlanPlace) -> Iterator[Path]:
    yield from phase.by_path
    folder = place.path.parent
    yield from (folder / _SUMMARY.sub("PLAN", name) for name in files.entries(folder))
    if entry := roadmap_phase(files, place):
        yield from (place.folder / f"{listed.id}-PLAN.md" for _, listed in entry.plans)


def in_same_form(written: str, old_id: str, new_id: str) -> str:
    """`new_id` as short (`02`), canonical (`03-02`) or full as `written` is for `old_id`."""
    if written.strip().lower() == old_id.lower():
        return new_id
    forms = {short_id(old_id): short_id(new_id), canonical_id(old_id).lower(): canonical_id(new_id)}
    return forms.get(written.strip().lower()) or new_id
