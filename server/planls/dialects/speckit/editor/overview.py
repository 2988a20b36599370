"""A feature's progress, for `planls status` and the editor's views."""

import re
from dataclasses import replace

from planls.dialects.base.overview import Conflict, Overview, State
from planls.dialects.base.protocol import Plan
from planls.dialects.kit.overview import TaskStatus, checklist_overview, needs, plain_status
from planls.dialects.kit.tasks import progress
from planls.dialects.speckit.layout import PLAN
from planls.dialects.speckit.model.conflicts import conflicts
from planls.dialects.speckit.model.document import FeatureFile
from planls.dialects.speckit.model.ids import number_of
from planls.dialects.speckit.model.task_facts import SpecKitTask
from planls.dialects.speckit.model.tasks_file import TasksFile
from planls.dialects.speckit.project.feature import Feature
from planls.wording import clip

_TITLE_LABEL = re.compile(r"^(?:Feature Specification|Tasks|Implementation Plan)[:：]\s*")


def overview(plan: Plan[FeatureFile]) -> Overview:
    feature = Feature.of(plan.files, plan.path)
    tasks, spec = feature.tasks, feature.spec
    title = _TITLE_LABEL.sub("", (spec.title if spec else "") or plan.doc.title)
    statuses = _statuses(tasks) if tasks else {}
    found = checklist_overview(
        "speckit",
        feature.folder,
        title,
        tasks,
        finished=tasks is not None and tasks.finished,
        status_of=statuses.__getitem__,
        groups_in_order=True,
    )
    if tasks is None:
        return replace(
            found, progress=f"{'planned' if feature.has(PLAN) else 'specified'}, no tasks"
        )
    stories = sorted(tasks.by_story.items(), key=lambda story: number_of(story[0]))
    titles = {id: f" {clip(story.title)}" for id, story in spec.stories.items()} if spec else {}
    return replace(
        found,
        conflicts=[
            Conflict([task.id for task in writers], [path], "wave-file-conflict")
            for path, writers in conflicts(tasks, with_done=plan.all)
        ],
        notes=[f"{id}{titles.get(id, '')}: {progress(labelled)}" for id, labelled in stories],
        data={
            **found.data,
            "phases": [
                {"title": heading.title if heading else "", **_counts(grouped)}
                for heading, _, grouped in tasks.groups
            ],
            "stories": [{"id": id, **_counts(labelled)} for id, labelled in stories],
        },
    )


def _counts(tasks: list[SpecKitTask]) -> dict[str, int]:
    return {"tasks": len(tasks), "done": sum(task.done for task in tasks)}


def _statuses(tasks: TasksFile) -> dict[SpecKitTask, TaskStatus]:
    """The first step with an open task is ready. Each later one waits for the step before it."""
    dependencies, found = tasks.dependencies, dict[SpecKitTask, TaskStatus]()
    in_cycles = {task for _, group in dependencies.cycles for task in group}
    previous: list[SpecKitTask] = []
    for step in tasks.steps:
        after_previous = needs(previous) if previous else ""
        for task in step:
            needed = dependencies.needed_by(task)
            earlier = [each for each in needed if each.unfinished and each.offset < task.offset]
            status = plain_status(task)
            if task.unfinished and task in in_cycles:
                status = TaskStatus(State.BLOCKED, "in a dependency cycle")
            elif task.unfinished and (earlier or previous):
                status = TaskStatus(State.WAITING, needs(earlier) if earlier else after_previous)
            found[task] = status._replace(
                depends_on=[each.id for each in needed], detail="parallel" if step[1:] else ""
            )
        previous = [task for task in step if task.unfinished] or previous
    return found
