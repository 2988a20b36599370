"""The table of `planls plan`'s actions, under the names that `plan.sh` gives them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from planls.dialects.emoji.commands import header, phases_and_tasks, statuses
from planls.dialects.emoji.commands.check import check
from planls.dialects.emoji.commands.export import get_plan
from planls.dialects.emoji.commands.request import Result
from planls.dialects.emoji.model.lines import (
    CREATED,
    CURRENT_PHASE,
    CURRENT_TASK,
    DEPENDS_ON,
    UPDATED,
)


class Action(NamedTuple):
    arguments: str
    """As the usage line shows them: `[X]` may be left out, and `X...` may be repeated."""
    summary: str
    run: Callable[..., Result]
    writes: bool = True
    options: tuple[str, ...] = ()


def _read(arguments: str, summary: str, run: Callable[..., Result], *options: str) -> Action:
    return Action(arguments, summary, run, False, options)


def _get_field(name: str) -> Action:
    return _read("", f"print {name}", partial(header.get_field, name))


def _set_time(name: str) -> Action:
    return Action(
        "[TIME]",
        f"set {name}, by default to now",
        partial(header.set_time, name),
        options=("--now",),
    )


ACTIONS = {
    "create": Action("TITLE [PLAN...]", "write a new plan's header", header.create),
    "next": _read("", "print the task to work on, or NONE when all are done", statuses.next_task),
    "set-task-status": Action("[PHASE] TASK STATUS", "move a task", statuses.set_task_status),
    "set-phase-status": Action(
        "PHASE STATUS", "confirm a phase's derived mark", statuses.set_phase_status
    ),
    "set-plan-status": Action(
        "STATUS", "confirm the plan's derived mark", statuses.set_plan_status
    ),
    "set-all-statuses": Action("STATUS", "give every task one status", statuses.set_all_statuses),
    "rederive-all": Action("", "correct every derived mark", statuses.rederive_all),
    "add-phase": Action("[PHASE] TITLE...", "add a phase", phases_and_tasks.add_phase),
    "add-task": Action("PHASE [TASK] TITLE...", "add a task", phases_and_tasks.add_task),
    "update-phase": Action("PHASE [TITLE]", "retitle a phase", phases_and_tasks.update_phase),
    "update-task": Action("[PHASE] TASK [TITLE]", "retitle a task", phases_and_tasks.update_task),
    "remove-phase": Action("PHASE", "remove a phase and its tasks", phases_and_tasks.remove_phase),
    "remove-task": Action("[PHASE] TASK", "remove a task", phases_and_tasks.remove_task),
    "add-task-dependency": Action(
        "[PHASE] TASK OTHER", "make a task wait for another", phases_and_tasks.add_task_dependency
    ),
    "remove-task-dependency": Action(
        "[PHASE] TASK OTHER",
        "stop it waiting for the other",
        phases_and_tasks.remove_task_dependency,
    ),
    "sort": Action("", "sort phases and tasks by number", phases_and_tasks.sort),
    "set-plan-title": Action("TITLE", "set the title", header.set_title),
    "set-plan-depends-on": Action("[PLAN...]", f"set {DEPENDS_ON}", header.set_depends_on),
    "set-plan-created": _set_time(CREATED),
    "set-plan-updated": _set_time(UPDATED),
    "set-plan-current-phase": Action(
        "PHASE", f"set {CURRENT_PHASE}", partial(header.set_pointer, CURRENT_PHASE)
    ),
    "set-plan-current-task": Action(
        "[PHASE] TASK", f"set {CURRENT_TASK}", partial(header.set_pointer, CURRENT_TASK)
    ),
    "get-plan": _read(
        "[VIEW]",
        "print the whole plan as data",
        get_plan,
        "--list",
        "--tree",
        "--json",
        "--yaml",
        "--type",
    ),
    "get-plan-title": _read("", "print the title", header.get_title),
    "get-plan-depends-on": _get_field(DEPENDS_ON),
    "get-plan-created": _get_field(CREATED),
    "get-plan-updated": _get_field(UPDATED),
    "get-plan-current-phase": _get_field(CURRENT_PHASE),
    "get-plan-current-task": _get_field(CURRENT_TASK),
    "get-plan-status": _read("", "print the plan's mark", statuses.get_plan_status, "--type"),
    "get-phase-status": _read("PHASE", "print a phase's mark", statuses.get_phase_status, "--type"),
    "get-task-status": _read(
        "[PHASE] TASK", "print a task's mark", statuses.get_task_status, "--type"
    ),
    "derive-plan-emoji": _read(
        "", "print the mark that the plan should have", statuses.get_derived_mark
    ),
    "derive-phase-emoji": _read(
        "PHASE", "print the mark that a phase should have", statuses.get_derived_mark
    ),
    "check": _read("", "list the plan's mistakes, or repair them", check, "--fix"),
}

# The first script's names for some of these.
ALIASES = {
    "get-depends-on": "get-plan-depends-on",
    "get-created": "get-plan-created",
    "get-updated": "get-plan-updated",
    "get-current-phase": "get-plan-current-phase",
    "get-current-task": "get-plan-current-task",
    "set-depends-on": "set-plan-depends-on",
    "set-current-phase": "set-plan-current-phase",
    "set-current-task": "set-plan-current-task",
    "update-timestamp": "set-plan-updated",
}


def find_action(name: str) -> Action | None:
    return ACTIONS.get(ALIASES.get(name, name))
