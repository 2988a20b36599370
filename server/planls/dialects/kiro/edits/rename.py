"""Gives a task or a criterion another number, everywhere in its spec."""

import re
from collections.abc import Iterator

from planls.dialects.base.symbols import RenameError
from planls.dialects.kiro.layout import DESIGN
from planls.dialects.kiro.model.number_lists import ListItem, references
from planls.dialects.kiro.model.numbers import TASK_NUMBER, is_below, parent_of
from planls.dialects.kiro.model.requirements_file import RequirementsFile
from planls.dialects.kiro.model.task_line import KiroTask
from planls.dialects.kiro.model.tasks_file import TasksFile
from planls.dialects.kiro.project.spec import CRITERION, TASK, Spec, cited_ids
from planls.dialects.kit.ids import Occurrence
from planls.dialects.kit.passages import ProseFile
from planls.dialects.kit.siblings import read_sibling
from planls.text import Edit, Source
from planls.wording import quoted


def rename(spec: Spec, old: Occurrence, new: str) -> list[Edit]:
    new, tasks, requirements = new.strip().removesuffix("."), spec.tasks, spec.requirements
    if old.kind == TASK and tasks:
        _check_task(tasks, tasks.by_id[old.id], new)
        return renumber_task(spec, tasks.by_id[old.id], new)
    return _rename_criterion(spec, requirements, old.id, new) if requirements else []


def renumber_task(spec: Spec, task: KiroTask, new: str) -> list[Edit]:
    """With its sub-tasks. If an earlier task has the same number, the references stay with it."""
    edits = []
    for each, number in _new_numbers(task, new).items():
        edits.append(Edit(each.name_span, number, spec.tasks_path))
        first = spec.ids.declaration(TASK, each.id)
        if first and first.span == each.name_span:
            edits += (place.replaced(number) for place in spec.ids.citations(TASK, each.id))
    if "." not in new and not task.text.line["dot"]:
        edits[0] = edits[0]._replace(text=f"{new}.")
    return edits


def _new_numbers(task: KiroTask, new: str) -> dict[KiroTask, str]:
    moved = (each for each in task.with_descendants() if each is task or is_below(each.id, task.id))
    return {each: new + each.id.removeprefix(task.id) for each in moved}


def _check_task(tasks: TasksFile, task: KiroTask, new: str) -> None:
    if not re.fullmatch(TASK_NUMBER, new):
        raise RenameError(f"{quoted(new)} is not a task number. Write one like 2 or 2.1.")
    if task.parent and not is_below(new, task.parent.id):
        parent = task.parent.id
        raise RenameError(f"This is a sub-task of {parent}, so its number must begin `{parent}.`.")
    numbers = _new_numbers(task, new)
    others = {each.id for each in tasks.tasks if each not in numbers}
    for each, number in numbers.items():
        if each.id in others:
            raise RenameError(f"Two tasks have the number {each.id}. Change the later one first.")
        if number in others:
            raise RenameError(f"Another task already has the number {number}.")
    for (items, _), offset in tasks.dependencies:
        for item in items:
            for each, number in numbers.items() if item.ends[1:] else ():
                _check_range(tasks.source, item, offset, each.id, number)


def _rename_criterion(spec: Spec, file: RequirementsFile, old: str, new: str) -> list[Edit]:
    requirement = parent_of(old)
    number = new.removeprefix(f"{requirement}.")
    if not re.fullmatch(r"[0-9]{1,6}", number):
        raise RenameError(
            f"{quoted(new)} is not a number in requirement {requirement}. "
            f"Write one like 7 or {requirement}.7."
        )
    new = f"{requirement}.{number}"
    if new != old and new in file.criteria:
        raise RenameError(f"Another criterion already has the number {new}.")
    if requirement in file.irregular:
        raise RenameError(f"Requirement {requirement} uses a number twice. Correct that first.")
    declared = file.criteria[old].number_span
    edits = [
        Edit(declared, new if "." in declared.of(file.source.text) else number, file.source.path)
    ]
    for source, item, offset in _references(spec):
        if item.ends[1:]:
            _check_range(source, item, offset, old, new)
        cited = cited_ids(file, source, item, offset)
        edits += (place.replaced(new) for place in cited if place[:2] == (CRITERION, old))
    return edits


def _references(spec: Spec) -> Iterator[tuple[Source, ListItem, int]]:
    """planls does not check `design.md`, but that file cites criteria too."""
    design = read_sibling(spec.files, ProseFile, spec.folder / DESIGN, ProseFile)
    files: list[TasksFile | ProseFile | None] = [spec.tasks, design]
    for file in filter(None, files):
        for block in file.blocks:
            for items, _ in block.derive(references):
                yield from ((file.source, item, block.offset) for item in items)


def _check_range(source: Source, item: ListItem, offset: int, old: str, new: str) -> None:
    if any(end.id == old for end in item.ends) or item.covers(old) != item.covers(new):
        span = item.span.shift(offset)
        raise RenameError(
            f"That would change the range {span.of(source.text)}, on line "
            f"{source.lines.position(span.start).line} of {source.path.name}. "
            "List the range's numbers one by one first."
        )
