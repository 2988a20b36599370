"""Paths and waiting, shared by the drivers of all editors."""

import os
import re
import sys
import time
from pathlib import Path

REPOSITORY = Path(__file__).parents[2]
EDITORS = REPOSITORY / ".tools/editors"
PLANLS = Path(sys.executable).with_name("planls")

# Seconds. Only a failing test waits this long, so it can suit the busiest machine.
PATIENCE = 120


def until(look, wanted=bool, seconds=PATIENCE):
    """Call `look` until `wanted` accepts its result, and return that result."""
    deadline = time.monotonic() + seconds
    while not wanted(seen := look()):
        assert time.monotonic() < deadline, f"Gave up waiting. Last seen:\n{seen}"
        time.sleep(0.05)
    return seen


def retry(attempt, failure=AssertionError):
    """Call `attempt` until it does not raise `failure`."""

    def error_of_attempt():
        try:
            attempt()
        except failure as error:
            return error
        return None

    until(error_of_attempt, lambda error: error is None)


def documented(page, heading, language):
    """The code blocks in that language under a second-level heading of one of our pages."""
    text = (REPOSITORY / page).read_text(encoding="utf-8")
    section = text.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return "\n".join(re.findall(rf"^```{language}\n(.*?)^```", section, re.DOTALL | re.MULTILINE))


def private_environment(home, path):
    """Our environment, except that the editor reads none of the user's settings."""
    folders = {f"XDG_{kind}_HOME": str(home / kind.lower()) for kind in ["DATA", "STATE", "CACHE"]}
    inherited = {name: value for name, value in os.environ.items() if "VSCODE" not in name}
    return inherited | folders | {"PATH": os.pathsep.join(map(str, path))}
