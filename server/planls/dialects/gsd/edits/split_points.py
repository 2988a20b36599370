"""Where a plan can be split, and which files each part then writes."""

from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from planls.dialects.gsd.model.document import GsdDocument
from planls.dialects.gsd.model.tasks import Task

# A checkpoint of this type looks back at the tasks before it. The others prepare the next task.
_LOOKS_BACK = "checkpoint:human-verify"


class FileShares(NamedTuple):
    """The declared paths of each part. A path that both parts write is in both."""

    first: set[str]
    second: set[str]


def why_not_split_at(doc: GsdDocument, index: int) -> str | None:
    """`index` is the first task to move, counted from 0."""
    tasks = [block.value for block in doc.tasks]
    if len(tasks) < 2:
        return "A plan needs two tasks to be split."
    if not 0 < index < len(tasks):
        return f"Split at a task from 2 to {len(tasks)}, so that each plan has a task."
    if any(task.is_decision for task in tasks[:index]):
        for number, task in enumerate(tasks[index:], index + 1):
            if task.is_decision:
                break
            if task.one_way:
                return (
                    f"Task {number} cannot be undone, and the split would separate it from the "
                    "decision checkpoint before it. Split at that checkpoint or earlier."
                )
    return None


def file_shares(doc: GsdDocument, index: int) -> FileShares:
    """A path that no task names stays in the first part."""
    tasks = [block.value for block in doc.tasks]
    shares = FileShares(set(), set())
    for path in doc.header.files:
        writers = [n for n, task in enumerate(tasks) if _writes(task, path)]
        users = writers or [n for n, task in enumerate(tasks) if _mentions(task, path)] or [0]
        if users[0] < index:
            shares.first.add(path)
        if users[-1] >= index:
            shares.second.add(path)
    return shares


def _writes(task: Task, path: str) -> bool:
    listed = (*task.files, *task.action_files)
    return any(overlap(file.path, path) and file.written for file in listed)


def _mentions(task: Task, path: str) -> bool:
    return path.rpartition("/")[2] in task.content("files") + task.content("action")


def overlap(one: str, other: str) -> bool:
    """Whether two paths can mean one file. Either may be a folder, a glob or a path's end."""
    return _covers(one, other) or _covers(other, one)


def _covers(pattern: str, path: str) -> bool:
    if f"{path}/".startswith(f"{pattern}/") or path.endswith(f"/{pattern}"):
        return True
    return "*" in pattern and fnmatchcase(path, pattern)


def best_split(doc: GsdDocument, most_tasks: int, most_files: int) -> int | None:
    """The index at which to split a plan that is too large. None if no split makes it smaller.

    The first part should be within the limits. The second should be too, or else be as small as
    it can, since it will be split again.
    """
    tasks = [block.value for block in doc.tasks]
    total = sum(not task.is_checkpoint for task in tasks)
    ranked = []
    for index, before in _natural_points(tasks, most_tasks):
        if why_not_split_at(doc, index) or before == total:
            continue
        first, second = map(len, file_shares(doc, index))
        if total > most_tasks or max(first, second) < len(doc.header.files):
            too_many_tasks = max(total - before - most_tasks, 0)
            too_many_files = max(second - most_files, 0)
            excess = (max(first - most_files, 0), too_many_tasks, too_many_files)
            ranked.append((excess, abs(total - 2 * before), -index))
    return -min(ranked)[-1] if ranked else None


def _natural_points(tasks: Sequence[Task], most_tasks: int) -> Iterator[tuple[int, int]]:
    """Each index that leaves checkpoints with their tasks, and how many tasks come before it."""
    before = 0
    for index, task in enumerate(tasks):
        if before > most_tasks:
            return
        is_prepared = tasks[index - 1].is_checkpoint and tasks[index - 1].type != _LOOKS_BACK
        if before and task.type != _LOOKS_BACK and not is_prepared:
            yield index, before
        before += not task.is_checkpoint
