"""Whether plans run when their authors meant them to, and never on one file at once."""

from collections.abc import Iterator
from itertools import islice

from planls.dialects.base.rules import rule
from planls.dialects.gsd.edits import ordering
from planls.dialects.gsd.model.document import GsdPlan
from planls.dialects.gsd.project.conflicts import WriteSlot, writers_in
from planls.dialects.gsd.project.phase import Phase, PhasePlan, member_of
from planls.dialects.gsd.project.unresolved_dependencies import awaits_correction
from planls.findings import Fix, Problem, Related, Severity
from planls.syntax.yaml.edits import set_scalar
from planls.wording import all_of, clip, counted

_MOST_NAMED = 5


@rule("wave-mismatch", Severity.WARNING)
def wave_mismatch(plan: GsdPlan) -> Iterator[Problem]:
    """`wave` must be the wave that follows from `depends_on`.

    GSD runs a plan one wave after the last of its dependencies, whatever `wave` says. A plan that
    declares a later wave was meant to wait, and will not. A round of gap plans may count again
    from 1, leaving the finished plans out.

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
    declared, wave = member.header.wave, phase.waves.get(member)
    if declared is None or wave is None or member in phase.unresolved:
        return
    if not phase.is_misnumbered(member):
        return
    whole_phase = [ordering.recompute_waves(phase)] if len(phase.live) > 1 else []
    last = max(phase.graph[member], key=phase.waves.__getitem__, default=None)
    if declared < wave and last:
        yield Problem(
            scalar.span,
            f"This plan runs in wave {wave}, not {declared}, because it waits for {last.id} in "
            f"wave {wave - 1}. Set `wave: {wave}`.",
            [ordering.raise_wave(phase, member), *whole_phase],
            [Related(last.doc.anchor, f"{last.id} runs in wave {wave - 1}.", last.doc.source)],
        )
    elif member not in phase.unsettled:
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


def _meant_to_wait_for(phase: Phase, member: PhasePlan, declared: int) -> list[PhasePlan]:
    """The plans that declare the wave before this one's, unless it waits for one already."""
    if any(target.header.wave == declared - 1 for target in phase.graph[member]):
        return []
    before = phase.by_declared_wave.get(declared - 1, [])
    if not (before and ordering.can_wait(member, before[-1])):
        return []
    behind = phase.behind([member])
    return [m for m in before if m.place.id and m in phase.waves and m not in behind]


@rule("wave-file-conflict", Severity.ERROR)
def wave_file_conflict(plan: GsdPlan) -> Iterator[Problem]:
    """Two plans that run together must not write or delete the same file.

    Their branches collide, or GSD gives up running the wave in parallel. It is an error when both
    the declared and the computed waves are the same, and a warning when only one of them is.
    Finished plans take no part, and `coupling_justified` is no excuse.

    Wrong:

    ```markdown .planning/phases/01-cart/01-02-PLAN.md
    ---
    wave: 1
    files_deleted: [src/cart.ts]
    ---
    ```

    ```markdown .planning/phases/01-cart/01-01-PLAN.md
    ---
    wave: 1
    files_modified: [src/cart.ts]
    ---
    ```

    Right:

    ```markdown .planning/phases/01-cart/01-02-PLAN.md
    ---
    wave: 2
    depends_on: ["01-01"]
    files_deleted: [src/cart.ts]
    ---
    ```
    """
    scheduled = member_of(plan)
    if scheduled is None or scheduled[1] not in scheduled[0].is_live:
        return
    writers = plan.files.derive(writers_in, scheduled[0].folder, plan.all)
    phase, member = scheduled
    for path, file in member.header.files.items():
        if path in writers.shared and (clash := writers.clash(member, path)):
            slot, group = clash
            others = list(islice((m for m in group if m is not member), _MOST_NAMED))
            is_early = any(awaits_correction(plan.files, phase, m) for m in (member, *others))
            yield Problem(
                file.scalar.span,
                _conflict_message(slot, member, others, len(group)),
                [] if is_early else _orderings(phase, slot, member, group),
                [_writes(other, path) for other in others],
                severity=Severity.WARNING if None in slot else None,
            )


def _writes(member: PhasePlan, path: str) -> Related:
    file = member.header.files[path]
    verb = "deletes" if file.deleted else "writes"
    return Related(file.scalar.span, f"{member.id} {verb} it here.", member.doc.source)


def _conflict_message(
    slot: WriteSlot, member: PhasePlan, others: list[PhasePlan], size: int
) -> str:
    path, shown = clip(slot.path, 200), [member, *others]
    names = sorted(party.id for party in shown)
    names += [counted(size - len(shown), "more plan")] if size > len(shown) else []
    start = f"{all_of(names)} {'both' if size == 2 else 'all'} write {path}"
    if any(party.header.files[slot.path].deleted for party in shown):
        start = f"{all_of(names)} write or delete {path}"
    if slot.computed is None:
        return (
            f"{start} and declare wave {slot.declared}, though GSD works out other waves. "
            "Order them by `depends_on`, and make `wave` agree."
        )
    despite = (
        "" if slot.declared is not None else ", which is where GSD runs them whatever `wave` says"
    )
    return f"{start} in wave {slot.computed}{despite}. Make one depend on the other."


def _orderings(
    phase: Phase, slot: WriteSlot, member: PhasePlan, group: list[PhasePlan]
) -> list[Fix]:
    if slot.computed is not None and len(group) > 2:
        return [ordering.one_after_another(phase, group)]
    other = group[group[0] is member]
    # The same order from either side, so that the two plans' fixes agree.
    first, second = sorted(
        (member, other), key=lambda m: (phase.waves[m], m.header.wave or 0, m.id)
    )
    if slot.computed is None and (second.header.wave or 0) < phase.waves[second]:
        return [ordering.raise_wave(phase, second)]
    if first in phase.graph[second]:
        return []
    pairs = [(second, first), (first, second)] if slot.computed is not None else [(second, first)]
    return [ordering.wait_for(phase, a, [b]) for a, b in pairs if ordering.can_wait(a, b)]
