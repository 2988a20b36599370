"""The plans of one folder as GSD schedules them: who waits for whom, and in which wave."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from planls import graph
from planls.dialects.gsd.detect import detect
from planls.dialects.gsd.layout import (
    PlanPlace,
    canonical_id,
    natural_order,
    normal_id,
    place_of,
    plan_number,
    short_id,
)
from planls.dialects.gsd.model.document import GsdDocument, GsdPlan, parse
from planls.dialects.gsd.model.frontmatter import Header
from planls.dialects.gsd.project.outcome import Outcome, outcome_of, summary_names
from planls.dialects.gsd.project.roadmap import roadmap_phase
from planls.dialects.gsd.project.rounds import Numbering, waves_from
from planls.limits import MAX_PLANS_IN_PHASE, InputTooLargeError
from planls.syntax.blocks import BlockCache
from planls.text import Location, Source
from planls.workspace import Kind, Workspace


@dataclass(frozen=True, eq=False)
class PhasePlan:
    place: PlanPlace
    doc: GsdDocument
    outcome: Outcome
    readable: bool = True

    @property
    def id(self) -> str:
        return self.place.label

    @property
    def finished(self) -> bool:
        """The same with and without `--all`."""
        return self.outcome.finished

    def is_earlier_round_than(self, other: "PhasePlan") -> bool:
        """Files do not record rounds, so a gap plan follows each finished plan named before it."""
        is_before = natural_order(self.place.id) < natural_order(other.place.id)
        return self.finished and other.header.gap_closure and is_before

    @property
    def header(self) -> Header:
        return self.doc.header

    @property
    def location(self) -> Location:
        return Location(self.doc.source, self.doc.anchor)


Graph = Mapping[PhasePlan, Sequence[PhasePlan]]


class Names:
    """GSD's look-up of a dependency: by full id, then canonical id, then short id, in any case."""

    def __init__(self, members: Sequence[PhasePlan]) -> None:
        self.by_id: dict[str, list[PhasePlan]] = {}
        self._by_canonical: dict[str, list[PhasePlan]] = {}
        self._by_short: dict[str, list[PhasePlan]] = {}
        for member in sorted(members, key=lambda m: (m.place.nested, m.place.path.name)):
            plan_id = member.place.id
            self.by_id.setdefault(plan_id.lower(), []).append(member)
            self._by_canonical.setdefault(canonical_id(plan_id).lower(), []).insert(0, member)
            if member.place.nested:
                for name in (member.place.path.stem, f"plans/{member.place.path.stem}"):
                    self._by_canonical.setdefault(name.lower(), []).append(member)
            if short := plan_number(member.place) if member.place.nested else short_id(plan_id):
                self._by_short.setdefault(short, []).append(member)

    def matches(self, token: str) -> list[PhasePlan]:
        """Every plan that the token could mean, GSD's choice first."""
        key = token.strip().lower()
        return self.by_id.get(key) or self._by_canonical.get(key) or self._by_short.get(key, [])

    def find(self, token: str) -> PhasePlan | None:
        return next(iter(self.matches(token)), None)


class Phase:
    """The dependency graph of a phase. With `all_live`, finished plans count as live."""

    def __init__(self, folder: Path, members: list[PhasePlan], *, all_live: bool) -> None:
        self.folder = folder
        self.members = members
        self.by_path = {member.place.path: member for member in members}
        self.scheduled = [member for member in members if not member.header.superseded]
        self.live = [member for member in self.scheduled if all_live or not member.finished]
        self.names = Names(self.scheduled)
        self.first_wave = 0 if any(member.header.wave == 0 for member in self.scheduled) else 1
        self.graph: dict[PhasePlan, list[PhasePlan]] = {}
        self.unresolved: set[PhasePlan] = set()
        """The plans with a dependency that GSD drops, or that could not be read."""
        for member in self.scheduled:
            found = [self.names.find(token.text) for token in member.header.dependencies]
            self.graph[member] = [target for target in dict.fromkeys(found) if target]
            if None in found or member.header.hides_dependencies or not member.readable:
                self.unresolved.add(member)
        self.waves = self.waves_of(self.graph)

    def waves_of(self, edges: Graph) -> dict[PhasePlan, int]:
        """Each plan's wave. Plans in or behind a cycle are left out."""
        return waves_from(self.first_wave, edges)

    @cached_property
    def is_live(self) -> frozenset[PhasePlan]:
        return frozenset(self.live)

    @cached_property
    def numbering(self) -> Numbering:
        return Numbering(self)

    @cached_property
    def has_stale_waves(self) -> bool:
        return any(map(self.numbering.is_misnumbered, self.live))

    def waves_moved_by(self, order: Sequence[PhasePlan]) -> dict[PhasePlan, int]:
        """The computed waves that change if each plan of `order` waits for the one before it."""
        affected = self.behind(order[1:]) & self.waves.keys()
        added = dict(zip(order[1:], order, strict=False))
        edges = {m: [*self.graph[m], *([added[m]] if m in added else ())] for m in affected}
        waves: dict[PhasePlan, int] = {}
        for member in graph.levels({m: [t for t in to if t in edges] for m, to in edges.items()}):
            waves[member] = 1 + max(waves.get(t, self.waves[t]) for t in edges[member])
        return {member: wave for member, wave in waves.items() if wave != self.waves[member]}

    @cached_property
    def dependents(self) -> dict[PhasePlan, list[PhasePlan]]:
        return graph.dependents(self.graph)

    def behind(self, members: Sequence[PhasePlan] | set[PhasePlan]) -> set[PhasePlan]:
        """These plans, and all that wait for one of them."""
        return graph.reachable(members, self.dependents.__getitem__)

    @cached_property
    def unsettled(self) -> set[PhasePlan]:
        """The plans whose wave may rise once a dropped dependency is corrected."""
        return self.behind(self.unresolved)

    @cached_property
    def cycle_groups(self) -> dict[PhasePlan, frozenset[PhasePlan]]:
        return graph.cycle_groups(self.graph) if len(self.waves) < len(self.graph) else {}

    @cached_property
    def superseded(self) -> Names:
        return Names([member for member in self.members if member.header.superseded])

    @cached_property
    def by_number(self) -> dict[str, PhasePlan]:
        """By the plan's own number, unpadded. GSD itself looks nothing up this way."""
        numbered = ((plan_number(member.place), member) for member in reversed(self.scheduled))
        return {number.lstrip("0").lower() or "0": member for number, member in numbered if number}

    @cached_property
    def by_declared_wave(self) -> dict[int | None, list[PhasePlan]]:
        found: dict[int | None, list[PhasePlan]] = {}
        for member in self.scheduled:
            found.setdefault(member.header.wave, []).append(member)
        return found

    @cached_property
    def by_wave(self) -> dict[int | None, list[PhasePlan]]:
        found: dict[int | None, list[PhasePlan]] = {}
        for member in self.scheduled:
            found.setdefault(self.waves.get(member), []).append(member)
        return found


def phase_of(plan: GsdPlan) -> Phase:
    return plan.files.derive(read_phase, place_of(plan.path).folder, plan.all)


def member_of(plan: GsdPlan) -> tuple[Phase, PhasePlan] | None:
    """The plan's phase and its node in the graph. None if GSD does not schedule the plan."""
    phase = phase_of(plan)
    member = phase.by_path.get(plan.path)
    return (phase, member) if member and member in phase.graph else None


def phase_if_first_plan(plan: GsdPlan) -> Phase | None:
    """The phase, if this is its first live plan: the one that reports for the phase as a whole."""
    phase = phase_of(plan)
    return phase if phase.live and phase.live[0].place.path == plan.path else None


def read_phase(files: Workspace, folder: Path, all_live: bool) -> Phase:
    paths = files.derive(plans_in, folder)
    if len(paths) > MAX_PLANS_IN_PHASE:
        limit = f"{MAX_PLANS_IN_PHASE:,} plans, the limit"
        raise InputTooLargeError(f"This plan's folder holds more than {limit}.")
    found = (files.derive(read_member, path) for path in paths)
    return Phase(folder, [member for member in found if member], all_live=all_live)


def plans_in(files: Workspace, folder: Path) -> list[Path]:
    """The files that GSD schedules for a phase."""

    def scheduled_in(parent: Path) -> Iterator[Path]:
        for name, kind in files.entries(parent).items():
            if kind is Kind.FILE and "plan" in name.lower():
                place = place_of(parent / name)
                if place.scheduled and place.folder == folder:
                    yield place.path

    nested = scheduled_in(folder / "plans") if "plans" in files.entries(folder) else ()
    return sorted([*scheduled_in(folder), *nested], key=lambda p: natural_order(place_of(p).id))


def removed_plans(files: Workspace, folder: Path) -> frozenset[str]:
    """The ids, in lower case, of plans that have run and whose files have since been deleted.

    Such a plan has left a SUMMARY, or is ticked in the roadmap.
    """
    plans = [place_of(path) for path in files.derive(plans_in, folder)]
    known = {name for place in plans for name in summary_names(place)}
    names = (name for name in files.entries(folder) if name.endswith("-SUMMARY.md"))
    ids = [name.removesuffix("-SUMMARY.md") for name in names if name not in known]
    listed = roadmap_phase(files, place_of(folder / "PLAN.md"))
    numbers = {normal_id(plan_number(place) or "") for place in plans}
    for number, entry in listed.plans if listed else ():
        if entry.ticked and normal_id(number) not in numbers:
            ids.append(entry.id)
    return frozenset(id_.lower() for id_ in ids if plan_number(place_of(folder / f"{id_}-PLAN.md")))


def read_member(files: Workspace, path: Path) -> PhasePlan | None:
    place, source = place_of(path), files.source(path)
    if source and not detect(source, files, named=True):
        return None
    outcome = outcome_of(files, place)
    with suppress(InputTooLargeError):
        if doc := files.parse(parse, path):
            _ = doc.header.superseded, doc.header.wave, doc.header.dependencies, doc.header.files
            return PhasePlan(place, doc, outcome)
    # The file is unreadable, which its own check reports. Its siblings see an empty plan.
    return PhasePlan(place, parse(Source(path, ""), BlockCache()), outcome, readable=False)
