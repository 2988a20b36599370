"""The rule for plans that write the same file at the same time."""

from collections.abc import Iterator
from dataclasses import replace

from planls.dialects.base.rules import rule
from planls.dialects.gsd.edits import ordering
from planls.dialects.gsd.model.document import GsdPlan
from planls.dialects.gsd.project.conflicts import Conflict, Overlap, Writers, writers_in
from planls.dialects.gsd.project.phase import Phase, PhasePlan, member_of
from planls.dialects.gsd.project.unresolved_dependencies import awaits_correction
from planls.findings import Fix, Problem, Related, Severity
from planls.wording import all_of, clip, counted

_MOST_NAMED = 5
_MOST_RELATED_PATHS = 50


@rule("wave-file-conflict", Severity.ERROR)
def wave_file_conflict(plan: GsdPlan) -> Iterator[Problem]:
    """Two plans that run together must not write or delete the same file.

    Their branches collide, or GSD gives up running the wave in parallel. It is an error when the
    plans are in one computed wave, whatever waves they declare. It is a warning when only their
    declared waves are equal, and when one lists a folder and the other a file inside it.

    Each pair of plans is reported once in each of the two, on the first path that they share.
    Finished plans take no part. A gap plan does not conflict with a plan of an earlier round, nor
    does a quick plan with the parts that it was split into. `coupling_justified` does not allow a
    shared file.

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
    if scheduled is None:
        return
    phase, member = scheduled
    writers = plan.files.derive(writers_in, phase.folder, plan.all)
    for conflict in writers.conflicts_of(member):
        rivals = writers.plans(set[int]().union(*conflict.rivals.values()), _MOST_NAMED)
        # Correcting a misspelt dependency may order the plans, so that fix comes first.
        may_resolve = any(awaits_correction(plan.files, phase, m) for m in (member, *rivals))
        other_paths = list(dict.fromkeys(conflict.other_paths))
        sentences = [_describe(writers, member, conflict, overlap) for overlap in conflict.rivals]
        if other_paths:
            shown = all_of(clip(path, 200) for path in other_paths)
            sentences.append(f"They also share {shown}.")
        if may_resolve:
            sentences.append("First correct the `depends_on` entry that GSD does not recognise.")
        elif conflict.rivals.keys() == {Overlap.DECLARED_WAVE}:
            sentences.append("Order them with `depends_on`, and make `wave` agree.")
        else:
            sentences.append("Make one depend on the other.")
        yield Problem(
            member.header.files[conflict.path].scalar.span,
            " ".join(sentences),
            [] if may_resolve else _fixes(writers, member, conflict),
            [
                *(_declaration(rival, conflict.path) for rival in rivals),
                *(
                    Related(member.header.files[path].scalar.span, "This path is shared too.")
                    for path in other_paths[:_MOST_RELATED_PATHS]
                ),
            ],
            severity=None if Overlap.PATH in conflict.rivals else Severity.WARNING,
        )


def _counterpart(rival: PhasePlan, path: str) -> str:
    """The rival's entry that is this path, lies inside it, or contains it."""
    if path in rival.header.files:
        return path
    inside = rival.header.folders.get(path)
    return inside[0] if inside else next(p for p in rival.header.files if path.startswith(f"{p}/"))


def _declaration(rival: PhasePlan, path: str) -> Related:
    file = rival.header.files[_counterpart(rival, path)]
    verb = "deletes" if file.deleted else "writes"
    return Related(file.scalar.span, f"{rival.id} {verb} it here.", rival.doc.source)


def _describe(writers: Writers, member: PhasePlan, conflict: Conflict, overlap: Overlap) -> str:
    count, path = len(conflict.rivals[overlap]), conflict.path
    shown = [member, *writers.plans(conflict.rivals[overlap], _MOST_NAMED)]
    names = sorted(party.id for party in shown)
    names += [counted(count - _MOST_NAMED, "more plan")] if count > _MOST_NAMED else []
    verb = "both write" if count == 1 else "all write"
    wave = writers.phase.waves[member]
    if overlap is Overlap.FOLDER:
        folder, file = (clip(each, 200) for each in sorted((path, _counterpart(shown[1], path))))
        return f"{all_of(names)} {verb} in {folder}/ in wave {wave}, and may collide on {file}."
    if any(party.header.files[path].deleted for party in shown):
        verb = "write or delete"
    start = f"{all_of(names)} {verb} {clip(path, 200)}"
    if overlap is Overlap.DECLARED_WAVE:
        return f"{start} and declare wave {member.header.wave}, though GSD computes other waves."
    if any(party.header.wave not in (None, wave) for party in shown):
        return f"{start} in wave {wave}, where GSD runs them whatever `wave` says."
    return f"{start} in wave {wave}."


def _fixes(writers: Writers, member: PhasePlan, conflict: Conflict) -> list[Fix]:
    """Both plans of a pair offer the same fixes in the same order, so that `--fix` converges."""
    overlap, rivals = next(iter(conflict.rivals.items()))
    if overlap is Overlap.DECLARED_WAVE:
        return _separate_declared_waves(writers.phase, member, writers.plans(rivals, 1)[0])
    plans = sorted([member, *writers.plans(rivals)], key=lambda m: (m.header.wave or 0, m.id))
    orders = [tuple(plans)]
    if len(plans) == 2:
        orders = [(a, b) for a, b in (plans, plans[::-1]) if ordering.can_wait(b, a)]
    # Different `wave` values show which order the author meant.
    if plans[0].header.wave == plans[-1].header.wave:
        orders.sort(key=lambda order: writers.new_conflict(order) is not None)
    return [_ordering_fix(writers, order) for order in orders]


def _ordering_fix(writers: Writers, order: tuple[PhasePlan, ...]) -> Fix:
    fix = ordering.one_after_another(writers.phase, order)
    if pair := writers.new_conflict(order):
        return replace(fix, title=f"{fix.title} ({pair[0].id} then conflicts with {pair[1].id})")
    return fix


def _separate_declared_waves(phase: Phase, member: PhasePlan, rival: PhasePlan) -> list[Fix]:
    first, second = sorted((member, rival), key=phase.waves.__getitem__)
    if (second.header.wave or 0) < phase.numbering.expected[second]:
        return [ordering.raise_wave(phase, second)]
    if first in phase.graph[second] or not ordering.can_wait(second, first):
        return []
    return [ordering.wait_for(phase, second, [first])]
