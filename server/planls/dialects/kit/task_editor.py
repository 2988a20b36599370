"""What every task file gets in the editor: ticking, an outline and progress lenses."""

from collections.abc import Iterator
from typing import Any

from planls.dialects.base.protocol import Plan
from planls.dialects.base.symbols import Item, ItemKind, Lens
from planls.dialects.kit.tasks import Checklist, Task, TaskState, progress
from planls.findings import ActionKind, Fix
from planls.text import Edit, Span
from planls.wording import clip

_MOST_HOVER_LINES = 12


def set_mark(task: Task[Any], mark: str) -> Edit:
    return Edit(task.group_span("mark"), mark)


def box_decides_state(task: Task[Any]) -> bool:
    """False for a task that is set aside in another way, such as by being struck out."""
    return task.state is not TaskState.SET_ASIDE or task.mark not in " xX"


def selected_tasks(checklist: Checklist[Any], selection: Span) -> list[Task[Any]]:
    """The task at the cursor, or all those that a selection reaches into."""
    first = checklist.task_at(selection.start)
    later = (task for task in checklist.tasks if selection.start < task.offset < selection.end)
    return [first, *later] if first else list(later)


def tick_actions(plan: Plan[Checklist[Any]], selection: Span) -> Iterator[Fix]:
    tasks = [task for task in selected_tasks(plan.doc, selection) if box_decides_state(task)]
    moves = (("Mark {} as done", TaskState.DONE, plan.doc.tick), ("Reopen {}", TaskState.OPEN, " "))
    for title, state, mark in moves:
        moved = [task for task in tasks if task.state is not state]
        if moved:
            names = f"{len(moved)} tasks" if moved[1:] else moved[0].name
            edits = [set_mark(task, mark) for task in moved]
            yield Fix(title.format(names), edits, kind=ActionKind.STATUS)


def task_outline(plan: Plan[Checklist[Any]]) -> Iterator[Item]:
    for heading, span, tasks in plan.doc.groups:
        items = [_item(task) for task in tasks if task.parent is None]
        if heading and heading.title:
            name = clip(heading.title)
            yield Item(name, ItemKind.SECTION, span, heading.title_span, progress(tasks), items)
        else:
            yield from items


def _item(task: Task[Any]) -> Item:
    children = [_item(child) for child in task.children]
    span = Span(task.offset, children[-1].span.end if children else task.span.end)
    name = clip(f"{task.id} {task.title}") or "(untitled task)"
    return Item(name, ItemKind.TASK, span, task.name_span, task.state, children)


def progress_lenses(plan: Plan[Checklist[Any]]) -> Iterator[Lens]:
    for heading, _, tasks in plan.doc.groups:
        if heading:
            yield Lens(heading.span, progress(tasks))


def first_few(lines: list[str]) -> list[str]:
    """As many lines as a hover has room for."""
    more = len(lines) - _MOST_HOVER_LINES
    return [*lines[:_MOST_HOVER_LINES], f"… and {more} more"] if more > 1 else lines
