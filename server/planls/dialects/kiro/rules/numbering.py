"""The rule that numbers are unique, in the task list and in the requirements."""

from collections.abc import Iterator
from functools import partial

from planls.dialects.base.protocol import Plan
from planls.dialects.base.rules import rule
from planls.dialects.kiro.edits.rename import renumber_task
from planls.dialects.kiro.model.document import SpecFile
from planls.dialects.kiro.model.numbers import FreeNumbers, is_below, parent_of
from planls.dialects.kiro.model.requirements_file import Requirement, RequirementsFile
from planls.dialects.kiro.model.task_line import KiroTask
from planls.dialects.kiro.model.tasks_file import TasksFile
from planls.dialects.kiro.project.spec import Spec
from planls.dialects.kit.tasks import TaskState
from planls.findings import Fix, Problem, Related, Severity
from planls.text import Edit, whole_lines

_PROGRESS = [TaskState.OPEN, TaskState.RUNNING, TaskState.DONE]


@rule("numbering", Severity.WARNING)
def numbering(plan: Plan[SpecFile]) -> Iterator[Problem]:
    """Each task, requirement and criterion needs a number of its own.

    The graph and the references name things by number, so a repeated one could mean either. A
    sub-task's number must begin with its parent's. Gaps are fine.

    Wrong:

    ```markdown
    - [ ] 1. Sum the lines
    - [ ] 1. Show the total
    ```

    Right:

    ```markdown
    - [ ] 1. Sum the lines
    - [ ] 2. Show the total
    ```
    """
    if isinstance(plan.doc, TasksFile):
        return _task_numbers(Spec.of(plan.files, plan.path), plan.doc)
    return _requirement_numbers(plan.doc)


def _task_numbers(spec: Spec, tasks: TasksFile) -> Iterator[Problem]:
    free = None
    reported: set[KiroTask] = set()
    for task in tasks.tasks:
        first, parent = tasks.by_id[task.id], task.parent
        misplaced = parent is not None and not is_below(task.id, parent.id)
        if first is task and not misplaced:
            continue
        reported.add(task)
        if parent in reported and not misplaced:
            continue  # A new number for its parent will change this one too.
        if first is task and parent:
            message = f"Task {task.id} is under task {parent.id}, but its number says otherwise."
            related = Related(parent.name_span, "Its parent")
        else:
            line = tasks.source.lines.position(first.offset).line
            message = f"The task on line {line} already has the number {task.id}."
            related = Related(first.name_span, "The other task")
        if first is not task and (twin := _twin_line(tasks, first, task)):
            message += " Delete the copy."
            fix = Fix("Delete the copy", [Edit(whole_lines(tasks.source.text, twin.line_span), "")])
        else:
            free = free or FreeNumbers(tasks.by_id)
            new = free.next_under(parent.id if parent else parent_of(task.id))
            message += f" Give this one the next free number, {new}."
            fix = Fix(f"Change to {new}", partial(renumber_task, spec, task, new))
        yield Problem(task.name_span, message, [fix], [related])


def _twin_line(tasks: TasksFile, first: KiroTask, second: KiroTask) -> KiroTask | None:
    """Of two lines that differ only in their marks, the one that can be deleted without loss."""
    if first.title != second.title:
        return None
    twin = min(second, first, key=lambda task: _PROGRESS.index(task.state))
    adjacent = tasks.source.text[first.line_span.end : second.offset].isspace()
    return twin if adjacent or (twin.span == twin.line_span and not twin.children) else None


def _requirement_numbers(file: RequirementsFile) -> Iterator[Problem]:
    free = None
    firsts: dict[tuple[str, str], Requirement] = {}
    for each in file.requirements:
        first = firsts.setdefault((each.word, each.id), each) if each.number_span else each
        repeats = [criterion for criterion in each.criteria if criterion.repeats_previous]
        if first is each and not repeats:
            continue
        free = free or FreeNumbers([*file.by_id, *file.criteria])
        # Numbered headings without the word "Requirement" may be plain sections.
        is_requirement = each.word or (each.criteria and first.criteria)
        if first is not each and is_requirement and each.number_span and first.number_span:
            new, line = free.next_under(), file.source.lines.position(first.number_span.start).line
            yield Problem(
                each.number_span,
                f"The requirement on line {line} already has the number {each.id}, so a task that "
                f"cites it could mean either. Give this one the next free number, {new}.",
                [Fix(f"Change to {new}", [Edit(each.number_span, new)])],
                [Related(first.number_span, "The other requirement")],
            )
        for id, _, span, _, _ in repeats:
            new = free.next_under(each.id)
            written = new if "." in span.of(file.source.text) else new.rpartition(".")[2]
            yield Problem(
                span,
                f"The criterion above is also {id}, so a task that cites it could mean either. "
                f"Give this one the next free number, {written}.",
                [Fix(f"Change to {written}", [Edit(span, written)])],
                [Related(each.by_id[id].number_span, "The other criterion")],
            )
