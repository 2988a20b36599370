"""Keeps a phase sound when a refactoring changes who waits for whom.

A change of dependencies moves plans to other waves. Two plans that only their waves kept apart
could then run together, so the later one gets a dependency on the earlier one.
"""

from collections.abc import Collection, Iterator, Mapping
from itertools import product

from planls import graph
from planls.dialects.gsd.edits.plan_numbers import in_same_form
from planls.dialects.gsd.layout import canonical_id
from planls.dialects.gsd.project.phase import Phase, PhasePlan
from planls.syntax.tree import Scalar
from planls.syntax.yaml.list_edits import change_list, items_of
from planls.text import Edit


class NewSchedule:
    """The phase's dependencies as a refactoring leaves them. It starts as a copy of today's."""

    def __init__(self, phase: Phase) -> None:
        self.phase = phase
        self.edges = {member: list(targets) for member, targets in phase.graph.items()}
        self._made_from: dict[PhasePlan, PhasePlan] = {}

    def add(self, new: PhasePlan, made_from: PhasePlan) -> None:
        """Add a plan that waits for the plan that it was cut from."""
        self.edges[new] = [made_from]
        self._made_from[new] = made_from

    def waits_for(self, member: PhasePlan, target: PhasePlan) -> bool:
        """Directly, or through other plans."""
        return target in graph.reachable([member], self.edges.__getitem__)

    def keep_order(self) -> None:
        """Add a dependency wherever a plan would no longer run after one whose work it uses."""
        old = {member: self.phase.waves.get(self._origin(member)) for member in self.edges}
        live = [m for m in self.edges if old[m] is not None and self._is_live(m)]
        live.sort(key=lambda member: old[member] or 0)
        is_settled = False
        while not is_settled:
            is_settled, waves = True, self.phase.waves_of(self.edges)
            for late, early in product(live, reversed(live)):
                was_later = (old[early] or 0) < (old[late] or 0)
                if (
                    was_later
                    and early in waves
                    and waves[early] >= waves.get(late, waves[early] + 1)
                    and early.place.id
                    and _uses(late, early, self._origin(early))
                    and not self.waits_for(early, late)
                ):
                    self.edges[late].append(early)
                    is_settled, waves = False, self.phase.waves_of(self.edges)

    def declared_waves(self) -> dict[PhasePlan, int]:
        """The `wave:` that each plan should have now, counted in the way that it counts today."""
        numbering, found = self.phase.numbering, {}
        for member, wave in numbering.expected_with(self.edges).items():
            origin = self._origin(member)
            declared, old = origin.header.wave, numbering.expected.get(origin)
            if declared is None or old is None:
                continue
            # A plan that declares too late a wave was meant to wait, so it keeps that sign.
            lead = max(declared - old, 0) if numbering.is_misnumbered(origin) else 0
            found[member] = declared if wave in (old, declared) else wave + lead
        return found

    def edits(self, replaced: Mapping[PhasePlan, PhasePlan]) -> Iterator[Edit]:
        """The changes to `wave` and `depends_on` in the plans that exist already.

        A dependency on a key of `replaced` becomes one on its value, in the same place.
        """
        waves = self.declared_waves()
        for member, old in self.phase.graph.items():
            if member not in self.edges:
                continue
            edits = []
            if waves.get(member, member.header.wave) != member.header.wave:
                edits += member.header.set("wave", str(waves[member]))
            if self.edges[member] != old or self._names_one_of(member, replaced):
                edits += self._dependency_edits(member, replaced)
            yield from (edit._replace(path=member.place.path) for edit in edits)

    def _dependency_edits(
        self, member: PhasePlan, replaced: Mapping[PhasePlan, PhasePlan]
    ) -> list[Edit]:
        wanted, header = self.edges[member], member.header
        new = [target for target in wanted if target not in self.phase.graph[member]]
        entry = header.field("depends_on")
        changes: dict[int, str | None] = {}
        for index, item in enumerate(items_of(entry) if entry else ()):
            written = item.text if isinstance(item, Scalar) else ""
            target = self.phase.names.find(written) or self.phase.superseded.find(written)
            if written and target and target in replaced and target not in wanted:
                changes[index] = None
                if (successor := replaced[target]) in new:
                    changes[index] = self._name_for(successor, written, target)
                    new.remove(successor)
        ids = [target.place.id for target in new]
        if entry and changes:
            return change_list(header.text, entry, changes, ids)
        return header.append("depends_on", ids, quote='"') if ids else []

    def _names_one_of(self, member: PhasePlan, plans: Collection[PhasePlan]) -> bool:
        """Whether `depends_on` names one of these plans that is superseded already."""
        found = (self.phase.superseded.find(token.text) for token in member.header.dependencies)
        return any(target in plans for target in found)

    def _name_for(self, successor: PhasePlan, written: str, target: PhasePlan) -> str:
        """The successor's id in the form of the old reference, unless that could mean another."""
        name = in_same_form(written, target.place.id, successor.place.id)
        return name if self.phase.names.matches(name) in ([], [successor]) else successor.place.id

    def _origin(self, member: PhasePlan) -> PhasePlan:
        return self._made_from.get(member, member)

    def _is_live(self, member: PhasePlan) -> bool:
        return self._origin(member) in self.phase.is_live


def _uses(late: PhasePlan, early: PhasePlan, origin: PhasePlan) -> bool:
    """Whether `late` mentions `early`, or a file or folder that `early` writes."""
    text = late.doc.source.text
    if canonical_id(origin.place.id) in text or any(path in text for path in early.header.files):
        return True
    pairs = product(late.header.files, early.header.files)
    return any(
        f"{own}/".startswith(f"{other}/") or other.startswith(f"{own}/") for own, other in pairs
    )
