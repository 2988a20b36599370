"""An editor's workspace: long checks on it can be interrupted."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar, TypeVarTuple

from planls.workspace import Workspace
from planls.workspace.links import LinkPolicy

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Interrupted(BaseException):
    """Background work was stopped. It is not an `Exception`, which would count as a crash."""


def never() -> bool:
    return False


class SessionFiles(Workspace):
    def __init__(self) -> None:
        super().__init__(LinkPolicy(log_skipped=True))
        self._urgent: Callable[[], bool] = never

    @contextmanager
    def interruptible(self, urgent: Callable[[], bool]) -> Iterator[None]:
        """Raise `Interrupted` as soon as `urgent()` is true. Results cached so far are kept."""
        self._urgent = urgent
        try:
            yield
        finally:
            self._urgent = never

    def check_interrupt(self) -> None:
        if self._urgent():
            raise Interrupted

    def derive(self, query: Callable[[Workspace, *Arguments], T], *arguments: *Arguments) -> T:
        self.check_interrupt()
        return super().derive(query, *arguments)

    def record_reads_of(self, other: Workspace) -> None:
        """Make the current reader depend on everything that was read from another workspace."""
        for key in other.inputs():
            self._observe(key.aspect, key.path)
