"""Renames a task or a requirement in all of a feature's files."""

import re

from planls.dialects.base.symbols import RenameError
from planls.dialects.kit.ids import Occurrence
from planls.dialects.speckit.model.ids import TASK, number_of
from planls.dialects.speckit.model.patterns import REQUIREMENT_ID, TASK_ID
from planls.dialects.speckit.model.tasks_file import TasksFile
from planls.dialects.speckit.project.feature import Feature
from planls.text import Edit
from planls.wording import quoted


def rename(feature: Feature, old: Occurrence, new: str) -> list[Edit]:
    kind, ids, new = old.kind, feature.ids, new.strip()
    pattern, example = (TASK_ID, "T012") if kind == TASK else (REQUIREMENT_ID, "FR-012")
    if not re.fullmatch(pattern, new):
        raise RenameError(f"{quoted(new)} is not a {kind} id. Write one like {example}.")
    if new != old.id and ids.declaration(kind, new):
        raise RenameError(f"Another {kind} already has the id {new}.")
    places = ids.occurrences(kind, old.id)
    if end := next((place for place in places if place.ends_range), None):
        line = end.source.lines.position(end.span.start).line
        raise RenameError(
            f"{old.id} is one end of a range, on line {line} of {end.source.path.name}. "
            "List the range's ids one by one first."
        )
    if kind == TASK and (tasks := feature.tasks):
        _check_task(tasks, old.id, new)
    return [place.replaced(new) for place in places]


def _check_task(tasks: TasksFile, old: str, new: str) -> None:
    if any(task.id == old for task, _ in tasks.repeats):
        raise RenameError(f"Two tasks have the id {old}. Give one of them another id first.")
    for task in tasks.tasks:
        for first, last, span in task.facts.dependencies:
            numbers = range(number_of(first), number_of(last) + 1) if last else ()
            if (number_of(old) in numbers) != (number_of(new) in numbers):
                raise RenameError(
                    f"{task.id} depends on {span.of(task.text.visible)}, and the new id would "
                    "change which tasks that means. List them one by one first."
                )
