"""The task cards of a third-generation plan."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, starmap
from typing import NamedTuple

from planls.dialects.base.rules import rule
from planls.dialects.ghs.model.cards import card_problems, late_section
from planls.dialects.ghs.model.markdown import Page, Section
from planls.dialects.ghs.project.bundle import PageFile
from planls.dialects.ghs.rules.sections import is_g3
from planls.findings import Fix, Problem, Severity
from planls.syntax.blocks import in_each
from planls.text import Edit, Span, insert

_NEAR_CARD = re.compile(
    r"(?<![^\r\n]) {0,3}(?:(?P<marks>#{1,6}+)[ \t]*+|(?=\*\*))(?P<bold>\*\*)?"
    r"(?:(?P<task>task|任务)(?![a-z])|[a-z]{0,12}+(?= ?[0-9]))"
    r"[ \t]*+#?(?P<number>[0-9]++(?!\.[0-9]|[a-z]))?(?P<closed>\*\*)?[ \t]*+"
    r"(?P<colon>[:：.—–-]++)?(?P<title>[^\r\n]*+)"
    r"(?P<parts>(?=\s++- (?:Files|Interfaces|Points):))?",
    re.IGNORECASE,
)


class _NearCard(NamedTuple):
    problem: Problem
    remark_on: int | None
    """For a heading with none of a card's parts below it, the task that it names."""


@rule("malformed-card", Severity.ERROR)
def malformed_card(file: PageFile) -> Iterator[Problem]:
    """A task card must have the form that ghs's script reads.

    The script runs only after approval, and stops at the first mistake. Cards are numbered from 1
    and end the plan. Each has `- Files:` with its files on that line, `- Points:`, and
    `- Anchors:` followed at once by one to five bullets of the form `name: outcome`. The script
    also reads inside code fences, so this rule does too.

    Wrong:

    ```markdown
    > SCOPE CONTRACT — frozen at kickoff.

    ### Task 1: List the rooms
    - Files: src/rooms.ts
    - Points: Sort them by number.
    - Anchors:
      - test_order: works fine
    ```

    Right:

    ```markdown
    > SCOPE CONTRACT — frozen at kickoff.

    ### Task 1: List the rooms
    - Files: src/rooms.ts
    - Points: Sort them by number.
    - Anchors:
      - test_order: room 2 comes before room 10
    ```
    """
    page = file.doc
    if not page.cards or not is_g3(file):
        return
    if quoted_card := _quoted_card(page):
        yield quoted_card  # Any other finding would be a consequence of this one.
        return
    yield from _misnumbered(page)
    yield from in_each(page.cards, card_problems)
    cause = _cause_of_gap(page)
    late = in_each(page.cards, late_section)
    yield from islice((p for p in late if not (cause and cause.span.touches(p.span))), 1)


def _quoted_card(page: Page) -> Problem | None:
    """A sample in a code fence, above the real cards."""
    first = page.cards[0]
    if page.is_prose(first.offset) or page.never_closed:
        return None
    message = "ghs's script also reads fences and comments, so this is its first task card. "
    fix = Fix("Indent the line", [insert(first.offset, " ")])
    return Problem(first.value.heading.shift(first.offset), message + "Indent the line.", [fix])


def _misnumbered(page: Page) -> Iterator[Problem]:
    """Report the first wrong number, or the heading that causes it."""
    if cause := _cause_of_gap(page):
        yield replace(cause, message=f"{cause.message} The script then stops at the next number.")
        return
    wrong = _wrong_numbers(page)
    for span, right in islice(wrong.items(), 1):
        message = f"This is card {right}, and ghs's script stops at any other number. Renumber it."
        fix = Fix("Renumber the cards", list(starmap(Edit, wrong.items())))
        yield Problem(span, message, [] if any(_dropped(page)) else [fix])


def _wrong_numbers(page: Page) -> dict[Span, str]:
    return {
        card.value.number.shift(card.offset): str(position)
        for position, card in enumerate(page.cards, 1)
        if card.value.position != position
    }


def _cause_of_gap(page: Page) -> Problem | None:
    """The unrecognised heading, if any, that comes before the first wrong number."""
    first = next(iter(_wrong_numbers(page)), None)
    return next((p for p in _dropped(page) if p.span < first), None) if first else None


@rule("near-card-heading", Severity.WARNING)
def near_card_heading(file: PageFile) -> Iterator[Problem]:
    """A task's heading should be exactly `### Task N: title`.

    ghs's script silently skips any other heading, and the task never becomes a feature. If that
    leaves a gap in the numbers, the script stops, and the heading is a `malformed-card` instead.

    Wrong:

    ```markdown
    > SCOPE CONTRACT — frozen at kickoff.

    #### Task 1：List the rooms
    ```

    Right:

    ```markdown
    > SCOPE CONTRACT — frozen at kickoff.

    ### Task 1: List the rooms
    ```
    """
    page = file.doc
    if not is_g3(file):
        return
    cause = _cause_of_gap(page)
    for problem in _dropped(page):
        at = problem.span.start
        is_late = page.cards and page.cards[0].offset < at and page.text.startswith("## ", at)
        if not is_late and problem != cause:  # `malformed-card` reports those two.
            yield problem


def _dropped(page: Page) -> Iterator[Problem]:
    """The task headings that ghs skips, except those that only discuss an existing card."""
    near = [(block.offset, each) for block in page.sections for each in block.derive(_near_cards)]
    carded = {card.value.position for card in page.cards} if near else set()
    return (each.problem.shift(by) for by, each in near if each.remark_on not in carded)


def _near_cards(section: Section) -> list[_NearCard]:
    near, has_anchors = [], "\n- Anchors:" in section.prose
    for found in _NEAR_CARD.finditer(section.prose):
        number, title, has_parts = found["number"], _title(found), found["parts"] is not None
        # A heading such as `Step 2` is only meant as a card if a whole card follows it.
        if not found["task"] and not (found["marks"] and has_parts and has_anchors):
            continue
        start = f"### Task {number}: "
        is_heading = len(found["marks"] or "") > 1 and number and (found["colon"] or not title)
        if (has_parts or is_heading) and not (title and found[0].startswith(start)):
            span = Span(found.start(), found.start() + len(found[0].rstrip()))
            fix = Fix("Make it a card's heading", [Edit(span, start + title)])
            message = (
                "ghs's script does not read this as a task card, and drops the task. "
                f"Write `### Task {(number or 'N')[:9]}: title`."
            )
            problem = Problem(span, message, [fix] if number and title else [])
            near.append(_NearCard(problem, None if has_parts else int(number[-18:])))
    return near


def _title(found: re.Match[str]) -> str:
    """Without the end of the emphasis that began before `Task`."""
    still_open = found["bold"] and not found["closed"]
    return found["title"].replace("**", "", 1 if still_open else 0).strip()
