"""Which agent wrote which plan, kept in the user's cache from one run of the hook to the next.

Each pair of a plan and an agent has one small file, which is replaced or renamed in a single step.
So hooks that run at once need no lock. A record that cannot be read counts as absent, and the hook
then says less.
"""

import hashlib
import json
import os
import time
from contextlib import suppress
from typing import NamedTuple

from planls.cli.hook.events import Event

_KEPT_SECONDS = 7 * 24 * 3600
_UNCHECKED, _CHECKED = ".written", ".checked"


class Written(NamedTuple):
    """A plan as an agent left it. It holds none of the plan's text."""

    path: str
    content: str
    """The digest of its text."""
    findings: list[str]
    """The digest of each finding that it had."""


def digest(*parts: str) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:24]


def _path_key(path: str) -> str:
    return digest(os.path.normcase(path))


def _records_folder() -> str:
    variables = ("XDG_CACHE_HOME", "LOCALAPPDATA") if os.name == "nt" else ("XDG_CACHE_HOME",)
    caches = [*(os.environ.get(name, "") for name in variables), os.path.expanduser("~/.cache")]
    # A relative folder would lie in the project. That happens to a user who has no home.
    cache = next(filter(os.path.isabs, caches), None)
    return os.path.join(cache, "planls", "hook") if cache else ""


def _rename_once(path: str, to: str) -> None:
    """Fails for all but one of several callers. On Windows, a rename alone can succeed for two."""
    claim = f"{path}.claim"
    os.close(os.open(claim, os.O_CREAT | os.O_EXCL, 0o600))
    try:
        os.replace(path, to)
    finally:
        os.unlink(claim)


class WrittenPlans:
    """The records of the agent that sent an event."""

    def __init__(self, event: Event) -> None:
        self._agent = digest(os.path.normcase(event.project), event.session, event.subagent)
        self._folder = _records_folder()

    def add(self, plan: Written) -> None:
        record = os.path.join(self._folder, f"{_path_key(plan.path)}-{self._agent}")
        draft = f"{record}.{os.getpid()}"
        with suppress(OSError):
            os.makedirs(self._folder, mode=0o700, exist_ok=True)
            with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as stream:
                json.dump(plan, stream)
            os.replace(draft, record + _UNCHECKED)

    def written_by_another(self, path: str, content: str) -> bool:
        """Whether another agent is known to have written exactly this version of the plan."""
        start = _path_key(path)
        names = (n for n in self._names() if n.startswith(start) and self._agent not in n)
        return any(plan and plan.content == content for plan in map(self._read, names))

    def take(self) -> list[Written]:
        """The plans that this agent has written since it last stopped. Each is handed out once."""
        taken: list[Written | None] = []
        oldest = time.time() - _KEPT_SECONDS
        for name in self._names():
            path = os.path.join(self._folder, name)
            with suppress(OSError):
                if os.stat(path).st_mtime < oldest:
                    os.unlink(path)
                elif name.endswith(self._agent + _UNCHECKED):
                    checked = name.removesuffix(_UNCHECKED) + _CHECKED
                    _rename_once(path, os.path.join(self._folder, checked))
                    taken.append(self._read(checked))
        return sorted(filter(None, taken))

    def _names(self) -> list[str]:
        try:
            return os.listdir(self._folder)
        except OSError:
            return []

    def _read(self, name: str) -> Written | None:
        with suppress(OSError, ValueError, RecursionError):
            with open(os.path.join(self._folder, name), "rb") as stream:
                record = json.load(stream)
            match record:
                case [str(path), str(content), list(findings)] if name.startswith(_path_key(path)):
                    return Written(path, content, findings)
        return None
