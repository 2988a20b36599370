"""The task cards of a third-generation plan."""

import re
from collections.abc import Iterator

from planls.dialects.ghs.bundle import PageFile
from planls.dialects.ghs.cards import card_problems
from planls.dialects.ghs.page import Section
from planls.dialects.ghs.rules.sections import is_g3
from planls.dialects.rules import rule
from planls.findings import Fix, Problem, Severity
from planls.syntax.blocks import in_each
from planls.text import Edit, Span

_NEAR_CARD = re.compile(
    r"(?<![^\r\n]) {0,3}#{2,6}+[ \t]*+\**+(?:task|任务)[ \t]*+#?([0-9]++)(?!\.[0-9])"
    r"[ \t*]*+(?:[:：.—–-]++|(?=[\r\n]|\Z))[ \t*]*+([^\r\n]*+)",
    re.IGNORECASE,
)


@rule("malformed-card", Severity.ERROR)
def malformed_card(file: PageFile) -> Iterator[Problem]:
    """A task card must have the form that ghs's script reads.

    The script runs only after approval, and stops at the first fault. Cards are numbered from 1
    and end the plan. Each has `- Files:` with its files on that line, `- Points:`, and
    `- Anchors:` followed at once by one to five bullets of the form `name: outcome`. The script
    knows nothing of code fences, so this rule does not either.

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
    if file.doc.cards and is_g3(file):
        yield from _misnumbered(file)
        yield from in_each(file.doc.cards, card_problems)


def _misnumbered(file: PageFile) -> Iterator[Problem]:
    spans = [card.value.number.shift(card.offset) for card in file.doc.cards]
    numbers = [int(span.of(file.text)[-18:]) for span in spans]
    wrong = [index for index, number in enumerate(numbers) if number != index + 1]
    edits = [Edit(spans[index], str(index + 1)) for index in wrong]
    # Cards that follow on from a wrong number are right in themselves.
    for index in (i for i in wrong if i == 0 or numbers[i] != numbers[i - 1] + 1):
        message = f"This is card {index + 1}, and ghs's script stops at any other number. "
        if any(in_each(file.doc.sections, _near_cards)):
            yield Problem(spans[index], message + "Mend the heading that is not read as a card.")
        else:
            yield Problem(spans[index], message + "Renumber.", [Fix("Renumber the cards", edits)])


@rule("near-card-heading", Severity.WARNING)
def near_card_heading(file: PageFile) -> Iterator[Problem]:
    """A task's heading should be exactly `### Task N: title`.

    ghs's script passes over any other without a word, and the task never becomes a feature.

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
    if is_g3(file):
        yield from in_each(file.doc.sections, _near_cards)


def _near_cards(section: Section) -> Iterator[Problem]:
    for found in _NEAR_CARD.finditer(section.prose):
        start, title = f"### Task {found[1]}: ", found[2].rstrip("* \t")
        if not (title and found[0].startswith(start)):
            span = Span(found.start(), found.start() + len(found[0].rstrip()))
            fixes = [Fix("Make it a card's heading", [Edit(span, start + title)])] if title else []
            message = "ghs's script does not read this as a task card, and drops the task. "
            yield Problem(span, f"{message}Write `### Task {found[1][:9]}: title`.", fixes)
