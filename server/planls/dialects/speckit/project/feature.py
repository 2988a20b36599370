"""A feature: the three files of one folder."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from planls.dialects.kit.ids import IdIndex, Occurrence
from planls.dialects.kit.siblings import read_sibling
from planls.dialects.speckit.layout import FILE_NAMES, PLAN, SPEC, TASKS
from planls.dialects.speckit.model.document import FeatureFile, parse
from planls.dialects.speckit.model.ids import REQUIREMENT, STORY, TASK, ids_in
from planls.dialects.speckit.model.spec_file import PlanFile, SpecFile
from planls.dialects.speckit.model.task_facts import SpecKitTask
from planls.dialects.speckit.model.tasks_file import TasksFile
from planls.text import Span
from planls.workspace import Workspace


@dataclass(frozen=True)
class Feature:
    files: Workspace
    tasks_path: Path

    @classmethod
    def of(cls, files: Workspace, path: Path) -> "Feature":
        """A file with any other name, such as a new editor tab, is taken as the task list."""
        return cls(files, path.with_name(TASKS) if path.name in FILE_NAMES else path)

    @property
    def folder(self) -> Path:
        return self.tasks_path.parent

    @property
    def paths(self) -> list[Path]:
        return [self.folder / SPEC, self.folder / PLAN, self.tasks_path]

    def has(self, name: str) -> bool:
        return self.files.kind(self.folder / name) is not None

    @property
    def spec(self) -> SpecFile | None:
        return read_sibling(self.files, parse, self.folder / SPEC, SpecFile)

    @property
    def plan(self) -> PlanFile | None:
        return read_sibling(self.files, parse, self.folder / PLAN, PlanFile)

    @property
    def tasks(self) -> TasksFile | None:
        return read_sibling(self.files, parse, self.tasks_path, TasksFile)

    @property
    def ids(self) -> IdIndex:
        return self.files.derive(_index, self.tasks_path)

    def tasks_of_story(self, story: str) -> list[SpecKitTask]:
        tasks = self.tasks
        return tasks.by_story.get(story, []) if tasks else []

    def tasks_citing(self, requirement: str) -> list[SpecKitTask]:
        tasks = self.tasks
        found = (
            tasks.task_at(place.span.start)
            for place in self.ids.citations(REQUIREMENT, requirement)
            if tasks and place.source.path == self.tasks_path
        )
        return list(dict.fromkeys(filter(None, found)))


def is_finished(files: Workspace, path: Path) -> bool:
    tasks = Feature.of(files, path).tasks
    return tasks is not None and tasks.finished


def _index(files: Workspace, tasks_path: Path) -> IdIndex:
    return IdIndex(tasks_path, _occurrences(Feature(files, tasks_path)))


def _occurrences(feature: Feature) -> Iterator[Occurrence]:
    spec, tasks = feature.spec, feature.tasks
    declared: dict[Path, dict[int, tuple[str, str, Span]]] = {}
    if spec:
        stories = [(STORY, story.id, story.name_span) for story in spec.stories.values()]
        requirements = [(REQUIREMENT, r.id, r.id_span) for r in spec.requirement_by_id.values()]
        declared[spec.source.path] = {each[2].end: each for each in (*stories, *requirements)}
    if tasks:
        named = [(TASK, task.id, task.name_span) for task in tasks.by_id.values()]
        declared[tasks.source.path] = {each[2].end: each for each in named}
    files: list[FeatureFile | None] = [spec, feature.plan, tasks]
    for file in filter(None, files):
        own = declared.get(file.source.path, {})
        for block in file.blocks:
            for kind, id, relative, ends_range in block.derive(ids_in):
                span = relative.shift(block.offset)
                declares = own.pop(span.end, None) is not None
                yield Occurrence(kind, id, file.source, span, declares, ends_range)
        for kind, id, span in own.values():  # Such as a story whose heading is translated.
            yield Occurrence(kind, id, file.source, span, declares=True)
