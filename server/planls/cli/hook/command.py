"""`planls hook`: read a coding agent's event, and tell the agent what is wrong with its plans.

It runs after every write, so it loads the checker only once it knows that the file is a plan.
"""

import argparse
import json
import os
import re
import sys
from pathlib import Path

from planls.cli.console import UsageError, complain
from planls.engine.detection import recognise
from planls.workspace import Workspace

FAILURE = 1
_WRITING_TOOL = re.compile(r"write|edit|patch|^$", re.IGNORECASE)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Run it on PostToolUse, Stop and SubagentStop. Exit status 2 sends its findings to the "
        "agent; a failure of its own exits with 1, which blocks nothing."
    )
    parser.set_defaults(failure=FAILURE)


def run(arguments: argparse.Namespace) -> int:
    return answer_event()


def answer_event() -> int:
    if sys.stdin is None or sys.stdin.isatty():
        raise UsageError("`planls hook` reads an agent's event, as JSON, on standard input.")
    try:
        event = json.loads(sys.stdin.buffer.read())
    except (ValueError, RecursionError):
        event = None
    if not isinstance(event, dict):
        complain("the event is no JSON object, so nothing was checked.", "warning")
        return 0
    fields = {key: value for key, value in event.items() if isinstance(value, str)}
    folder = Path(os.path.abspath(fields.get("cwd", ".")))
    name = fields.get("hook_event_name")
    if name == "PostToolUse" and _WRITING_TOOL.search(fields.get("tool_name", "")):
        given = event.get("tool_input")
        written = given.get("file_path") if isinstance(given, dict) else None
        if isinstance(written, str):
            return _after_write(Path(os.path.normpath(folder / written)), folder, fields)
    # An agent that was sent back once may stop, whatever it has left undone.
    elif name in ("Stop", "SubagentStop") and not event.get("stop_hook_active"):
        from planls.cli.hook.messages import at_stop

        return at_stop(folder, fields)
    return 0


def _after_write(path: Path, folder: Path, event: dict[str, str]) -> int:
    files = Workspace()
    if not recognise(files, path, named=True):
        return 0
    # A file that gives no text is ours only where its path alone says so.
    if files.source(path) is None and not recognise(files, path, named=False):
        return 0
    from planls.cli.hook.messages import after_write

    return after_write(files, path, folder, event)
