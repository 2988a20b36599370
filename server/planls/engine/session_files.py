"""The workspace of an editor: it outlives a wrong settings file, and its work can give way."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar, TypeVarTuple

from planls.config import FILE_NAME, Options, SettingsError
from planls.engine.settings import settings_in
from planls.text import Source
from planls.workspace import Unreadable, Workspace

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Interrupted(BaseException):
    """Work gave way to something urgent. No `Exception`, which would pass for a rule's crash."""


def never() -> bool:
    return False


class SessionFiles(Workspace):
    """A wrong settings file reads as an empty one. Each fault goes to `complain`, once."""

    def __init__(self, complain: Callable[[str], None]) -> None:
        super().__init__()
        self._complain = complain
        self._faults: dict[Path, str | None] = {}
        self._urgent: Callable[[], bool] = never

    @contextmanager
    def giving_way(self, urgent: Callable[[], bool]) -> Iterator[None]:
        """Raise `Interrupted` at the first step after `urgent`. What was derived so far is kept."""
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

    def read(self, path: Path) -> Source | Unreadable | None:
        found = super().read(path)
        if path.name != FILE_NAME:
            return found
        fault = _fault_of(path, found)
        if fault and fault != self._faults.get(path):
            self._complain(f"{fault} The file is not used until it is put right.")
        self._faults[path] = fault
        return Source(path, "") if fault else found


def _fault_of(path: Path, found: Source | Unreadable | None) -> str | None:
    trial = Workspace()
    if isinstance(found, Source):
        trial.set_buffer(found)
    try:
        settings_in(trial, path.parent, Options())
    except SettingsError as error:
        return str(error) if str(error).endswith((".", "?")) else f"{error}."
    return None
