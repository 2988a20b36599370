import json

import pytest


@pytest.fixture
def hook(planls, project):
    """Send an event to `planls hook`."""

    def send(name, **fields):
        common = {"session_id": "s", "cwd": str(project.root)}
        event = {"hook_event_name": name, **common, **fields}
        return planls("hook", stdin=json.dumps(event).encode())

    return send


@pytest.fixture
def write(hook, project):
    """Write a file as Claude Code does, and send the event for it."""

    def write(name, text, tool_name="Write", **fields):
        path = project.write({name: text}).root / name
        return hook(
            "PostToolUse", tool_name=tool_name, tool_input={"file_path": str(path)}, **fields
        )

    return write
