"""Rules about the spec, and about how the other files refer to it."""

import re
from collections.abc import Iterator

from planls.dialects.base.protocol import Plan
from planls.dialects.base.rules import rule
from planls.dialects.kit.passages import Passage
from planls.dialects.kit.tasks import TaskState
from planls.dialects.speckit.layout import PLAN, SPEC, TASKS
from planls.dialects.speckit.model.document import FeatureFile
from planls.dialects.speckit.model.ids import free_ids, split_id
from planls.dialects.speckit.model.leftovers import placeholders, questions
from planls.dialects.speckit.model.patterns import WORD_START
from planls.dialects.speckit.model.spec_file import PlanFile, Requirement, SpecFile
from planls.dialects.speckit.model.tasks_file import TasksFile
from planls.dialects.speckit.project.feature import Feature
from planls.findings import Fix, Problem, Related, Severity
from planls.text import Edit, Span
from planls.wording import all_of, clip, quoted

_THREE_DIGIT_ID = re.compile(rf"{WORD_START}(?:FR|SC)-[0-9]{{3}}(?![0-9])")
_FEATURE_NUMBER = re.compile(
    r"(?i)\b(?:specs?|features?)[ /#`-]{0,3}([0-9]{1,9})|(?<![\w-])([0-9]{3})(?:-[a-z]|(?:'s)? FR)"
)


@rule("unfilled-placeholder", Severity.WARNING)
def unfilled_placeholder(plan: Plan[FeatureFile]) -> Iterator[Problem]:
    """The placeholders of Spec Kit's templates must be filled in.

    The later steps read this file as if it were complete. `spec.md` is checked once `plan.md`
    exists, and `plan.md` once `tasks.md` does. Older releases of Spec Kit put the blank template
    over `plan.md` when planning was run again: restore it from version control.

    Wrong:

    ```markdown
    # Tasks: [FEATURE NAME]
    ```

    Right:

    ```markdown
    # Tasks: Cart
    ```
    """
    spans = _placeholders(plan.doc)
    next_file = {SPEC: PLAN, PLAN: TASKS}.get(plan.path.name)
    if spans and (next_file is None or Feature.of(plan.files, plan.path).has(next_file)):
        for span in spans:
            yield Problem(
                span,
                f"{quoted(span.of(plan.text))} is left over from the template, and agents will "
                "read it as part of the plan. Fill it in or delete it.",
                once_per_file=True,
            )


def _placeholders(file: FeatureFile) -> list[Span]:
    return [span.shift(b.offset) for b in file.blocks for span in b.derive(placeholders)]


@rule("open-questions", Severity.WARNING)
def open_questions(plan: Plan[SpecFile]) -> Iterator[Problem]:
    """The spec's questions should be answered before the feature is planned.

    Otherwise the plan rests on a guess. Until `plan.md` exists, this is only a hint.

    Wrong:

    ```markdown specs/001-cart/spec.md
    - **FR-001**: Prices MUST be shown in [NEEDS CLARIFICATION: which currency?]
    ```

    Right:

    ```markdown specs/001-cart/spec.md
    - **FR-001**: Prices MUST be shown in euros.
    ```
    """
    for block in plan.doc.blocks:
        for span, question in block.derive(questions):
            planned = Feature.of(plan.files, plan.path).has(PLAN)
            about = f" ({clip(question)})" if question else ""
            advice = "so the plan rests on a guess. Answer it" if planned else "so answer it"
            yield Problem(
                span.shift(block.offset),
                f"This question is still open{about}, {advice} here or with `/speckit.clarify`.",
                severity=None if planned else Severity.HINT,
            )


@rule("duplicate-requirement", Severity.WARNING)
def duplicate_requirement(plan: Plan[SpecFile]) -> Iterator[Problem]:
    """Each requirement needs an id of its own.

    A task that cites a repeated id could mean either requirement.

    Wrong:

    ```markdown specs/001-cart/spec.md
    - **FR-001**: The cart MUST show its total.
    - **FR-001**: The cart MUST accept a coupon.
    ```

    Right:

    ```markdown specs/001-cart/spec.md
    - **FR-001**: The cart MUST show its total.
    - **FR-002**: The cart MUST accept a coupon.
    ```
    """
    spec = plan.doc
    repeats = [r for r in spec.requirements if r.regular and spec.requirement_by_id[r.id] is not r]
    if not repeats or _placeholders(spec):  # The template's sample requirements repeat ids.
        return
    free: dict[str, Iterator[str]] = {}
    for repeat in repeats:
        first, prefix = spec.requirement_by_id[repeat.id], split_id(repeat.id)[0]
        if prefix not in free:
            free[prefix] = free_ids([id for id in spec.requirement_by_id if id.startswith(prefix)])
        yield _repeated(plan, first, repeat, next(free[prefix]))


def _repeated(plan: Plan[SpecFile], first: Requirement, repeat: Requirement, new: str) -> Problem:
    line = plan.source.lines.position(first.id_span.start).line
    return Problem(
        repeat.id_span,
        f"The requirement on line {line} already has the id {repeat.id}, so a task that cites it "
        f"could mean either. Give this one the next free id, {new}.",
        [Fix(f"Change to {new}", [Edit(repeat.id_span, new)])],
        [Related(first.id_span, "The other requirement")],
    )


@rule("unknown-story", Severity.WARNING)
def unknown_story(plan: Plan[TasksFile]) -> Iterator[Problem]:
    """A task's story label must name a user story of the spec.

    Otherwise the task builds something that the spec does not ask for, or is counted under the
    wrong story.

    Wrong:

    ```markdown
    - [ ] T001 [US2] Sum the lines
    ```

    ```markdown specs/001-cart/spec.md
    ### User Story 1 - See the total (Priority: P1)
    ```

    Right:

    ```markdown
    - [ ] T001 [US1] Sum the lines
    ```
    """
    spec = Feature.of(plan.files, plan.path).spec
    if spec is None or not spec.stories:
        return
    unknown: dict[str, list[Span]] = {}
    for task in plan.doc.tasks:
        for story, span in task.facts.labels:
            if story not in spec.stories and task.state is not TaskState.SET_ASIDE:
                unknown.setdefault(story, []).append(span.shift(task.offset))
    for story, (first, *others) in unknown.items():
        yield Problem(
            first,
            f"spec.md has no story {story}, only {all_of(spec.stories)}. "
            "Correct the label, or add the story to the spec.",
            related=[Related(span, "This task has the same label") for span in others],
        )


@rule("unknown-requirement", Severity.INFO)
def unknown_requirement(plan: Plan[TasksFile | PlanFile]) -> Iterator[Problem]:
    """An `FR-` or `SC-` id in the plan or the tasks should occur in the spec.

    It may be mistyped, or the requirement may have been removed. Ids of other features are
    allowed: those below the spec's lowest, and those on a line that names a feature by number.

    Wrong:

    ```markdown
    - [ ] T001 Sum the lines (FR-002)
    ```

    ```markdown specs/001-cart/spec.md
    - **FR-001**: The cart MUST show its total.
    ```

    Right:

    ```markdown
    - [ ] T001 Sum the lines (FR-001)
    ```
    """
    spec = Feature.of(plan.files, plan.path).spec
    known = {id for block in spec.blocks for id in block.derive(_all_ids)} if spec else set()
    lowest = {id[:2]: id for id in sorted(known, reverse=True)}
    own_number = plan.path.parent.name.partition("-")[0].lstrip("0")
    for block in plan.doc.blocks if known else ():
        for id, span in block.derive(_own_citations, own_number):
            if id not in known and id > lowest.get(id[:2], id):
                known.add(id)
                yield Problem(
                    span.shift(block.offset),
                    f"{id} does not occur in spec.md. Correct the id, or add the requirement.",
                )


def _all_ids(passage: Passage) -> list[str]:
    return _THREE_DIGIT_ID.findall(passage.text)


def _own_citations(passage: Passage, own_number: str) -> list[tuple[str, Span]]:
    """The ids on the lines that name no other feature."""
    return [
        (found[0], Span(*found.span()).shift(line.start))
        for line in passage.lines()
        if (cited := list(_THREE_DIGIT_ID.finditer(line.text)))
        and all((a or b).lstrip("0") == own_number for a, b in _FEATURE_NUMBER.findall(line.text))
        for found in cited
    ]
