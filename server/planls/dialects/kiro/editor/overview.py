"""A spec's progress, for `planls status` and the editor's views."""

import re
from dataclasses import replace

from planls.dialects.base.overview import Conflict, Overview, State
from planls.dialects.base.protocol import Plan
from planls.dialects.kiro.editor.outline import progress_of_children
from planls.dialects.kiro.model.conflicts import conflicts
from planls.dialects.kiro.model.document import SpecFile
from planls.dialects.kiro.model.task_line import KiroTask
from planls.dialects.kiro.model.tasks_file import TasksFile
from planls.dialects.kiro.project.spec import Spec, is_finished
from planls.dialects.kit.overview import TaskStatus, checklist_overview, needs, plain_status
from planls.dialects.kit.tasks import TaskState
from planls.wording import clip

_NAME_IN_TITLE = re.compile(r"Implementation Plan ?[-–—:：] ?(.+)")


def overview(plan: Plan[SpecFile]) -> Overview:
    spec = Spec.of(plan.files, plan.path)
    tasks = spec.tasks
    named = _NAME_IN_TITLE.fullmatch(tasks.title) if tasks else None
    statuses = _statuses(tasks) if tasks else {}
    found = checklist_overview(
        "kiro",
        spec.folder,
        named[1] if named else "",
        tasks,
        finished=is_finished(plan.files, plan.path),
        status_of=statuses.__getitem__,
    )
    if tasks is None:
        return found
    shared = [
        Conflict([task.id for task in writers], [path], "wave-file-conflict")
        for path, writers in conflicts(tasks)
    ]
    skippable = sum(task.unfinished for task in tasks.optional)
    progress = f"{found.progress}, {skippable} optional left" if skippable else found.progress
    data = {**found.data, "optional": len(tasks.optional)}
    return replace(found, conflicts=shared, progress=progress, data=data)


def _statuses(tasks: TasksFile) -> dict[KiroTask, TaskStatus]:
    graph = tasks.graph.graph if tasks.graph and tasks.graph.graph.sound else None
    waves = tasks.wave_of if graph else {}
    waiting, named = _waiting(tasks, waves), _named_dependencies(tasks)
    found: dict[KiroTask, TaskStatus] = {}
    for task in reversed(tasks.tasks):  # A parent's status is made from those of its sub-tasks.
        optional, needed = task in tasks.optional, named.get(task, [])
        if required := tasks.required(task.children):
            status = _of_parent(task, [found[child] for child in required])
        elif task.unfinished and task.facts.blocked is not None:
            status = TaskStatus(State.BLOCKED, clip(task.facts.blocked))
        elif task.state is not TaskState.OPEN:
            status = plain_status(task)
        elif optional or task.children:
            status = TaskStatus(State.WAITING, "optional" if optional else "only optional work")
        elif task in waiting:
            pending = [each for each in needed if each.unfinished]
            status = TaskStatus(State.WAITING, needs(pending) if pending else waiting[task])
        else:
            status = TaskStatus(State.READY, "queued" if task.mark == "~" else "")
        label = "optional" if optional and status.reason != "optional" else ""
        found[task] = status._replace(
            depends_on=[each.id for each in needed],
            wave=graph.number_of(waves[task]) if graph and task in waves else None,
            detail=progress_of_children(tasks, task) if task.children else label,
            optional=optional,
        )
    return found


def _waiting(tasks: TasksFile, waves: dict[KiroTask, int]) -> dict[KiroTask, str]:
    """Why each task must wait. The waves run first, then the other tasks from top to bottom."""
    steps: dict[tuple[bool, int], list[KiroTask]] = {}
    for task in tasks.required_leaves:
        if task.unfinished:
            steps.setdefault((task not in waves, waves.get(task, task.offset)), []).append(task)
    found: dict[KiroTask, str] = {}
    reason = ""
    for key in sorted(steps):
        found |= dict.fromkeys(steps[key], reason) if reason else {}
        reason = needs(steps[key])
    return found


def _of_parent(task: KiroTask, children: list[TaskStatus]) -> TaskStatus:
    states = {child.state for child in children}
    if states <= {State.DONE}:
        return TaskStatus(State.DONE)
    if (
        task.state is TaskState.RUNNING
        or State.RUNNING in states
        or {State.DONE, State.READY} <= states
    ):
        return TaskStatus(State.RUNNING)
    ranked = (State.READY, State.BLOCKED, State.WAITING)
    return next(child for state in ranked for child in children if child.state is state)


def _named_dependencies(tasks: TasksFile) -> dict[KiroTask, list[KiroTask]]:
    """From `_Depends:_` lines. A range is shown as its two ends."""
    found: dict[KiroTask, list[KiroTask]] = {}
    for (items, _), offset in tasks.dependencies:
        if items and (task := tasks.owner(offset + items[0].span.start)):
            ids = dict.fromkeys(end.id for item in items for end in item.ends)
            found.setdefault(task, []).extend(tasks.by_id[id] for id in ids if id in tasks.by_id)
    return found
