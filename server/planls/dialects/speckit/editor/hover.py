"""Hovers for ids and for the `[P]` mark."""

from planls.assist import Hover
from planls.dialects.base.protocol import Plan
from planls.dialects.kit.ids import Occurrence
from planls.dialects.kit.task_editor import first_few
from planls.dialects.kit.tasks import progress
from planls.dialects.speckit.model.ids import STORY, TASK
from planls.dialects.speckit.model.task_facts import SpecKitTask
from planls.dialects.speckit.model.tasks_file import TasksFile
from planls.dialects.speckit.project.feature import Feature
from planls.text import Span
from planls.wording import all_of, clip


def hover_id(feature: Feature, id: Occurrence) -> Hover | None:
    spec, tasks = feature.spec, feature.tasks
    if id.kind == TASK:
        return _task(tasks, tasks.by_id[id.id], id.span) if tasks else None
    if spec is None:
        return None
    if id.kind == STORY:
        story, labelled = spec.stories[id.id], feature.tasks_of_story(id.id)
        facts = [story.priority, progress(labelled) if labelled else "no tasks"]
        return Hover(id.span, id.id, [fact for fact in facts if fact], notes=[story.title])
    citing = [f"{t.id} ({t.state}): {clip(t.title)}" for t in feature.tasks_citing(id.id)]
    text = clip(spec.requirement_by_id[id.id].text, 1_000)
    return Hover(id.span, id.id, notes=[text, *(first_few(citing) or ["No task cites it."])])


def _task(tasks: TasksFile, task: SpecKitTask, span: Span) -> Hover:
    dependencies = tasks.dependencies
    phase = next(group.heading for group in tasks.groups if task in group.tasks)
    notes = [clip(task.title, 1_000)]
    if needed := dependencies.needed_by(task):
        notes.append(f"Depends on {all_of(f'{each.id} ({each.state})' for each in needed)}.")
    if waiting := [each.id for each in dependencies.edges if task in dependencies.needed_by(each)]:
        notes.append(f"Needed by {all_of(waiting)}.")
    return Hover(span, task.id, [task.state, *([clip(phase.title)] if phase else [])], notes=notes)


def hover_parallel_mark(plan: Plan[TasksFile], offset: int) -> Hover | None:
    task = plan.doc.task_at(offset)
    if task is None or task.facts.parallel is None:
        return None
    span = task.facts.parallel.shift(task.offset)
    if not span.holds(offset):
        return None
    run = next(step for step in plan.doc.steps if task in step)
    others = [
        f"{each.id} writes {each.facts.writes}" if each.facts.writes else each.id
        for each in run
        if each is not task
    ]
    doc = "This task may run at the same time as the `[P]` tasks next to it"
    return Hover(
        span,
        "[P]",
        [f"writes {task.facts.writes}"] if task.facts.writes else [],
        f"{doc}:" if others else f"{doc}, but there are none.",
        first_few(others),
    )
