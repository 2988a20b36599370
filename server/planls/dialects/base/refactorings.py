"""The ways to restructure a plan that `planls refactor` can ask a dialect for."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from planls.findings import Fix

P = TypeVar("P")


class RefactoringError(Exception):
    """The plan cannot be changed in that way. The message is shown to the user."""


@dataclass(frozen=True)
class Refactorings(Generic[P]):
    """Each returns one change across files, or raises `RefactoringError` or `RenameError`."""

    split: Callable[[P, int], Fix]
    """Move the task with this number, counted from 1, and the later tasks to a new plan."""
    supersede: Callable[[P, str], Fix]
    """Replace the plan by the plan with this id."""
    rename: Callable[[P, str], Fix]
    """Give the plan this id."""
