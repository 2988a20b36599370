"""A spec: the task list and the requirements in one folder."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from planls.dialects.kiro.layout import BUGFIX, FILE_NAMES, REQUIREMENTS, TASKS, is_archived
from planls.dialects.kiro.model.document import parse
from planls.dialects.kiro.model.number_lists import ListItem
from planls.dialects.kiro.model.requirements_file import RequirementsFile
from planls.dialects.kiro.model.task_line import KiroTask
from planls.dialects.kiro.model.tasks_file import TasksFile
from planls.dialects.kit.ids import IdIndex, Occurrence
from planls.dialects.kit.siblings import read_sibling
from planls.text import Source, Span
from planls.workspace import Workspace

TASK, REQUIREMENT, CRITERION = "task", "requirement", "criterion"

Citations = dict[str, list[tuple[KiroTask, ListItem]]]


@dataclass(frozen=True)
class Spec:
    files: Workspace
    tasks_path: Path

    @classmethod
    def of(cls, files: Workspace, path: Path) -> "Spec":
        """A file with any other name, checked with `--dialect`, is taken as the task list."""
        return cls(files, path.with_name(TASKS) if path.name in FILE_NAMES else path)

    @property
    def folder(self) -> Path:
        return self.tasks_path.parent

    @property
    def requirements_path(self) -> Path:
        usual = self.folder / REQUIREMENTS
        return usual if self.files.kind(usual) else self.folder / BUGFIX

    @property
    def paths(self) -> list[Path]:
        return [self.requirements_path, self.tasks_path]

    @property
    def tasks(self) -> TasksFile | None:
        return read_sibling(self.files, parse, self.tasks_path, TasksFile)

    @property
    def requirements(self) -> RequirementsFile | None:
        """None also if no requirement in the file can be read."""
        file = read_sibling(self.files, parse, self.requirements_path, RequirementsFile)
        return file if file and file.requirements else None

    @property
    def ids(self) -> IdIndex:
        return self.files.derive(_index, self.tasks_path)

    def citations(self, requirement: str) -> list[tuple[KiroTask, ListItem]]:
        """The tasks that cite any part of a requirement, each with what it cites."""
        return self.files.derive(_citations, self.tasks_path).get(requirement, [])


def is_finished(files: Workspace, path: Path) -> bool:
    if is_archived(path.parent):
        return True
    tasks = Spec.of(files, path).tasks
    return tasks is not None and tasks.finished


def cited_ids(
    requirements: RequirementsFile, source: Source, item: ListItem, offset: int
) -> Iterator[Occurrence]:
    """The requirements or criteria that one item of a reference list names, if they exist."""
    ends_range = len(item.ends) > 1
    for id, relative in item.ends:
        span = relative.shift(offset)
        if criterion := requirements.criterion(id):
            if criterion.id != id and id[-1].isalpha():  # The letter is not part of the number.
                span = Span(span.start, span.end - 1)
            yield Occurrence(CRITERION, criterion.id, source, span, ends_range=ends_range)
        elif (requirement := requirements.requirement(id)) and requirements.has(id):
            yield Occurrence(REQUIREMENT, requirement.id, source, span, ends_range=ends_range)


def _citations(files: Workspace, tasks_path: Path) -> Citations:
    tasks, found = Spec(files, tasks_path).tasks, Citations()
    for (items, _), offset in tasks.references if tasks else ():
        if tasks and items and (task := tasks.owner(offset + items[0].span.start)):
            for item in items:
                for number in item.requirements:
                    found.setdefault(str(number), []).append((task, item))
    return found


def _index(files: Workspace, tasks_path: Path) -> IdIndex:
    spec = Spec(files, tasks_path)
    tasks, requirements = spec.tasks, spec.requirements
    found = [*_task_ids(tasks)] if tasks else []
    if requirements:
        found += _declarations(requirements)
    if tasks and requirements:
        for (items, _), offset in tasks.references:
            for item in items:
                found += cited_ids(requirements, tasks.source, item, offset)
    return IdIndex(tasks_path, found)


def _declarations(file: RequirementsFile) -> Iterator[Occurrence]:
    for each in file.by_id.values():
        if span := each.number_span or (each.heading and each.heading.title_span):
            yield Occurrence(REQUIREMENT, each.id, file.source, span, declares=True)
    for id, criterion in file.criteria.items():
        yield Occurrence(CRITERION, id, file.source, criterion.number_span, declares=True)


def _task_ids(tasks: TasksFile) -> Iterator[Occurrence]:
    source = tasks.source
    for task in tasks.by_id.values():
        yield Occurrence(TASK, task.id, source, task.name_span, declares=True)
    for (items, _), offset in tasks.dependencies:
        for ends, _ in items:
            for id, span in ends:
                yield Occurrence(TASK, id, source, span.shift(offset), ends_range=len(ends) > 1)
    if tasks.graph:
        graph, offset = tasks.graph
        for entry in graph.entries:
            yield Occurrence(TASK, entry.id, source, entry.node.inner.shift(offset))
