"""What the roadmap says about one phase: its section, its plans, and whether it is finished."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from planls.dialects.gsd.layout import (
    PlanPlace,
    normal_id,
    place_of,
    plan_number,
    possible_phase_ids,
)
from planls.dialects.gsd.project.planning_folder import document_of, documents_in, planning_root
from planls.dialects.gsd.project.roadmap_parser import (
    ListedPlan,
    Milestone,
    PhaseRange,
    Roadmap,
    Section,
    parse_roadmap,
    phase_ranges,
)
from planls.text import Location, Span
from planls.workspace import Kind, Workspace

_DEPENDS_ON = re.compile(r"\*\*Depends on(?::\*\*|\*\*[ \t]*+:)[ \t]*+([^\r\n]{0,2000})", re.I)
_REMARK = re.compile(r"\([^()]*+\)")
_END_OF_LIST = re.compile(
    r"\.\s|;|\s[-–—]++\s(?!\d)"
    r"|\b(?:nothing|none|not|no|parallel\w*|independent\w*|optional\w*|soft|ideally)\b",
    re.IGNORECASE,
)
_NAMED_PHASE = re.compile(
    r"\[[A-Z]\w*+\.(?P<milestone>\d++)\] *+|\bphases? ++|^(?=\d)", re.IGNORECASE
)
_PHASE_ID = re.compile(r"\w++(?:[-.]\w++)*+")
_TITLE_LETTERS = 12


@dataclass(frozen=True)
class RoadmapPhase:
    """A phase folder's entry in a roadmap."""

    roadmap: Roadmap
    id: str
    """Unpadded and in upper case: `3.1`, `2-1` or `AUTH-101`."""
    section: Section | None
    finished: bool
    """The roadmap ticks the phase or says that it shipped, and does not use its number again."""

    @property
    def plans(self) -> Iterator[tuple[str, ListedPlan]]:
        """The phase's plans that its section lists with a checkbox, each with its plan number."""
        start, end = self.section.body if self.section else (0, 0)
        for plan in self.roadmap.plans:
            is_inside = start <= plan.location.span.start < end
            if is_inside and (number := plan_number(place_of(Path(f"{plan.id}-PLAN.md")))):
                # A section may also list another phase's plan, or a requirement such as `CART-02`.
                prefix = "-" + normal_id(plan.id[: plan.id.rindex(f"-{number}")])
                if prefix.endswith(f"-{self.id}") or f"-{self.id}".endswith(prefix):
                    yield number, plan


class PhaseDependency(NamedTuple):
    """A phase that another phase's `Depends on` line names."""

    id: str
    finished: bool
    """According to the roadmap alone."""
    folder: Path | None
    """Its folder beside the dependent phase's. None if it is archived or not planned yet."""
    location: Location
    """The value of the `Depends on` line."""


def roadmap_phase(files: Workspace, place: PlanPlace) -> RoadmapPhase | None:
    """None for a quick plan, and when no roadmap mentions the plan's phase."""
    return None if place.quick else files.derive(_roadmap_phase, place.folder)


def _read_roadmap(files: Workspace, path: Path) -> Roadmap | None:
    source = files.source(path)
    return parse_roadmap(source) if source else None


def _roadmap_phase(files: Workspace, folder: Path) -> RoadmapPhase | None:
    place = place_of(folder / "PLAN.md")
    root, path = planning_root(place), document_of(files, place, "ROADMAP.md")
    if root is None:
        return None
    ids, own = _ids_of(files, folder), None
    if path and (roadmap := files.derive(_read_roadmap, path)):
        own = _look_up(roadmap, ids, folder.name)
    if own and own.section:
        return own
    # A phase's folder and its section are not always archived together. Since numbers can start
    # again with each milestone, a section in another roadmap must have the folder's title too.
    for other in documents_in(files, root, "ROADMAP.md"):
        roadmap = files.derive(_read_roadmap, other)
        found = _look_up(roadmap, ids, folder.name) if roadmap else None
        if found and found.section and _is_titled(folder.name, found.section):
            return RoadmapPhase(found.roadmap, found.id, found.section, bool(own and own.finished))
    return own


def _ids_of(files: Workspace, folder: Path) -> list[str]:
    """GSD records a custom id in a `.phase-id` file."""
    record = files.source(folder / ".phase-id") if ".phase-id" in files.entries(folder) else None
    recorded = normal_id(record.text.strip()) if record else ""
    return [recorded] if recorded else possible_phase_ids(folder.name)


def _look_up(roadmap: Roadmap, ids: list[str], folder_name: str) -> RoadmapPhase | None:
    listed = (id_ for id_ in ids if id_ in roadmap.sections or id_ in roadmap.checkboxes)
    # Only a milestone's range can mention any other phase. `02-01-shelf` is not phase 2 there.
    numeric = (id_ for id_ in ids if re.fullmatch(r"\d[\d.]*+(?:[A-Z][\d.]*+|-\d\d?)?", id_))
    phase_id = next(listed, None) or next(numeric, None)
    if phase_id is None:
        return None
    finished = is_phase_finished(roadmap, phase_id)
    sections = roadmap.sections.get(phase_id, [])
    current = [s for s in sections if not (s.milestone and s.milestone.shipped)]
    titled = [s for s in sections if _is_titled(folder_name, s)]
    is_reused = any(not box.ticked for box in roadmap.checkboxes.get(phase_id, ()))
    best = [s for s in titled if s in current] or titled or current
    best = best or ([] if is_reused else sections)
    return RoadmapPhase(roadmap, phase_id, best[-1] if best else None, finished)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.lower())


def _is_titled(folder_name: str, section: Section) -> bool:
    """Whether the words after the number in a folder's name are the start of a section's title."""
    slug = _letters(re.sub(r"^(?:[A-Z][\w.]*+-)?(?:\d[\w.]*+-)++", "", folder_name))
    return _same_title(slug, section.title)


def _same_title(one: str, other: str) -> bool:
    one, other = _letters(one)[:_TITLE_LETTERS], _letters(other)[:_TITLE_LETTERS]
    return bool(one and other) and (one.startswith(other) or other.startswith(one))


def is_phase_finished(roadmap: Roadmap, phase_id: str) -> bool:
    """Whether the roadmap ticks or ships a phase, and no later milestone has its number too."""
    boxes = roadmap.checkboxes.get(phase_id, [])
    naming = [m for m in roadmap.milestones if any(r.includes(phase_id) for r in m.phases)]
    finished_in = [*(box.milestone for box in boxes), *(m for m in naming if m.shipped)]
    if not finished_in or not all(box.ticked for box in boxes):
        return False

    def is_later(milestone: Milestone) -> bool:
        return not milestone.shipped and not any(
            m is milestone or (m and milestone.version and m.version >= milestone.version)
            for m in finished_in
        )

    for section in roadmap.sections.get(phase_id, ()):
        milestone = section.milestone
        same = [box for box in boxes if not box.title or _same_title(box.title, section.title)]
        if milestone is None or milestone.level == 1:
            # No heading gives this section's milestone, so only its title can show a second use.
            may_be_new = is_later(milestone) if milestone else bool(boxes) and all(finished_in)
            if may_be_new and not same and all(m and m.shipped for m in finished_in):
                return False
        elif is_later(milestone) and not any(box.milestone is None for box in same):
            return False
    return None in finished_in or not any(map(is_later, naming))


def phase_dependencies(files: Workspace, place: PlanPlace) -> list[PhaseDependency]:
    """The phases that the `Depends on` line of this plan's phase names."""
    return [] if place.quick else files.derive(_phase_dependencies, place.folder)


def _phase_dependencies(files: Workspace, folder: Path) -> list[PhaseDependency]:
    phase = files.derive(_roadmap_phase, folder)
    if phase is None or phase.section is None:
        return []
    roadmap, line = phase.roadmap, _DEPENDS_ON.search(phase.roadmap.text, *phase.section.body)
    if line is None:
        return []
    location = Location(roadmap.source, Span(*line.span(1)))
    folders = files.derive(_folders_by_id, folder.parent)
    return [
        PhaseDependency(id_, is_phase_finished(roadmap, id_), folders.get(id_), location)
        for id_ in dict.fromkeys(_named_phases(roadmap, line[1]))
        if id_ != phase.id
    ]


def _named_phases(roadmap: Roadmap, value: str) -> Iterator[str]:
    """Skips remarks such as "(see Phase 2)" and "Can run in parallel with Phase 4"."""
    text = _END_OF_LIST.split(_REMARK.sub("", value).partition("(")[0])[0].replace("*", "")
    known = list(dict.fromkeys([*roadmap.checkboxes, *roadmap.sections]))
    for lead in _NAMED_PHASE.finditer(text):
        word = _PHASE_ID.match(text, lead.end())
        written = normal_id(word[0]) if word else ""
        if lead["milestone"]:
            yield f"{normal_id(lead['milestone'])}-{written}"
        elif written in known and not re.fullmatch(r"[\d.]+", written):
            yield written
        else:
            for span in phase_ranges(text, lead.end()):
                yield from _ids_in(span, known)


def _ids_in(span: PhaseRange, known: list[str]) -> list[str]:
    return [span.first] if span.first == span.last else [id_ for id_ in known if span.includes(id_)]


def _folders_by_id(files: Workspace, parent: Path) -> dict[str, Path]:
    """Where two folders have one id, the one whose section has not shipped wins."""
    found: dict[str, Path] = {}
    for name, kind in files.entries(parent).items():
        phase = files.derive(_roadmap_phase, parent / name) if kind is not Kind.FILE else None
        milestone = phase.section.milestone if phase and phase.section else None
        if phase and not (phase.id in found and milestone and milestone.shipped):
            found[phase.id] = parent / name
    return found
