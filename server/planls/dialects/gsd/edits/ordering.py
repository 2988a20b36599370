"""Fixes that change the order of a phase's plans."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from planls.dialects.gsd.project.phase import Phase, PhasePlan
from planls.findings import Fix
from planls.text import Edit
from planls.wording import all_of


def _in(member: PhasePlan, edits: Iterable[Edit]) -> list[Edit]:
    return [edit._replace(path=member.place.path) for edit in edits]


def can_wait(member: PhasePlan, target: PhasePlan) -> bool:
    """Whether a dependency can be written: a bare `PLAN.md` has no id to name."""
    return bool(target.place.id and member.header.append("depends_on", [target.place.id]))


def _with_edges(phase: Phase, added: Mapping[PhasePlan, Sequence[PhasePlan]]) -> Iterator[Edit]:
    """Add the dependencies, and raise `wave:` in each plan that they delay."""
    new = {m: [t for t in targets if t not in phase.graph[m]] for m, targets in added.items()}
    edges = {m: [*old, *new.get(m, ())] for m, old in phase.graph.items()}
    waves = phase.numbering.expected_with(edges)
    moved = phase.behind(list(added))
    for member in phase.scheduled:
        declared, wave = member.header.wave, waves.get(member)
        is_affected = member in added or (member in moved and member in phase.is_live)
        if is_affected and declared is not None and wave is not None and wave > declared:
            yield from _in(member, member.header.set("wave", str(wave)))
        if ids := [target.place.id for target in new.get(member, ())]:
            yield from _in(member, member.header.append("depends_on", ids, quote='"'))


def wait_for(phase: Phase, member: PhasePlan, targets: Sequence[PhasePlan]) -> Fix:
    title = f"Make {member.id} wait for {all_of(target.id for target in targets)}"
    return Fix(title, lambda: _with_edges(phase, {member: targets}))


def one_after_another(phase: Phase, order: Sequence[PhasePlan]) -> Fix:
    """Chain plans of one wave. They cannot depend on each other yet, so this makes no cycle."""
    if len(order) == 2:
        return wait_for(phase, order[1], order[:1])
    return Fix(
        f"Run these {len(order)} plans one after another",
        lambda: _with_edges(phase, {b: [a] for a, b in pairwise(order) if can_wait(b, a)}),
    )


def raise_wave(phase: Phase, member: PhasePlan) -> Fix:
    """It is safe unless correcting a dropped dependency may change the wave again."""
    wave = phase.numbering.expected[member]
    edits = _in(member, member.header.set("wave", str(wave)))
    return Fix(f"Set the wave of {member.id} to {wave}", edits, safe=member not in phase.unsettled)


def recompute_waves(phase: Phase) -> Fix:
    def changes() -> Iterator[Edit]:
        for member in filter(phase.numbering.is_misnumbered, phase.live):
            yield from _in(member, member.header.set("wave", str(phase.numbering.expected[member])))

    return Fix("Recompute the waves of the whole phase", changes)
