"""A review must agree with itself."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from planls.dialects.base.rules import rule
from planls.dialects.ghs.model.review import Review
from planls.dialects.ghs.model.severities import BLOCKING
from planls.dialects.ghs.project.bundle import Bundle, PageFile, review_at
from planls.findings import Fix, Problem, Related, Severity
from planls.text import Edit, insert
from planls.wording import counted, quoted


def _review(file: PageFile) -> Review:
    return file.files.derive(review_at, file.path) or Review()


def _is_g3(file: PageFile) -> bool:
    return _review(file).is_g3 or Bundle.of(file).is_g3


@rule("verdict-mismatch", Severity.WARNING)
def verdict_mismatch(file: PageFile) -> Iterator[Problem]:
    """A review's verdict and counts should follow from its findings.

    It passes exactly when it has no Severe, Medium or Unwarranted finding. Where the findings
    cannot be counted, nothing is reported. A fix updates a count, and never changes a verdict.

    Wrong:

    ```markdown .ghs/plans/2026-04-02-rooms-review.md
    ## Verdict
    PASS

    ## Severe Issues
    ### Severe #1: Two guests can book one room
    ```

    Right:

    ```markdown .ghs/plans/2026-04-02-rooms-review.md
    ## Verdict
    FAIL

    ## Severe Issues
    ### Severe #1: Two guests can book one room
    ```
    """
    review = _review(file)
    announced = any(grade in BLOCKING and int(stated.text) for grade, stated in review.summary)
    # Where verdict and summary agree on findings that are not there, those may have been lost.
    lost = announced and review.outcome == "FAIL" and review.blocks is False
    yield from islice(_wrong_verdicts(review), 0 if lost else 1)
    for grade, stated in review.summary:
        found = review.counts.get(grade)
        if found is not None and found != int(stated.text) and grade not in review.unclear:
            message = f"The review has {counted(found, f'{grade} finding')}, not {stated.text}. "
            too_high = found < int(stated.text)
            advice = (
                "Add what is missing, or update the count." if too_high else "Update the count."
            )
            # A count that is too high may be the only trace of a finding that was lost.
            unlabelled = any(f.grade == grade and not f.label for f in review.findings)
            safe = found > int(stated.text) and not unlabelled
            fix = Fix(f"Change to {found}", [Edit(stated.span, str(found))], safe)
            yield Problem(stated.span, message + advice, [fix])


def _wrong_verdicts(review: Review) -> Iterator[Problem]:
    for span, verdict in review.verdicts:
        if verdict == "PASS" and review.blocks:
            blocking = (f.heading for f in review.findings if f.grade in BLOCKING and f.is_open)
            yield Problem(
                span,
                f"A plan cannot pass with blocking findings, and this review has "
                f"{review.tally(BLOCKING)}. Fail it, or grade them lower.",
                related=[
                    Related(heading.span, "A blocking finding") for heading in islice(blocking, 5)
                ],
            )
        elif verdict == "FAIL" and review.blocks is False:
            message = "The review fails the plan, but has no Severe or Medium finding to work on. "
            yield Problem(span, message + "Add the finding, or pass the plan.")


@rule("ungraded-finding", Severity.WARNING)
def ungraded_finding(file: PageFile) -> Iterator[Problem]:
    """Every finding should begin with its severity.

    Wrong:

    ```markdown .ghs/plans/2026-04-02-rooms-review.md
    ## Medium Issues
    ### The list is not paged
    ```

    Right:

    ```markdown .ghs/plans/2026-04-02-rooms-review.md
    ## Medium Issues
    ### Medium #1: The list is not paged
    ```
    """
    review = _review(file)
    if _is_g3(file):
        return
    numbers: Counter[str | None] = Counter()
    for taken in filter(None, (finding.label for finding in review.findings)):
        numbers[taken.grade] = max(numbers[taken.grade], taken.number)
    for heading, _, grade in (finding for finding in review.findings if not finding.label):
        numbers[grade] += 1
        label = f"{grade or 'Medium'} #{numbers[grade]}: "
        # The heading may be no finding at all, unless the review's own count includes it.
        stated = {int(count.text) for each, count in review.summary if each == grade}
        safe = stated == {review.counts.get(grade or "")}
        fixes = [Fix(f"Add {label.strip()}", [insert(heading.title_span.start, label)], safe)]
        message = f"{quoted(heading.title)} has no severity, which ghs requires for every finding. "
        advice = f"Begin it as in `{label.strip()}`."
        yield Problem(heading.title_span, message + advice, fixes if grade else [])


@rule("missing-verdict", Severity.INFO)
def missing_verdict(file: PageFile) -> Iterator[Problem]:
    """A review should say PASS or FAIL.

    A third-generation review has no verdict section, and is not asked for one.

    Wrong:

    ```markdown .ghs/plans/2026-04-02-rooms-review.md
    # Review
    ```

    Right:

    ```markdown .ghs/plans/2026-04-02-rooms-review.md
    # Review

    ## Verdict
    PASS
    ```
    """
    if not (_review(file).verdicts or _is_g3(file)):
        message = "planls finds no verdict in this review. Add `## Verdict`, then PASS or FAIL."
        yield Problem(file.doc.top, message, breaks_spec=True)
