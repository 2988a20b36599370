"""A change's status: its tasks, and whether it can be archived."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from planls.dialects.base.overview import Overview, Part, State
from planls.dialects.base.protocol import Plan
from planls.dialects.kit.overview import SECTION, checklist_overview
from planls.dialects.openspec.layout import TASKS, locate
from planls.dialects.openspec.model.tasks_file import TasksFile
from planls.dialects.openspec.project.blockers import Blocker, awaited, blockers
from planls.dialects.openspec.project.change import Change, is_archived
from planls.wording import all_of
from planls.workspace import Workspace


def unit(files: Workspace, path: Path) -> Path:
    """The change's folder. A main spec belongs to no change, and has no overview."""
    place = locate(path)
    return place.change if place and place.change else path


def brief_overview(files: Workspace, folder: Path) -> Overview | None:
    if not is_archived(files, folder / TASKS):
        return None
    return Overview(SECTION, folder, folder.name, State.DONE, "archived", archived=True)


def overview(plan: Plan[Any]) -> Overview | None:
    change = Change.of(plan.files, plan.path)
    if change is None:
        return None
    tasks, archived = change.tasks, change.archived
    found = checklist_overview("openspec", change.folder, "", tasks, finished=archived)
    stage = "archived" if archived else _stage(tasks)
    blocking = [] if archived else list(blockers(change))
    first = [] if archived else [unit(plan.files, path) for path in awaited(change)]
    waits_for = [folder.name for folder in first]
    state, reason = found.state, stage
    if blocking:
        state, reason = State.BLOCKED, blocking[0].reason
    elif first:
        state, reason = State.WAITING, f"waits for {all_of(waits_for)}"
    elif stage == "ready to archive":
        state = State.READY  # Not DONE, which would fold it away before it is archived.
    elif stage == "in progress":
        reason = ""
    data = {
        "stage": stage,
        "blocked_by": [each.reason for each in blocking],
        "waits_for": waits_for,
    }
    return replace(
        found,
        state=state,
        reason=reason,
        archived=archived,
        parts=[*(_blocker_part(change, each) for each in blocking), *found.parts],
        depends_on=first,
        current=found.current or ("" if archived else reason),
        data={**found.data, **data},
    )


def _stage(tasks: TasksFile | None) -> str:
    done = [task.done for task in tasks.tasks] if tasks else []
    if not done:
        return "draft"
    return "ready to archive" if all(done) else "in progress" if any(done) else "not started"


def _blocker_part(change: Change, blocker: Blocker) -> Part:
    """A row that leads to the mistake. Its id is the file's path."""
    path = blocker.location.source.path
    base = change.folder if path.is_relative_to(change.folder) else change.root.parent
    name = path.relative_to(base).as_posix()
    return Part(name, "", blocker.location, State.BLOCKED, reason=blocker.reason)
