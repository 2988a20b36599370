"""Finds the tasks of one wave that write the same file."""

from collections.abc import Iterator

from planls.dialects.kiro.model.task_line import KiroTask
from planls.dialects.kiro.model.tasks_file import TasksFile
from planls.dialects.kit.ordering import shared_files


def conflicts(tasks: TasksFile) -> Iterator[tuple[str, list[KiroTask]]]:
    """Each path with its writers. A graph that Kiro does not follow has no conflicts."""
    if tasks.graph is None or not tasks.graph.graph.sound:
        return
    waves: dict[int, dict[KiroTask, list[str]]] = {}
    for entry in tasks.graph.graph.entries:
        task = tasks.by_id.get(entry.id)
        if task and task.unfinished and task.facts.writes and tasks.wave_of[task] == entry.wave:
            waves.setdefault(entry.wave, {})[task] = list(task.facts.writes)
    for together in waves.values():
        for path, writers in shared_files(together).items():
            yield path, sorted(writers, key=lambda task: task.offset)
