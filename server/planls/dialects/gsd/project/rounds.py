"""Works out the `wave` that each plan should declare.

It is usually the computed wave. But a later round of plans, such as those that close gaps, may
count its waves from the start again, leaving out the plans that have finished.
"""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum, auto
from functools import cached_property
from typing import TYPE_CHECKING

from planls import graph

if TYPE_CHECKING:
    from planls.dialects.gsd.project.phase import Graph, Phase, PhasePlan


class Counting(Enum):
    ALL_PLANS = auto()
    WITHOUT_FINISHED = auto()
    WITHOUT_FINISHED_ORDINARY = auto()
    """Finished gap plans still count."""

    def includes(self, member: PhasePlan) -> bool:
        if self is Counting.ALL_PLANS or not member.finished:
            return True
        return self is Counting.WITHOUT_FINISHED_ORDINARY and member.header.gap_closure


def _allowed(member: PhasePlan) -> Iterator[Counting]:
    yield Counting.ALL_PLANS
    if member.header.gap_closure:
        yield Counting.WITHOUT_FINISHED_ORDINARY
    if member.header.gap_closure or not member.finished:
        yield Counting.WITHOUT_FINISHED


def waves_from(first_wave: int, edges: Graph) -> dict[PhasePlan, int]:
    return {member: level + first_wave for member, level in graph.levels(edges).items()}


class Numbering:
    def __init__(self, phase: Phase) -> None:
        # Keeping `phase` would make a reference cycle that holds all its parsed plans in memory.
        self._graph, self._first_wave = phase.graph, phase.first_wave
        self.waves = self._count(phase.graph, phase.waves)

    def _count(
        self, edges: Graph, computed: dict[PhasePlan, int]
    ) -> dict[Counting, dict[PhasePlan, int]]:
        found = dict.fromkeys(Counting, computed)
        if any(member.finished for member in edges):
            for counting in (Counting.WITHOUT_FINISHED, Counting.WITHOUT_FINISHED_ORDINARY):
                kept = {m: list(filter(counting.includes, to)) for m, to in edges.items()}
                found[counting] = waves_from(self._first_wave, kept)
        return found

    def _fitting(self, member: PhasePlan) -> list[Counting]:
        return [c for c in _allowed(member) if self.waves[c].get(member) == member.header.wave]

    def is_misnumbered(self, member: PhasePlan) -> bool:
        """Whether a plan declares a wave that is wrong by every way of counting."""
        is_known = member in self.waves[Counting.ALL_PLANS] and member.header.wave is not None
        return is_known and not self._fitting(member)

    @cached_property
    def expected(self) -> dict[PhasePlan, int]:
        """The right `wave` for each plan that is not in or behind a cycle."""
        return self._expected(self._graph, self.waves)

    def expected_with(self, edges: Graph) -> dict[PhasePlan, int]:
        """The same, if the phase had these dependencies."""
        return self._expected(edges, self._count(edges, waves_from(self._first_wave, edges)))

    def _expected(
        self, edges: Graph, waves: dict[Counting, dict[PhasePlan, int]]
    ) -> dict[PhasePlan, int]:
        """Where a plan's `wave` allows it, the plan counts like the round that it waits for."""
        chosen: dict[PhasePlan, Counting] = {}
        for member in waves[Counting.ALL_PLANS]:  # Each plan comes after its dependencies.
            options = self._fitting(member) or list(_allowed(member))
            rounds = {chosen[target] for target in edges[member] if not _is_history(target)}
            rounds.discard(Counting.ALL_PLANS)
            in_round = [option for option in options if option is not Counting.ALL_PLANS]
            same = [option for option in in_round if option in rounds]
            chosen[member] = (same or in_round or options)[0] if rounds else options[0]
        return {member: waves[counting][member] for member, counting in chosen.items()}


def _is_history(member: PhasePlan) -> bool:
    return member.finished and not member.header.gap_closure
