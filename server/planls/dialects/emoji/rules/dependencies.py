"""Rules about what tasks and plans wait for."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from planls.dialects.base.detection import PathMatch
from planls.dialects.base.protocol import Plan
from planls.dialects.base.rules import rule
from planls.dialects.emoji.detect import match_path
from planls.dialects.emoji.edits.basic import replacement
from planls.dialects.emoji.edits.dependencies import removal
from planls.dialects.emoji.edits.numbering import unknown_dependencies
from planls.dialects.emoji.model.cycles import nodes_on_cycles, task_cycles
from planls.dialects.emoji.model.document import EmojiDocument, parse
from planls.dialects.emoji.model.flavours import SPACED, NodeKind
from planls.dialects.emoji.model.marks import Status
from planls.dialects.emoji.model.structure import Dependency, Node, Structure
from planls.dialects.emoji.project.plan_dependencies import (
    links,
    plan_cycle,
    summary,
)
from planls.dialects.kit.ordering import spell_cycle
from planls.findings import Problem, Related, Severity
from planls.text import Edit, Span, insert
from planls.wording import all_of, clip, quoted
from planls.workspace import Kind

_MOST_RELATED = 12


@rule("unknown-dependency", Severity.ERROR)
def unknown_dependency(plan: Plan[EmojiDocument]) -> Iterator[Problem]:
    """A dependency must name a task, a phase or a plan that exists.

    A task that waits for something that does not exist can never start. Paths in `Depends On` are
    relative to the plan's folder.

    Wrong:

    ```markdown
    - ☐ Task 1.1 Split titles into words
    - ☐ Task 1.2 Store the words (depends on: Task 1.4)
    ```

    Right:

    ```markdown
    - ☐ Task 1.1 Split titles into words
    - ☐ Task 1.2 Store the words (depends on: Task 1.1)
    ```
    """
    doc = plan.doc
    for written, path, _ in links(doc, plan.path):
        kind, fixes = plan.files.kind(path), []
        if kind is Kind.FILE:
            continue
        message = f"There is no plan at {quoted(written.text)}, so this one can never start. "
        if kind and plan.files.kind(path / "PLAN.md"):
            right = f"{written.text.rstrip('/')}/PLAN.md"
            message += f"That is a folder: write {quoted(right)}."
            names = plan.files.entries(path)
            is_only = sum(match_path(path / name) >= PathMatch.POSSIBLE for name in names) == 1
            edit = Edit(written.span, right)
            fixes = [replacement(doc, f"Change to {clip(right)}", edit, safe=is_only)]
        else:
            message += "Give a path relative to this plan's folder, or `NONE`."
        yield Problem(written.span, message, fixes, needs_siblings=not fixes)
    for dependency in doc.structure.derive(unknown_dependencies):
        yield _unknown_task(doc, dependency)


def _unknown_task(doc: EmojiDocument, dependency: Dependency) -> Problem:
    span, name = doc.reference(dependency).span, dependency.names[-1]
    start = f"{clip(dependency.owner.name)} waits for {clip(' - '.join(dependency.names))}"
    if (task := doc.structure.named.get(name)) and task.phase:
        right = f"{task.phase.name} - {name}"
        message = f"{start}, but {name} is in {task.phase.name}. Write `{right}`."
        return Problem(span, message, [replacement(doc, f"Change to {right}", Edit(span, right))])
    message = f"{start}, which does not exist, so it can never start. Correct or remove it."
    return Problem(span, message, removal(doc, dependency))


@rule("dependency-cycle", Severity.ERROR)
def dependency_cycle(plan: Plan[EmojiDocument]) -> Iterator[Problem]:
    """The dependencies of tasks, and those of plans, must not form a cycle.

    Nothing on a cycle can start. A cycle of plans is reported in each of them.

    Wrong:

    ```markdown
    - ☐ Task 1.1 Split titles into words (depends on: Task 1.2)
    - ☐ Task 1.2 Store the words (depends on: Task 1.1)
    ```

    Right:

    ```markdown
    - ☐ Task 1.1 Split titles into words
    - ☐ Task 1.2 Store the words (depends on: Task 1.1)
    ```
    """
    doc = plan.doc
    if found := plan_cycle(plan.files, plan.path, links(doc, plan.path)):
        related = list(_closing(plan, Path(found.paths[-2]))) if found.paths[2:] else []
        yield Problem(found.first.written.span, _cycle_message(found.route), related=related)
    for cycle, _ in doc.structure.derive(task_cycles):
        yield _task_cycle(doc, cycle)


def _closing(plan: Plan[EmojiDocument], last: Path) -> Iterator[Related]:
    """Where the last plan on a cycle names this one."""
    other = plan.files.parse(parse, last)
    for link in links(other, last) if other else ():
        if link.path == plan.path:
            yield Related(link.written.span, "This closes the cycle", plan.files.source(last))
            return


def _task_cycle(doc: EmojiDocument, cycle: list[Node]) -> Problem:
    steps = (
        next((d for d in doc.structure.dependencies.get(node, ()) if d.target is target), None)
        for node, target in pairwise(cycle)
    )
    written = [step for step in steps if step]
    # A dependency on a later task is the likeliest mistake.
    first = next((d for d in written if d.target and d.target.place >= d.owner.place), written[0])
    return Problem(
        doc.reference(first).span,
        _cycle_message(spell_cycle(clip(node.name) for node in cycle)),
        removal(doc, first),
        [
            Related(doc.reference(step).span, f"{step.owner.name} waits for {step.names[-1]}")
            for step in written[:_MOST_RELATED]
            if step is not first
        ],
    )


def _cycle_message(route: str) -> str:
    return f"Nothing on the cycle {route} can ever start. Remove one of its dependencies."


@rule("premature-start", Severity.WARNING)
def premature_start(plan: Plan[EmojiDocument]) -> Iterator[Problem]:
    """A task or plan should not be under way while a dependency is not done.

    It may build on work that is not there yet. For a task that is already done, this is only an
    info.

    Wrong:

    ```markdown
    - ☐ Task 1.1 Split titles into words
    - ⚙️ Task 1.2 Store the words (depends on: Task 1.1)
    ```

    Right:

    ```markdown
    - ☑ Task 1.1 Split titles into words
    - ⚙️ Task 1.2 Store the words (depends on: Task 1.1)
    ```
    """
    doc, structure = plan.doc, plan.doc.structure
    for unmet in structure.derive(_premature):
        task, names = unmet[0].owner, [dependency.names[-1] for dependency in unmet]
        related = [
            Related(doc.label(target).span, f"{target.name} is {target.status}")
            for _, _, target in unmet[:_MOST_RELATED]
            if target
        ]
        yield _too_early(doc.reference(unmet[0]).span, task.name, task.status, names, related)
    begun = structure.tally[Status.DOING] or structure.tally[Status.DONE]
    found = links(doc, plan.path) if begun else []
    for written, path, _ in () if plan_cycle(plan.files, plan.path, found) else found:
        other = summary(plan.files, path)
        if other and other.status is not Status.DONE:
            name = f"{quoted(written.text)} ({other.progress})"
            yield _too_early(written.span, "This plan", structure.status, [name], [])


def _too_early(
    span: Span, subject: str, status: Status, names: list[str], related: list[Related]
) -> Problem:
    state = "done" if status is Status.DONE else "under way"
    message = f"{subject} is {state} ahead of {all_of(names)}, which it depends on. "
    message += "Finish that first, or drop the dependency."
    return Problem(span, message, (), related, Severity.INFO if status is Status.DONE else None)


def _premature(structure: Structure) -> Iterator[list[Dependency]]:
    on_cycles = nodes_on_cycles(structure)
    # If many finished tasks depend on one open task, report only the first.
    passed: set[Node | None] = set()
    for task, dependencies in structure.dependencies.items():
        begun = task.kind is NodeKind.TASK and task.status in (Status.DOING, Status.DONE)
        if not begun or task in on_cycles:
            continue
        known = ((d, d.target) for d in dependencies if d.target and d.target.certain)
        unmet = [each for each, target in known if target.status is not Status.DONE]
        if task.status is Status.DONE:
            unmet = [each for each in unmet if each.target not in passed]
            passed.update(each.target for each in unmet)
        if unmet:
            yield unmet


@rule("bare-dependency", Severity.WARNING)
def bare_dependency(plan: Plan[EmojiDocument]) -> Iterator[Problem]:
    """In the spaced flavour, a dependency on another phase's task must name that phase.

    That flavour's script looks for a bare `Task 1.1` in the same phase only. It does not wait for
    the task, and its `check --fix` deletes the reference. Other flavours may leave the phase out.

    Wrong:

    ```markdown
    # ☐ Plan ➖ Search

    ## ☐ Phase 1 ➖ Index

    - ☐ Task 1.1 ➖ Store the words

    ## ☐ Phase 2 ➖ Query

    - ☐ Task 2.1 ➖ Look a word up ⚓ Task 1.1
    ```

    Right:

    ```markdown
    # ☐ Plan ➖ Search

    ## ☐ Phase 1 ➖ Index

    - ☐ Task 1.1 ➖ Store the words

    ## ☐ Phase 2 ➖ Query

    - ☐ Task 2.1 ➖ Look a word up ⚓ Phase 1 - Task 1.1
    ```
    """
    doc = plan.doc
    for dependency, phase in doc.structure.derive(_bare) if doc.flavour is SPACED else ():
        span, right = doc.reference(dependency).span, f"{phase.name} - {dependency.names[-1]}"
        message = f"{dependency.names[-1]} is in another phase, so this flavour's script treats it "
        message += f"as missing and its `--fix` deletes it. Write `{right}`."
        edit = insert(span.start, f"{phase.name} - ")
        # A task that is repeated, or is under the wrong phase, may belong to another one.
        target = dependency.target
        safe = bool(
            target and not target.is_misplaced and target.name not in doc.structure.duplicates
        )
        yield Problem(span, message, [replacement(doc, f"Change to {right}", edit, safe=safe)])


def _bare(structure: Structure) -> Iterator[tuple[Dependency, Node]]:
    for dependency in structure.all_dependencies():
        owner, _, target = dependency
        phase = target.phase if target and owner.phase else None
        if phase and phase is not owner.phase and not dependency.names[1:]:
            yield dependency, phase
