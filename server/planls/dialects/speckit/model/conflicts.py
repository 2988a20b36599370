"""Finds `[P]` tasks that may run together and write the same file."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from planls.dialects.kit.ordering import shared_files
from planls.dialects.kit.passages import Passage
from planls.dialects.speckit.model.ids import number_of
from planls.dialects.speckit.model.patterns import RANGE_SIGN, TASK_ID, WORD_START
from planls.dialects.speckit.model.task_facts import SpecKitTask
from planls.dialects.speckit.model.tasks_file import TasksFile

_ONE_FILE = re.compile(r"(?i)\b(?:same|one|single)\b[^.;]{0,60}?\bfile\b")
_ID_OR_RANGE = re.compile(rf"{WORD_START}({TASK_ID})(?:{RANGE_SIGN}({TASK_ID}))?")


class SharedFile(NamedTuple):
    path: str
    writers: list[SpecKitTask]


def conflicts(tasks: TasksFile, *, with_done: bool) -> Iterator[SharedFile]:
    """One for each run and file, unless the author has written that the overlap is intended."""
    accepted = None
    for run in tasks.runs:
        if len({task.facts.writes or task for task in run}) == len(run):
            continue
        active = {t.id: t for t in reversed(run) if t.unfinished or (with_done and t.done)}
        writes = {t: [t.facts.writes] for t in run if t.facts.writes and active.get(t.id) is t}
        for path, writers in shared_files(writes).items():
            if accepted is None:
                accepted = [line for block in tasks.blocks for line in block.derive(_accepted)]
            numbers = [number_of(task.id) for task in writers]
            if not any(_names_two(line, numbers) for line in accepted):
                yield SharedFile(path, writers)


def _names_two(line: list[range], numbers: list[int]) -> bool:
    return sum(any(number in named for named in line) for number in numbers) > 1


def _accepted(passage: Passage) -> list[list[range]]:
    """The task numbers on each line that says that tasks in one file may run in parallel."""
    return [
        [
            range(number_of(first), number_of(last or first) + 1)
            for first, last in _ID_OR_RANGE.findall(line)
        ]
        for line in passage.text.splitlines()
        if "parallel" in line.lower()
        and "sequential" not in line.lower()
        and _ONE_FILE.search(line)
    ]
