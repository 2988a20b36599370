"""Rules for `depends_on` entries that GSD drops or misreads."""

from collections.abc import Iterator

from planls import graph
from planls.dialects.base.rules import rule
from planls.dialects.gsd.layout import place_of
from planls.dialects.gsd.model.document import GsdPlan
from planls.dialects.gsd.project.outcome import summary_of
from planls.dialects.gsd.project.phase import PhasePlan, member_of, phase_of
from planls.dialects.gsd.project.summary_references import summaries_read
from planls.dialects.gsd.project.unresolved_dependencies import Meaning, interpret
from planls.dialects.kit.ordering import spell_cycle
from planls.findings import Fix, Problem, Related, Severity
from planls.repo.paths import means_nothing
from planls.syntax.tree import Scalar
from planls.syntax.yaml.edits import remove_item, set_scalar
from planls.text import Edit, whole_lines
from planls.wording import near_miss, nearest_first, one_of, quoted

_MOST_RELATED = 12
_MOST_COMPARED = 100


def _is_alone(plan: GsdPlan) -> bool:
    """Whether the plan is unsaved or has no siblings nearby, so that ids cannot be checked."""
    if not plan.source.on_disk:
        return True
    in_project = place_of(plan.path).planning is not None
    return not in_project and (len(phase_of(plan).members) < 2 or member_of(plan) is None)


def _unresolved(plan: GsdPlan, *meanings: Meaning) -> Iterator[tuple[Scalar, PhasePlan | None]]:
    scheduled = member_of(plan)
    if scheduled is None or scheduled[1] not in scheduled[0].unresolved or _is_alone(plan):
        return
    phase, member = scheduled
    for token in member.header.dependencies:
        if not phase.names.find(token.text):
            meaning, sibling = interpret(plan.files, phase, member, token.text)
            if meaning in meanings:
                yield token, sibling


def _removal(plan: GsdPlan, token: Scalar) -> list[Fix]:
    entry = plan.doc.header.field("depends_on")
    edits = remove_item(plan.doc.header.text, entry, token) if entry else []
    return [Fix("Remove this dependency", edits)]


def _related(member: PhasePlan, message: str) -> Related:
    return Related(member.doc.anchor, message, member.doc.source)


@rule("unknown-dependency", Severity.ERROR)
def unknown_dependency(plan: GsdPlan) -> Iterator[Problem]:
    """A dependency must name a plan of the same phase.

    GSD accepts a plan's file name without `-PLAN.md`, its first two numbers (`01-02`), or its own
    number (`02`). It does not accept `2` for `02`, or a name that ends in `-PLAN.md`. It drops an
    entry that it cannot find, and the plan starts too early. That is harmless, and not reported,
    when the plan that is named has already run and its file has been deleted.

    Wrong:

    ```markdown .planning/phases/01-cart/01-02-PLAN.md
    ---
    depends_on: [1]
    ---
    ```

    ```markdown .planning/phases/01-cart/01-01-PLAN.md
    <objective>Sum the cart.</objective>
    ```

    Right:

    ```markdown .planning/phases/01-cart/01-02-PLAN.md
    ---
    depends_on: ["01-01"]
    ---
    ```
    """
    for token, sibling in _unresolved(plan, Meaning.MISSPELT, Meaning.UNKNOWN):
        phase = phase_of(plan)
        start = (
            f"No plan of this phase is called {quoted(token.text)}, so GSD drops the dependency."
        )
        if sibling and sibling.place.id:
            fixes = [Fix(f"Change to {sibling.id}", [set_scalar(token, sibling.id)])]
            if sibling in phase.graph[phase.by_path[plan.path]]:
                fixes = _removal(plan, token)
            yield Problem(token.span, f"{start} Write {sibling.id}.", fixes)
        elif means_nothing(token.text):
            yield Problem(token.span, f"{start} For none, write `[]`.", _removal(plan, token))
        else:
            member = phase.by_path[plan.path]
            unfit = phase.behind([member]).union(phase.graph[member])
            free = (m.place.id for m in phase.scheduled[:_MOST_COMPARED] if m not in unfit)
            ids = nearest_first(token.text, filter(None, free))
            way_out = f"Choose {one_of(ids)}." if ids else "Write that plan, or remove the entry."
            close = ids[:3] if near_miss(token.text, ids) else []
            fixes = [Fix(f"Change to {id_}", [set_scalar(token, id_)]) for id_ in close]
            yield Problem(token.span, f"{start} {way_out}", fixes, needs_siblings=True)


@rule("cross-phase-dependency", Severity.INFO)
def cross_phase_dependency(plan: GsdPlan) -> Iterator[Problem]:
    """`depends_on` does not reach into other phases.

    GSD ignores such an entry. Phases run in order, so that is often harmless. Where a task needs
    what another phase made, say so in its `<precondition>`.

    Wrong:

    ```markdown .planning/phases/02-pay/02-01-PLAN.md
    ---
    depends_on: ["01-03"]
    ---
    ```

    Right:

    ```markdown .planning/phases/02-pay/02-01-PLAN.md
    ---
    depends_on: []
    ---
    ```
    """
    for token, _ in _unresolved(plan, Meaning.OTHER_PHASE):
        yield Problem(
            token.span,
            f"{quoted(token.text)} is outside this phase, so GSD ignores it. If a task needs "
            "its result, give that task a `<precondition>`.",
        )


@rule("superseded-dependency", Severity.WARNING)
def superseded_dependency(plan: GsdPlan) -> Iterator[Problem]:
    """A plan must not wait for one that is superseded.

    That plan never runs, so GSD drops the dependency, and this one may start before the plan that
    took over the work. Nor will it write a SUMMARY for an `@` line in `<context>` to read.

    Wrong:

    ```markdown .planning/phases/01-cart/01-02-PLAN.md
    ---
    depends_on: ["01-01"]
    ---
    ```

    ```markdown .planning/phases/01-cart/01-01-PLAN.md
    ---
    status: superseded
    ---
    ```

    Right:

    ```markdown .planning/phases/01-cart/01-02-PLAN.md
    ---
    depends_on: []
    ---
    ```
    """
    for token, sibling in _unresolved(plan, Meaning.SUPERSEDED):
        yield Problem(
            token.span,
            f"{quoted(token.text)} is superseded, so GSD drops the dependency. Name the plan that "
            "took over its work, or remove it.",
            _removal(plan, token),
            [_related(sibling, "This plan is superseded.")] if sibling else [],
        )
    for span, sibling in summaries_read(plan):
        if sibling.header.superseded and not summary_of(plan.files, sibling.place):
            yield Problem(
                span,
                f"{sibling.id} is superseded, so it will never write this SUMMARY. Read that of "
                "the plan that took over its work, or remove the line.",
                [Fix("Remove this line", [Edit(whole_lines(plan.text, span), "")])],
                [_related(sibling, "This plan is superseded.")],
            )


@rule("unchecked-dependencies", Severity.INFO)
def unchecked_dependencies(plan: GsdPlan) -> Iterator[Problem]:
    """planls needs a plan's siblings to check its dependencies and its wave.

    This is reported once for an unsaved plan, or for a plan outside `.planning/` that has no other
    plan in its folder.

    Wrong:

    ```markdown drafts/01-02-PLAN.md
    ---
    depends_on: ["01-01"]
    ---
    ```

    Right:

    ```markdown drafts/01-02-PLAN.md
    ---
    wave: 2
    depends_on: ["01-01"]
    ---
    ```

    ```markdown drafts/01-01-PLAN.md
    ---
    wave: 1
    depends_on: []
    ---
    ```
    """
    entry = plan.doc.header.field("depends_on")
    if entry and plan.doc.header.dependencies and _is_alone(plan):
        message = (
            "This folder has no other plan, so the dependencies and the wave were not checked."
        )
        yield Problem(entry.key.span, message, needs_siblings=True)


@rule("ambiguous-dependency", Severity.WARNING)
def ambiguous_dependency(plan: GsdPlan) -> Iterator[Problem]:
    """A short id must fit only one plan of the phase.

    Where it fits two, GSD picks one by the order of their names.

    Wrong:

    ```markdown .planning/phases/01-cart/01-02-PLAN.md
    ---
    depends_on: ["01"]
    ---
    ```

    ```markdown .planning/phases/01-cart/01-01-sum-PLAN.md
    <objective>Sum the cart.</objective>
    ```

    ```markdown .planning/phases/01-cart/01-01-tax-PLAN.md
    <objective>Add the tax.</objective>
    ```

    Right:

    ```markdown .planning/phases/01-cart/01-02-PLAN.md
    ---
    depends_on: ["01-01-sum"]
    ---
    ```
    """
    for token in plan.doc.header.dependencies if member_of(plan) else ():
        matches = phase_of(plan).names.matches(token.text)[:_MOST_RELATED]
        if len({match.id.lower() for match in matches}) > 1:
            yield Problem(
                token.span,
                f"{quoted(token.text)} could be {one_of(match.id for match in matches)}. "
                f"GSD takes {matches[0].id}. Write the full id.",
                [Fix(f"Change to {m.id}", [set_scalar(token, m.id)]) for m in matches],
                [_related(match, f"This is {match.id}.") for match in matches],
            )


@rule("dependency-cycle", Severity.ERROR)
def dependency_cycle(plan: GsdPlan) -> Iterator[Problem]:
    """Plans must not wait for each other, or for themselves.

    GSD refuses to run any plan of a phase that has a cycle. Each plan in it reports its path.

    Wrong:

    ```markdown .planning/phases/01-cart/01-01-PLAN.md
    ---
    depends_on: ["01-02"]
    ---
    ```

    ```markdown .planning/phases/01-cart/01-02-PLAN.md
    ---
    depends_on: ["01-01"]
    ---
    ```

    Right:

    ```markdown .planning/phases/01-cart/01-01-PLAN.md
    ---
    depends_on: []
    ---
    ```
    """
    scheduled = member_of(plan)
    if scheduled is None or scheduled[1] not in scheduled[0].cycle_groups:
        return
    phase, member = scheduled
    cycle = graph.cycle_through(member, phase.graph.__getitem__) or [member, member]
    token = next(t for t in member.header.dependencies if phase.names.find(t.text) is cycle[1])
    shown = spell_cycle(step.id for step in cycle)
    yield Problem(
        token.span,
        f"This plan waits for itself: {shown}. GSD refuses to run the whole phase. "
        "Remove one of these dependencies.",
        _removal(plan, token) if cycle[1] is member else [],
        [_related(step, f"{step.id} is in the cycle.") for step in cycle[1:-1][:_MOST_RELATED]],
    )


@rule("invalid-coupling", Severity.WARNING)
def invalid_coupling(plan: GsdPlan) -> Iterator[Problem]:
    """A `coupling_justified` entry must name a sibling and give a reason.

    GSD does not check the entry, so a wrong id exempts nothing. A valid entry allows a shared
    table or setting, but never a shared file.

    Wrong:

    ```markdown
    ---
    coupling_justified: ["01-02"]
    ---
    ```

    ```markdown .planning/phases/01-cart/01-02-PLAN.md
    <objective>Add the tax.</objective>
    ```

    Right:

    ```markdown
    ---
    coupling_justified: ["01-02: each adds its own column"]
    ---
    ```
    """
    scheduled = None if _is_alone(plan) else member_of(plan)
    for entry, name, reason in plan.doc.header.couplings():
        if scheduled and scheduled[0].names.find(name) in (None, scheduled[1]):
            message = (
                f"No other plan of this phase is called {quoted(name)}, so this exempts nothing."
            )
            yield Problem(entry, f"{message} Begin with a sibling's id.", needs_siblings=True)
        elif not reason:
            yield Problem(entry, f'This gives no reason. Write "{name}: why either order works".')
