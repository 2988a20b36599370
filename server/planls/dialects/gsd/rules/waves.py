"""The rule for a `wave` that differs from the wave in which GSD runs the plan."""

from collections.abc import Iterator

from planls.dialects.base.rules import rule
from planls.dialects.gsd.edits import ordering
from planls.dialects.gsd.model.document import GsdPlan
from planls.dialects.gsd.project.phase import Phase, PhasePlan, member_of
from planls.findings import Fix, Problem, Related, Severity
from planls.syntax.yaml.edits import set_scalar
from planls.wording import all_of


@rule("wave-mismatch", Severity.WARNING)
def wave_mismatch(plan: GsdPlan) -> Iterator[Problem]:
    """`wave` must be the wave that follows from `depends_on`.

    GSD runs a plan one wave after the last of its dependencies, whatever `wave` says. A plan that
    declares a later wave was meant to wait, and will not. A round of gap plans may count again
    from 1, leaving the finished plans out.

    A later wave is only an info when it follows from a dependency's wrong `wave`, which is reported
    there, or when a gap plan just continues the numbers of the finished plans.

    Wrong:

    ```markdown .planning/phases/01-cart/01-02-PLAN.md
    ---
    wave: 2
    depends_on: []
    ---
    ```

    ```markdown .planning/phases/01-cart/01-01-PLAN.md
    ---
    wave: 1
    ---
    ```

    Right:

    ```markdown .planning/phases/01-cart/01-02-PLAN.md
    ---
    wave: 2
    depends_on: ["01-01"]
    ---
    ```
    """
    scheduled, scalar = member_of(plan), plan.doc.header.scalar("wave")
    if scheduled is None or scalar is None:
        return
    phase, member = scheduled
    declared, wave = member.header.wave, phase.numbering.expected.get(member)
    if declared is None or wave is None or member in phase.unresolved:
        return
    if not phase.numbering.is_misnumbered(member):
        return
    whole_phase = [ordering.recompute_waves(phase)] if len(phase.live) > 1 else []
    # In a gap round, the finished plans do not count.
    in_round = wave != phase.waves[member]
    last = max(
        phase.graph[member],
        key=lambda m: (not (in_round and m.finished), phase.numbering.expected[m]),
        default=None,
    )
    if declared < wave and last:
        yield Problem(
            scalar.span,
            f"This plan runs in wave {wave}, not {declared}, because it waits for {last.id} in "
            f"wave {wave - 1}. Set `wave: {wave}`.",
            [ordering.raise_wave(phase, member), *whole_phase],
            [Related(last.doc.anchor, f"{last.id} runs in wave {wave - 1}.", last.doc.source)],
        )
    elif member in phase.unsettled:
        return
    elif cause := _harmless_cause(phase, member, declared):
        message = f"This plan runs in wave {wave} but declares wave {declared}: {cause}."
        yield Problem(scalar.span, message, severity=Severity.INFO, needs_siblings=True)
    else:
        before = _meant_to_wait_for(phase, member, declared)
        reason = (
            f"its last dependency, {last.id}, runs in wave {wave - 1}"
            if last
            else "it waits for no plan"
        )
        advice = f"Add {all_of(m.id for m in before)}" if before else "Add what it must wait for"
        yield Problem(
            scalar.span,
            f"GSD starts this plan in wave {wave}, not {declared}, because {reason}. "
            f"{advice} to `depends_on`, or set `wave: {wave}`.",
            [
                *([ordering.wait_for(phase, member, before)] if before else []),
                Fix(f"Set the wave to {wave}", [set_scalar(scalar, str(wave))]),
                *whole_phase,
            ],
            needs_siblings=True,
        )


def _harmless_cause(phase: Phase, member: PhasePlan, declared: int) -> str | None:
    """Why a plan declares a late wave, if nothing is missing from its own dependencies."""
    for target in phase.graph[member]:
        is_late = declared - 1 > phase.waves[target] and phase.numbering.is_misnumbered(target)
        if target.header.wave == declared - 1 and is_late:
            return f"it counts on from {target.id}, whose `wave` is too high. Correct that first"
    before = phase.by_declared_wave.get(declared - 1, [])
    if before and all(other.is_earlier_round_than(member) for other in before):
        return "it counts on from plans that have finished. The order of work is not affected"
    return None


def _meant_to_wait_for(phase: Phase, member: PhasePlan, declared: int) -> list[PhasePlan]:
    """The plans that declare the wave before this one's, unless it waits for one already."""
    if any(target.header.wave == declared - 1 for target in phase.graph[member]):
        return []
    before = phase.by_declared_wave.get(declared - 1, [])
    if not (before and ordering.can_wait(member, before[-1])):
        return []
    behind = phase.behind([member])
    return [m for m in before if m.place.id and m in phase.waves and m not in behind]
