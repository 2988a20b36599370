"""Rules for plans that rely on what a sibling has done."""

from collections.abc import Iterator

from planls.dialects.base.rules import rule
from planls.dialects.gsd.edits import ordering
from planls.dialects.gsd.model.document import GsdPlan
from planls.dialects.gsd.project.outcome import Outcome, summary_of
from planls.dialects.gsd.project.phase import member_of
from planls.dialects.gsd.project.summary_references import summaries_read
from planls.dialects.gsd.rules.repository_files import files_needed_too_early
from planls.findings import Problem, Related, Severity
from planls.text import line_around


@rule("missing-dependency", Severity.WARNING)
def missing_dependency(plan: GsdPlan) -> Iterator[Problem]:
    """A plan must wait for a sibling whose results it uses.

    An `@` line in `<context>` that reads a sibling's SUMMARY needs that sibling to run in an
    earlier wave. Otherwise the SUMMARY does not exist yet, and neither does the work it describes.

    The same holds for a file that does not exist yet and that only a sibling of the same or a later
    wave lists. Without it, the executor writes a stub or a second copy. A plan uses a file if a
    task has it in `<read_first>`, if an action imports it in JavaScript or Python, or if a key link
    from the plan's own code has it as `to`.

    The fix adds the dependency and raises the waves that it affects.

    Wrong:

    ```markdown .planning/phases/01-cart/01-02-PLAN.md
    ---
    depends_on: []
    ---
    <context>
    @.planning/phases/01-cart/01-01-SUMMARY.md
    </context>
    ```

    ```markdown .planning/phases/01-cart/01-01-PLAN.md
    <objective>Sum the cart.</objective>
    ```

    Right:

    ```markdown .planning/phases/01-cart/01-02-PLAN.md
    ---
    depends_on: ["01-01"]
    ---
    <context>
    @.planning/phases/01-cart/01-01-SUMMARY.md
    </context>
    ```
    """
    yield from _summaries_read_too_early(plan)
    yield from files_needed_too_early(plan)


def _summaries_read_too_early(plan: GsdPlan) -> Iterator[Problem]:
    scheduled = member_of(plan)
    if scheduled is None:
        return
    phase, member = scheduled
    wave = phase.waves.get(member)
    if wave is None or member in phase.unsettled:
        return
    reported = set()
    for span, sibling in summaries_read(plan):
        its_wave = phase.waves.get(sibling, -1)
        if sibling not in phase.is_live or its_wave < wave or sibling in reported:
            continue
        if sibling.is_earlier_round_than(member):
            continue
        reported.add(sibling)
        when = "at the same time" if its_wave == wave else "later"
        advice, fixes = f"Add {sibling.id} to `depends_on`, or remove the line.", []
        if sibling in phase.behind([member]):
            advice = f"{sibling.id} waits for this plan, so remove the line or swap their order."
        elif ordering.can_wait(member, sibling):
            fixes = [ordering.wait_for(phase, member, [sibling])]
        yield Problem(
            span,
            f"This reads the SUMMARY of {sibling.id}, which runs {when} and will not have written "
            f"it yet. {advice}",
            fixes,
            [
                Related(
                    sibling.doc.anchor, f"{sibling.id} runs in wave {its_wave}.", sibling.doc.source
                )
            ],
        )


@rule("failed-dependency", Severity.WARNING)
def failed_dependency(plan: GsdPlan) -> Iterator[Problem]:
    """A plan must not depend on one whose SUMMARY says `status: failed`.

    GSD counts the failed plan as done and starts this one without the work that it needs. To run
    the failed plan again, delete its SUMMARY or change the status to `blocked`.

    Wrong:

    ```markdown .planning/phases/01-cart/01-02-PLAN.md
    ---
    depends_on: ["01-01"]
    ---
    ```

    ```markdown .planning/phases/01-cart/01-01-PLAN.md
    <objective>Sum the cart.</objective>
    ```

    ```markdown .planning/phases/01-cart/01-01-SUMMARY.md
    ---
    status: failed
    ---
    ```

    Right:

    ```markdown .planning/phases/01-cart/01-01-SUMMARY.md
    ---
    status: blocked
    ---
    ```
    """
    scheduled = member_of(plan)
    if scheduled is None or scheduled[1] not in scheduled[0].is_live:
        return
    for token in plan.doc.header.dependencies:
        target = scheduled[0].names.find(token.text)
        if target and target.outcome is Outcome.FAILED and target.place.path != plan.path:
            path = summary_of(plan.files, target.place)
            summary = plan.files.source(path) if path else None
            yield Problem(
                token.span,
                f"The SUMMARY of {target.id} says that it failed, but GSD counts it as done and "
                f"starts this plan anyway. To run {target.id} again, delete its SUMMARY or set "
                "`status: blocked` there.",
                related=[Related(line_around(summary.text, 0), "This is the SUMMARY.", summary)]
                if summary
                else [],
            )
