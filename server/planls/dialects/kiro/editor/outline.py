"""The outline of the requirements, and the lenses of both files."""

from collections.abc import Iterator

from planls.dialects.base.protocol import Plan
from planls.dialects.base.symbols import Item, ItemKind, Lens
from planls.dialects.kiro.model.requirements_file import RequirementsFile
from planls.dialects.kiro.model.task_line import KiroTask
from planls.dialects.kiro.model.tasks_file import TasksFile
from planls.dialects.kiro.project.spec import Spec
from planls.dialects.kit.outline import heading_outline
from planls.dialects.kit.tasks import progress
from planls.text import Location
from planls.wording import clip, counted


def requirements_outline(plan: Plan[RequirementsFile]) -> list[Item]:
    criteria = [
        Item(clip(f"{each.id} {each.text}"), ItemKind.NOTE, each.span, each.number_span)
        for requirement in plan.doc.requirements
        for each in requirement.criteria
        if plan.text[each.span.start] != "#"
    ]
    return heading_outline(plan.doc.headings, len(plan.text), criteria)


def requirement_lenses(plan: Plan[RequirementsFile]) -> Iterator[Lens]:
    """There are none unless the tasks cite some requirement."""
    spec, requirements = Spec.of(plan.files, plan.path), plan.doc.requirements
    tasks = spec.tasks
    if tasks is None or not any(spec.citations(each.id) for each in requirements):
        return
    for each in requirements:
        if each.heading is None:
            continue
        citations = spec.citations(each.id)
        citing = dict.fromkeys(task for task, _ in citations)
        title = f"cited by {counted(len(citing), 'task')}"
        if citing and each.id not in plan.doc.irregular:
            named = {item.ends[0].id for _, item in citations}
            wider = {
                tuple(end.id for end in item.ends): item
                for _, item in citations
                if item.ends[1:] or item.ends[0].id not in each.by_id
            }.values()
            cited = sum(id in named or any(i.covers(id) for i in wider) for id in each.by_id)
            title += f", {cited}/{len(each.by_id)} criteria"
        places = [Location(tasks.source, task.name_span) for task in citing]
        yield Lens(each.heading.span, title, places=places)


def parent_lenses(plan: Plan[TasksFile]) -> Iterator[Lens]:
    for task in plan.doc.tasks:
        if task.children:
            yield Lens(task.line_span, progress_of_children(plan.doc, task))


def progress_of_children(tasks: TasksFile, parent: KiroTask) -> str:
    """Such as "1/2 done, 1 optional". Optional sub-tasks are not in the first count."""
    required = tasks.required(parent.children)
    optional = len(parent.children) - len(required)
    if not required:
        return f"{progress(parent.children)}, all optional"
    return f"{progress(required)}, {optional} optional" if optional else progress(required)
