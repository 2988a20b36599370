"""The status changes that are offered on a task."""

from collections.abc import Callable, Iterator

from planls.dialects.base.protocol import Plan
from planls.dialects.kiro.edits import marks
from planls.dialects.kiro.model.task_line import KiroTask, has_star
from planls.dialects.kiro.model.tasks_file import TasksFile
from planls.dialects.kit.task_editor import selected_tasks
from planls.dialects.kit.tasks import TaskState
from planls.findings import ActionKind, Fix
from planls.text import Edit, Span


def actions(plan: Plan[TasksFile], selection: Span) -> Iterator[Fix]:
    tasks = plan.doc
    selected = selected_tasks(tasks, selection)

    def offer(
        title: str, chosen: list[KiroTask], change: Callable[[list[KiroTask]], list[Edit]]
    ) -> Iterator[Fix]:
        if chosen:
            names = f"{len(chosen)} tasks" if chosen[1:] else chosen[0].id
            yield Fix(title.format(names), change(chosen), kind=ActionKind.STATUS)

    waiting = [task for task in selected if task.state is TaskState.OPEN]
    yield from offer("Start {}", waiting, lambda chosen: marks.reopen(tasks, chosen, "-"))

    unfinished = [task for task in selected if task.unfinished]
    with_more = len(unfinished) == 1 and marks.open_required_below(tasks, unfinished[0])
    title = "Mark {} and its sub-tasks as done" if with_more else "Mark {} as done"
    yield from offer(title, unfinished, lambda chosen: marks.finish(tasks, chosen))

    begun = [task for task in selected if task.state is not TaskState.OPEN or task.mark == "~"]
    below = _done_below(begun[0]) if len(begun) == 1 else []
    title = "Reopen {} and its sub-tasks" if below else "Reopen {}"
    yield from offer(title, begun, lambda chosen: marks.reopen(tasks, [*chosen, *below]))

    required = tasks.required(selected)
    yield from offer(
        "Make {} optional", required, lambda chosen: [*map(marks.make_optional, chosen)]
    )
    yield from offer(
        "Make {} required",
        [task for task in selected if has_star(task)],
        lambda chosen: [*dict.fromkeys(e for t in chosen for e in marks.make_required(tasks, t))],
    )


def _done_below(task: KiroTask) -> list[KiroTask]:
    """A parent whose sub-tasks are all done cannot be open, so they are reopened with it."""
    if not all(child.done for child in task.children) or not task.done:
        return []
    return [*task.with_descendants()][1:]
