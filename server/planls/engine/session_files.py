"""The workspace of an editor, where a wrong settings file must not end the checking."""

from collections.abc import Callable
from pathlib import Path

from planls.config import FILE_NAME, Options, SettingsError
from planls.engine.settings import settings_in
from planls.text import Source
from planls.workspace import Unreadable, Workspace


class SessionFiles(Workspace):
    """A wrong settings file reads as an empty one. Each fault goes to `complain`, once."""

    def __init__(self, complain: Callable[[str], None]) -> None:
        super().__init__()
        self._complain = complain
        self._faults: dict[Path, str | None] = {}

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
