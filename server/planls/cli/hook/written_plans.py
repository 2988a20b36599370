"""The plans that one agent has written since it last stopped, kept from one hook to the next."""

import hashlib
import os
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

_KEPT_SECONDS = 7 * 24 * 3600


class WrittenPlans:
    """A file of paths in the user's cache. Where it cannot be written, it stays unknown."""

    def __init__(self, folder: Path, event: Mapping[str, str]) -> None:
        # An agent's working directory moves; its project does not.
        project = os.environ.get("CLAUDE_PROJECT_DIR") or folder
        key = ascii((str(project), event.get("session_id"), event.get("agent_id")))
        cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
        self._path = Path(cache, "planls", "hook", hashlib.sha256(key.encode()).hexdigest()[:32])

    def add(self, plan: Path) -> None:
        with suppress(OSError):
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with self._path.open("ab") as stream:
                stream.write(os.fsencode(plan) + b"\0")

    def take(self) -> list[Path] | None:
        """The plans, which are then forgotten. None when this agent has no record."""
        try:
            entries = self._path.read_bytes().split(b"\0")[:-1]
            self._path.write_bytes(b"")
        except OSError:
            return None
        with suppress(OSError):
            for other in self._path.parent.iterdir():
                if other.stat().st_mtime < time.time() - _KEPT_SECONDS:
                    other.unlink()
        return [Path(os.fsdecode(entry)) for entry in dict.fromkeys(entries)]
