"""Pipes, `NUL` and the console."""

import json
import os
import subprocess
import sys

import pytest

from tests.cli.plans import CLEAN, EMPTY_PHASE, STALE
from tests.platforms import windows_only

pytestmark = windows_only

IN_A_CONSOLE = """
import ctypes, json, msvcrt, sys
from planls.cli import main
from planls.cli.console import Console

status = main(["check"])
mode, handle = ctypes.c_ulong(), ctypes.c_void_p(msvcrt.get_osfhandle(1))
ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(mode))
console = Console(sys.stdout)
with open("result.json", "w") as file:
    json.dump([status, bool(mode.value & 4), console.terminal, console.legible("\\u2611")], file)
"""


def test_a_pipe_gets_the_status_marks_and_plain_line_ends(finished, project):
    project.write({"計畫/PLAN.md": STALE})
    status, out, err = finished("check", env={"PYTHONUTF8": "0"})
    assert (status, err) == (1, "")
    assert "計畫/PLAN.md:9:4" in out
    assert "## ☐ Phase 1 Lamp\n" in out
    assert "\r" not in out


@pytest.mark.parametrize(("text", "status"), [(EMPTY_PHASE, 0), (STALE, 1)], ids=["warns", "fails"])
def test_output_to_nul_keeps_the_verdict(finished, project, text, status):
    project.write({"PLAN.md": text})
    with open(os.devnull, "w") as nul:
        assert nul.isatty()
        assert finished("check", stdout=nul) == (status, "", "")


def test_a_console_is_told_to_obey_colour_codes(project):
    project.write({"PLAN.md": STALE})
    # This gives the process a real console, without a window.
    command, flags = [sys.executable, "-c", IN_A_CONSOLE], subprocess.CREATE_NO_WINDOW
    subprocess.run(command, creationflags=flags, check=True, timeout=120)
    assert json.loads(project.read("result.json")) == [1, True, True, "☑"]


@pytest.mark.parametrize("end", ["\n", "\r\n"], ids=["LF", "CRLF"])
def test_a_patch_has_the_line_ends_of_the_file(finished, project, end):
    project.write({"docs/PLAN.md": STALE.replace("\n", end)})
    patch = finished("check", "--diff", "docs\\PLAN.md").out
    assert patch.startswith("--- a/docs/PLAN.md\n+++ b/docs/PLAN.md\n")
    assert f"\n+## ⚙️ Phase 1 Lamp{end}" in patch


def test_the_patch_of_init_has_plain_line_ends(finished, project):
    project.write({"CLAUDE.md": "", "PLAN.md": CLEAN})
    patch = finished("init", "--diff").out
    assert "+++ b/.claude/settings.json\n" in patch
    assert "\r" not in patch


def test_the_command_that_init_writes_runs_in_the_shell(planls, project):
    project.write({"CLAUDE.md": "", "PLAN.md": STALE})
    planls("init")
    settings = json.loads(project.read(".claude/settings.json"))
    command = settings["hooks"]["PostToolUse"][0]["hooks"][0]["command"]
    event = {"hook_event_name": "PostToolUse", "tool_input": {"file_path": "PLAN.md"}}
    done = subprocess.run(
        command, shell=True, input=json.dumps(event).encode(), capture_output=True
    )
    assert done.returncode == 2
    assert "⚙" in done.stderr.decode()
