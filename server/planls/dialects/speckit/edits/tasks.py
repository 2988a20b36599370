"""Edits to one task."""

from planls.dialects.speckit.model.task_facts import SpecKitTask
from planls.findings import Fix
from planls.text import Edit
from planls.wording import all_of


def remove_parallel_marks(tasks: list[SpecKitTask]) -> Fix:
    """Safe, because tasks that run one after another do the same work."""
    edits = [Edit(task.facts.parallel_with_space.shift(task.offset), "") for task in tasks]
    return Fix(f"Remove [P] from {all_of(task.id for task in tasks)}", edits, safe=True)
