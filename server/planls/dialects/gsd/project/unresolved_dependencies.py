"""Guesses what the author meant by a dependency that GSD cannot resolve."""

import re
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from planls.dialects.gsd.layout import canonical_id, phase_number, short_id
from planls.dialects.gsd.project.phase import Phase, PhasePlan, removed_plans
from planls.dialects.gsd.project.planning_folder import own_phase_number, phases_around
from planls.workspace import Workspace


class Meaning(Enum):
    SUPERSEDED = auto()
    MISSPELT = auto()
    """Clearly a sibling, in a spelling that GSD does not accept."""
    REMOVED = auto()
    """A plan that has run, and whose file has since been deleted."""
    OTHER_PHASE = auto()
    UNKNOWN = auto()


class Dangling(NamedTuple):
    meaning: Meaning
    sibling: PhasePlan | None = None


def _numbers(text: str) -> list[str]:
    return [number.lstrip("0").lower() or "0" for number in re.findall(r"\d+[A-Za-z]?\b", text)]


def interpret(files: Workspace, phase: Phase, member: PhasePlan, token: str) -> Dangling:
    if sibling := phase.superseded.find(token):
        return Dangling(Meaning.SUPERSEDED, sibling)
    folder, _, name = token.strip().replace("\\", "/").rpartition("/")
    bare = re.sub(r"(?i)^plan[-_ ]?(?=\d)|(?:-PLAN)?(?:\.md)?$", "", name[:200], count=2)
    own = own_phase_number(member.place)
    is_local = phase_number(Path(folder).name) in (None, own)
    if is_local and (sibling := _sibling(phase, member, bare, own)):
        return Dangling(Meaning.MISSPELT, sibling)
    removed = files.derive(removed_plans, phase.folder) if is_local else ()
    if any(bare.lower() in (id_, canonical_id(id_), short_id(id_)) for id_ in removed):
        return Dangling(Meaning.REMOVED)
    if _is_elsewhere(files, member, Path(folder).name or bare, own):
        return Dangling(Meaning.OTHER_PHASE)
    return Dangling(Meaning.UNKNOWN)


def awaits_correction(files: Workspace, phase: Phase, member: PhasePlan) -> bool:
    """Whether a misspelt dependency, once corrected, will change the plan's place in the order."""
    tokens = (t.text for t in member.header.dependencies if not phase.names.find(t.text))
    return any(interpret(files, phase, member, t).meaning is Meaning.MISSPELT for t in tokens)


def _sibling(phase: Phase, member: PhasePlan, bare: str, own: str | None) -> PhasePlan | None:
    found = phase.names.find(bare) or phase.names.find(canonical_id(bare)) if bare else None
    if found is None and re.fullmatch(r"[\d.-]+[a-z]?", bare):
        # `1` for `01`, and `3-1` or `3.1` for `03-01`.
        *phase_part, last = _numbers(bare) or [""]
        if phase_part in ([], _numbers(own or "")):
            found = phase.by_number.get(last)
    return found if found is not member else None


def _is_elsewhere(files: Workspace, member: PhasePlan, name: str, own: str | None) -> bool:
    number = phase_number(name)
    if number is not None and number == own and not member.place.quick:
        return False
    phases = phases_around(files, member.place)
    if name in phases.names or (number and number in phases.numbers):
        return True
    # An earlier phase's folder may have been deleted. A later one that is absent is a mistake.
    is_plan_id = re.match(r"[\d.]+[A-Za-z]?-\d", name) is not None
    return bool(is_plan_id and number and own and _order(number) < _order(own))


def _order(number: str) -> list[int]:
    return [int(part) for part in re.findall(r"\d+", number)]
