"""The overview of a folder with a task list, for `planls status` and the editor's views."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from planls.dialects.base.overview import Overview, Part, State
from planls.dialects.kit.task_editor import box_decides_state
from planls.dialects.kit.tasks import Checklist, Group, Task, TaskState, progress
from planls.text import Location
from planls.wording import all_of, clip

SECTION = "checklists"

_STATES = {
    TaskState.OPEN: State.READY,
    TaskState.RUNNING: State.RUNNING,
    TaskState.DONE: State.DONE,
    TaskState.SET_ASIDE: State.SUPERSEDED,
}
_NUMBERED_TITLE = re.compile(r"((?:[^\W\d]{1,12} ?)?\d[\w.]{0,8}?)(?:[.:：]|\s[-–—])?\s+(.*)")


class TaskStatus(NamedTuple):
    """How a task is shown. Most fields are those of `Part`."""

    state: State
    reason: str = ""
    depends_on: Sequence[str] = ()
    wave: int | None = None
    detail: str = ""
    optional: bool = False
    """Whether its group can be done without it."""


def plain_status(task: Task[Any]) -> TaskStatus:
    """The status that the task's box alone gives: every open task is ready."""
    aside = task.state is TaskState.SET_ASIDE
    return TaskStatus(_STATES[task.state], "set aside" if aside else "")


def needs(tasks: Sequence[Task[Any]]) -> str:
    """The reason of a task that waits for these."""
    return f"needs {all_of(task.name for task in tasks)}"


def checklist_overview(
    dialect: str,
    folder: Path,
    title: str,
    checklist: Checklist[Any] | None,
    *,
    finished: bool,
    status_of: Callable[[Task[Any]], TaskStatus] = plain_status,
    groups_in_order: bool = False,
) -> Overview:
    """Use `dataclasses.replace` on the result to add conflicts, notes or another state."""
    tasks = checklist.tasks if checklist else []
    statuses = {task: status_of(task) for task in tasks}
    leaves = [task for task in tasks if not task.children]
    running, ready = (
        [task.name for task in leaves if statuses[task].state is state]
        for state in (State.RUNNING, State.READY)
    )
    state: State | None = State.DONE if finished else None
    if tasks and not finished:
        begun = any(task.state in (TaskState.DONE, TaskState.RUNNING) for task in tasks)
        state = State.RUNNING if begun else State.READY
    current = f"{running[0]} running" if running else f"{ready[0]} ready" if ready else ""
    return Overview(
        SECTION,
        folder,
        clip(title or folder.name),
        state,
        progress(tasks) if tasks else "no tasks",
        _PartBuilder(checklist, statuses).parts(groups_in_order) if checklist else (),
        current="" if finished else current,
        data={
            "dialect": dialect,
            "tasks": len(tasks),
            "done": sum(task.done for task in tasks),
            "finished": finished,
            "ready": [] if finished else ready,
        },
    )


class _PartBuilder:
    def __init__(self, checklist: Checklist[Any], statuses: dict[Task[Any], TaskStatus]) -> None:
        self._checklist = checklist
        self._statuses = statuses
        self._ids = Counter[str]()

    def parts(self, groups_in_order: bool) -> list[Part]:
        groups = self._checklist.groups
        parts: list[Part] = []
        previous: list[str] = []
        for number, group in enumerate(groups, 1):
            tasks = [
                self._task(task, f"{number}.{index}")
                for index, task in enumerate(group.tasks, 1)
                if task.parent is None
            ]
            if group.heading is None or len(groups) == 1:
                parts += tasks
            else:
                parts.append(self._group(group, number, tasks, previous))
                previous = [parts[-1].id] if groups_in_order else []
        return parts

    def _group(self, group: Group[Any], number: int, tasks: list[Part], after: list[str]) -> Part:
        heading = group.heading
        title = heading.title if heading else ""
        numbered = _NUMBERED_TITLE.fullmatch(title + " ")
        statuses = [self._statuses[task] for task in group.tasks]
        states = {each.state for each in [s for s in statuses if not s.optional] or statuses}
        waiting = [task for task in tasks if task.state is State.WAITING]
        if State.RUNNING in states or {State.READY, State.DONE} <= states:
            state = State.RUNNING
        else:
            ranked = (State.READY, State.BLOCKED, State.WAITING, State.DONE)
            state = next((each for each in ranked if each in states), State.SUPERSEDED)
        return Part(
            self._unique(numbered[1] if numbered else f"#{number}"),
            clip(numbered[2] if numbered else title),
            Location(self._checklist.source, heading.title_span if heading else group.span),
            state,
            progress(group.tasks),
            depends_on=after,
            parts=tasks,
            reason=waiting[0].reason if waiting and state is State.WAITING else "",
        )

    def _task(self, task: Task[Any], position: str) -> Part:
        status = self._statuses[task]
        return Part(
            self._unique(task.name if task.id else f"#{position}"),
            clip(task.title),
            Location(self._checklist.source, task.name_span),
            status.state,
            status.detail,
            status.wave,
            status.depends_on,
            [self._task(child, f"{position}.{n}") for n, child in enumerate(task.children, 1)],
            reason=status.reason,
            can_change_status=box_decides_state(task),
        )

    def _unique(self, id: str) -> str:
        self._ids[id] += 1
        return id if self._ids[id] == 1 else f"{id} ({self._ids[id]})"
