"""Each agent's events, and the replies that each one takes."""

import pytest

from tests.cli.plans import CLEAN, EMPTY_PHASE, STALE

SILENT = (0, "", "")
PATCH = """\
*** Begin Patch
*** Add File: a/PLAN.md
+*** Add File: quoted/PLAN.md
*** Delete File: gone/PLAN.md
*** Update File: old/PLAN.md
*** Move to: b c/PLAN.md
*** End Patch
"""
PATH = "PLAN.md"


@pytest.mark.parametrize(
    ("event", "tool", "given", "stop"),
    [
        ("PostToolUse", "MultiEdit", {"file_path": PATH, "edits": [{}]}, "Stop"),
        ("PostToolUse", "apply_patch", {"command": f"*** Update File: {PATH}\r\n"}, "Stop"),
        ("PostToolUse", "apply_patch", {"input": f"*** Add File: {PATH}"}, "Stop"),
        ("PostToolUse", "shell", {"command": ["bash", "-lc", f"echo 'a' > {PATH}"]}, "Stop"),
        ("AfterTool", "write_file", {"file_path": PATH}, "AfterAgent"),
        ("AfterTool", "replace", {"file_path": PATH}, "AfterAgent"),
        ("AfterTool", "run_shell_command", {"command": f"tee ../{PATH}", "dir_path": "a"}, "Stop"),
        ("PostToolUse", "create_file", {"filePath": PATH}, "Stop"),
        ("PostToolUse", "replace_string_in_file", {"filePath": PATH}, "Stop"),
        ("PostToolUse", "multi_replace_string", {"replacements": [{"filePath": PATH}]}, "Stop"),
        ("PostToolUse", "editFiles", {"files": [PATH]}, "Stop"),
        ("PostToolUse", "run_in_terminal", {"command": f"Set-Content -Path {PATH} x"}, "Stop"),
        ("PostToolUseFailure", "Bash", {"command": f"echo > {PATH}; false"}, "Stop"),
    ],
)
def test_a_write_is_reported_and_again_at_the_stop(hook, project, event, tool, given, stop):
    project.write({PATH: STALE})
    after_write, at_stop = hook(event, tool_name=tool, tool_input=given), hook(stop)
    assert (after_write.status, at_stop.status) == (2, 2)
    assert after_write.err.startswith("planls: The plan was written")
    assert "PLAN.md:9:4: error[stale-status]" in at_stop.err


def test_one_patch_writes_several_plans(hook, project):
    project.write({f"{folder}/PLAN.md": STALE for folder in ("a", "b c", "quoted")})
    err = hook("PostToolUse", tool_name="apply_patch", tool_input={"command": PATCH}).err
    assert [line.partition(":")[0] for line in err.splitlines() if "error[" in line] == [
        "a/PLAN.md",
        "b c/PLAN.md",
    ]


@pytest.mark.parametrize(
    "fields",
    [
        {"tool_name": "read_file"},
        {"tool_name": "replace", "tool_response": {"error": {"message": "No match"}}},
        {"tool_name": "apply_patch", "tool_response": "Exit code: 1\nFailed"},
        {"tool_name": "Write", "tool_target_is_remote": True},
        {"tool_name": "str_replace_editor", "tool_input": {"command": "view", "path": PATH}},
        {"tool_name": "mcp__github__create_or_update_file", "tool_input": {"path": PATH}},
    ],
)
def test_a_tool_that_wrote_nothing_here_is_told_nothing(hook, project, fields):
    project.write({PATH: STALE})
    event = {"tool_input": {"file_path": PATH}} | fields
    assert hook("PostToolUse", **event) == hook("Stop") == SILENT


def test_advice_names_the_agents_own_event(hook, project):
    project.write({PATH: EMPTY_PHASE})
    outcome = hook("AfterTool", tool_name="write_file", tool_input={"file_path": PATH})
    assert outcome.json["hookSpecificOutput"]["hookEventName"] == "AfterTool"


def test_cursor_is_answered_in_its_own_fields(hook, project):
    def cursor(name, **fields):
        common = {"conversation_id": "c", "workspace_roots": [str(project.root)]}
        return hook(name, session_id=None, cwd="", **common, **fields)

    project.write({PATH: STALE, "a/PLAN.md": CLEAN})
    written = cursor("postToolUse", tool_name="Write", tool_input={"file_path": PATH})
    assert (written.status, "[stale-status]" in written.json["additional_context"]) == (0, True)
    assert cursor("stop", status="aborted") == cursor("stop", loop_count=1) == SILENT
    stopped = cursor("stop", status="completed", loop_count=0)
    assert (stopped.status, "[stale-status]" in stopped.json["followup_message"]) == (0, True)
