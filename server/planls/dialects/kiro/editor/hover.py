"""Hovers for numbers, marks and stars."""

from planls.assist import Hover
from planls.dialects.base.protocol import Plan
from planls.dialects.kiro.model.task_line import MARKS, STAR_GROUPS, KiroTask
from planls.dialects.kiro.model.tasks_file import TasksFile
from planls.dialects.kiro.project.spec import CRITERION, TASK, Spec
from planls.dialects.kit.ids import Occurrence
from planls.dialects.kit.task_editor import first_few
from planls.text import Span
from planls.wording import clip

_MARK_DOCS = {
    " ": "Nobody has started this task.",
    "~": "Kiro has queued this task, and will start it when its turn comes.",
    "-": "An agent is working on this task.",
    "x": "This task is finished.",
}
_STAR_DOC = "This task and its sub-tasks may be skipped. The spec can be finished without them."


def hover_number(spec: Spec, number: Occurrence) -> Hover | None:
    if number.kind == TASK:
        tasks = spec.tasks
        return _task(tasks, tasks.by_id[number.id], number.span) if tasks else None
    file = spec.requirements
    requirement = file.requirement(number.id) if file else None
    if file is None or requirement is None:
        return None
    citations = spec.citations(requirement.id)
    if number.kind == CRITERION:
        citations = [(task, item) for task, item in citations if item.covers(number.id)]
        notes = [f"{number.id} {clip(file.criteria[number.id].text, 1_000)}"]
    else:
        notes = first_few([f"{each.id} {clip(each.text, 200)}" for each in requirement.criteria])
    if number.declares:
        citing = dict.fromkeys(task for task, _ in citations)
        lines = [f"[{task.mark}] {task.id} {clip(task.title)}" for task in citing]
        notes = first_few(lines) or ["No task cites it."]
    title = f"Criterion {number.id}" if number.declares and number.kind == CRITERION else ""
    return Hover(number.span, title or clip(requirement.name), notes=notes)


def _task(tasks: TasksFile, task: KiroTask, span: Span) -> Hover:
    facts = [MARKS.get(task.mark, task.state)]
    if task in tasks.optional:
        facts.append("optional")
    if task in tasks.wave_of and tasks.graph:
        facts.append(f"wave {tasks.graph.graph.number_of(tasks.wave_of[task])}")
    return Hover(span, f"Task {task.id}", facts, notes=[clip(task.title, 1_000)])


def hover_mark(plan: Plan[TasksFile], offset: int) -> Hover | None:
    task = plan.doc.task_at(offset)
    if task is None:
        return None
    for group in STAR_GROUPS:
        if task.text.line[group] and (star := task.group_span(group)).holds(offset):
            return Hover(star, "Optional", doc=_STAR_DOC)
    if task.mark in MARKS and task.box_span.holds(offset):
        return Hover(task.box_span, f"[{task.mark}]", [MARKS[task.mark]], _MARK_DOCS[task.mark])
    return None
