"""Changes to tasks' marks and stars. They keep each parent's mark in step with its sub-tasks."""

from collections.abc import Iterable

from planls.dialects.kiro.model.task_line import STAR_GROUPS, KiroTask
from planls.dialects.kiro.model.tasks_file import TasksFile
from planls.dialects.kit.task_editor import set_mark
from planls.text import Edit, insert


def open_required_below(tasks: TasksFile, task: KiroTask) -> list[KiroTask]:
    return [each for each in tasks.required([*task.with_descendants()][1:]) if not each.done]


def finish(tasks: TasksFile, chosen: Iterable[KiroTask]) -> list[Edit]:
    """Also ticks their required sub-tasks, and each parent whose last required one this is."""
    ticked = {each for task in chosen for each in (task, *open_required_below(tasks, task))}
    for parent in reversed(tasks.tasks):
        for children in (tasks.required(parent.children), parent.children):
            if not ticked.isdisjoint(children) and all(t.done or t in ticked for t in children):
                ticked.add(parent)
    return [set_mark(task, "x") for task in tasks.tasks if task in ticked and not task.done]


def reopen(tasks: TasksFile, chosen: Iterable[KiroTask], mark: str = " ") -> list[Edit]:
    """Gives the tasks a mark other than done, and unticks the parents that require them."""
    marks = dict.fromkeys(chosen, mark)
    for task in tasks.required(list(marks)):
        for parent in _done_parents(task):
            marks.setdefault(parent, " ")
    return [set_mark(task, new) for task, new in marks.items() if task.mark != new]


def make_optional(task: KiroTask) -> Edit:
    return insert(task.box_span.end, "*")


def remove_stars(task: KiroTask) -> list[Edit]:
    return [Edit(task.group_span(group), "") for group in STAR_GROUPS if task.text.line[group]]


def make_required(tasks: TasksFile, task: KiroTask) -> list[Edit]:
    now_required = not task.done and task.parent not in tasks.optional
    parents = _done_parents(task) if now_required else []
    return [*remove_stars(task), *(set_mark(parent, " ") for parent in parents)]


def _done_parents(task: KiroTask) -> list[KiroTask]:
    return [parent for parent in task.ancestors() if parent.done]
