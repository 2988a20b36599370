"""Rules about how the tasks cite the requirements."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby

from planls.dialects.base.protocol import Plan
from planls.dialects.base.rules import rule
from planls.dialects.kiro.layout import BUGFIX
from planls.dialects.kiro.model.number_lists import references
from planls.dialects.kiro.model.numbers import REQUIREMENT_PREFIX, numeric
from planls.dialects.kiro.model.requirements_file import RequirementsFile
from planls.dialects.kiro.model.tasks_file import TasksFile
from planls.dialects.kiro.project.spec import Spec
from planls.dialects.kit.passages import Passage
from planls.findings import Problem, Related, Severity
from planls.wording import all_of

_IN_PROSE = re.compile(
    rf"(?<![A-Za-z]){REQUIREMENT_PREFIX}(?P<numbers>[0-9](?:[-–0-9.,，、/&+ ]|and)*+)"
)
_WHOLE_NUMBER = re.compile(r"(?<![0-9.])[0-9]{1,6}(?![0-9])")


@rule("unknown-requirement", Severity.WARNING)
def unknown_requirement(plan: Plan[TasksFile]) -> Iterator[Problem]:
    """A task must cite requirements and criteria that exist.

    `2.1` means the first criterion of requirement 2. An agent that cannot find it builds the task
    without it. Only the two ends of a range are checked.

    Wrong:

    ```markdown
    - [ ] 1. Sum the lines
      - _Requirements: 1.2_
    ```

    ```markdown .kiro/specs/cart/requirements.md
    ### Requirement 1: Totals

    1. WHEN a line is added THEN the cart SHALL show the new total
    ```

    Right:

    ```markdown
    - [ ] 1. Sum the lines
      - _Requirements: 1.1_
    ```
    """
    file = Spec.of(plan.files, plan.path).requirements
    if file is None:
        return
    name, all_numbers = file.source.path.name, cache(lambda: _spelt(file.by_id))
    for (items, _), offset in plan.doc.references:
        for item in items:
            for id, span in item.ends:
                if file.has(id):
                    continue
                related = []
                if requirement := file.requirement(id):
                    only = f"Requirement {requirement.id} has only {_spelt(requirement.by_id)}"
                    message = f"{name} has no criterion {id}. {only}."
                    last = requirement.criteria[-1].number_span
                    related.append(Related(last, "Its last criterion", file.source))
                else:
                    message = f"{name} has no requirement {numeric(id)[0]}, only {all_numbers()}."
                advice = "Correct the number, or add what it cites."
                yield Problem(span.shift(offset), f"{message} {advice}", related=related)


def _spelt(numbers: Iterable[str]) -> str:
    """Such as "1 to 4 and 7"."""
    ordered = enumerate(sorted(numbers, key=numeric))
    runs = ([n for _, n in run] for _, run in groupby(ordered, lambda p: numeric(p[1])[-1] - p[0]))
    return all_of(w for run in runs for w in ([f"{run[0]} to {run[-1]}"] if run[2:] else run))


@rule("uncovered-requirement", Severity.INFO)
def uncovered_requirement(plan: Plan[RequirementsFile]) -> Iterator[Problem]:
    """Some task should cite each requirement.

    Otherwise it may never be built. The rule is silent for a bugfix, when the tasks cite less than
    half of the requirements, when a reference is not a list of numbers (such as `All`), and when
    the task list mentions the requirement in prose.

    Wrong:

    ```markdown .kiro/specs/cart/requirements.md
    ### Requirement 1: Totals

    1. WHEN a line is added THEN the cart SHALL show the new total

    ### Requirement 2: Coupons

    1. WHEN a coupon is entered THEN the cart SHALL lower the total
    ```

    ```markdown
    - [ ] 1. Sum the lines
      - _Requirements: 1.1_
    ```

    Right:

    ```markdown .kiro/specs/cart/requirements.md
    ### Requirement 1: Totals

    1. WHEN a line is added THEN the cart SHALL show the new total
    ```
    """
    tasks = Spec.of(plan.files, plan.path).tasks
    if plan.path.name == BUGFIX or tasks is None:
        return
    if not all(numbers.complete for numbers, _ in tasks.references):
        return
    cited = {number for block in tasks.blocks for number in block.derive(_cited)}
    headed = [(r, r.heading) for r in plan.doc.by_id.values() if r.number_span and r.heading]
    uncited = [(r, heading) for r, heading in headed if int(r.id) not in cited]
    if not uncited or len(uncited) > len(headed) / 2:
        return
    mentioned = {number for block in tasks.blocks for number in block.derive(_mentioned)}
    for requirement, heading in uncited:
        if int(requirement.id) not in mentioned:
            yield Problem(
                heading.title_span,
                f"No task cites requirement {requirement.id}, so it may never be built. "
                "Add a task for it, or cite it in the task that covers it.",
                needs_siblings=True,
            )


def _cited(passage: Passage) -> set[int]:
    return {n for items, _ in references(passage) for item in items for n in item.requirements}


def _mentioned(passage: Passage) -> set[int]:
    lists = (found["numbers"] for found in _IN_PROSE.finditer(passage.text))
    return {int(number) for text in lists for number in _WHOLE_NUMBER.findall(text)}
