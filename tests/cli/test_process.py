"""The command line as a process: what it loads, its streams, its signals and its workers."""

import json
import multiprocessing
import os
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from planls import __version__
from tests.cli.plans import CLEAN, STALE
from tests.platforms import needs_signals

HEAVY = {"pydantic", "pygls", "lsprotocol", "ruamel.yaml", "markdown_it", "wcwidth", "rapidfuzz"}
MANY = {f"{number:03}/PLAN.md": STALE if number % 3 else CLEAN for number in range(140)}
TWO_WORKERS = "import planls.engine.workers as workers; workers.cores = lambda: 2"
# The report's first share has come in, so the workers are running.
PAUSED = f"""{TWO_WORKERS}
import signal
signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job inherits "ignore".
from time import sleep
from planls.cli import console
console.Progress.show = lambda self, text: "Checking" in text and (print(flush=True), sleep(99))
"""


def loaded(finished, *words, **more):
    report = finished(*words, env={"PYTHONPROFILEIMPORTTIME": "1"}, **more).err
    return {line.rpartition("|")[2].strip() for line in report.split("\n")}


@pytest.mark.parametrize("words", [["--version"], ["--help"], ["check", "-h"], ["status", "-h"]])
def test_help_loads_nothing_heavy(finished, words):
    assert loaded(finished, *words) & (HEAVY | {"argparse"}) == {"argparse"}


@pytest.mark.parametrize("name", ["main.py", "README.md", "package.json"])
@pytest.mark.parametrize("tool", ["Write", "Bash"])
def test_the_hook_loads_little_for_a_file_that_is_no_plan(finished, project, name, tool):
    project.write({name: "{}\n"})
    given = {"file_path": name, "command": f"npm test && echo {{}} > {name}"}
    event = json.dumps({"hook_event_name": "PostToolUse", "tool_name": tool, "tool_input": given})
    modules = loaded(finished, "hook", stdin=event.encode())
    assert modules & {"json", "argparse", "dataclasses", "hashlib", "planls.text"} == {"json"}


def test_a_sound_emoji_plan_loads_nothing_heavy(finished, project):
    project.write({"PLAN.md": CLEAN})
    assert loaded(finished, "check") & (HEAVY | {"multiprocessing"}) == set()


def test_an_option_before_the_command_is_told_its_place(finished):
    status, _, complaint = finished("--strict", "check")
    assert status == 2
    assert "options go after the command: planls check --strict" in complaint


def test_version(finished):
    assert finished("--version") == (0, f"planls {__version__}{os.linesep}", "")


@pytest.mark.parametrize("words", [["check"], ["check", "--format", "json"], ["check", "--diff"]])
def test_a_closed_pipe_is_quiet_and_keeps_the_verdict(finished, project, words):
    project.write({"PLAN.md": STALE})
    reader, writer = os.pipe()
    os.close(reader)
    status, _, err = finished(*words, stdout=writer)
    os.close(writer)
    assert (status, "Error" in err) == (1, False)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a full device")
def test_a_full_disk_is_an_error_without_a_traceback(finished):
    with open("/dev/full", "wb") as full:
        assert finished("check", stdout=full) == (2, "", "planls: error: No space left on device\n")


@pytest.mark.parametrize("words", [["check"], ["status"], ["explain", "stale-status"]])
def test_a_pipe_gets_utf8_whatever_the_code_page_and_the_file_name(finished, project, words):
    folder = "caf\udce9" if sys.platform == "linux" else "計畫"  # Only Linux allows any bytes.
    project.write({f"{folder}/PLAN.md": STALE.replace("lens", "☐")})
    _, out, err = finished(*words, env={"PYTHONIOENCODING": "cp1252"})
    assert ("☐" in out or "⚙" in out, "\\u26" in out, err) == (True, False, "")


def on_a_terminal(process, *words, **more):
    pty = pytest.importorskip("pty", reason="Windows has no pseudo-terminals of this kind")
    ours, theirs = pty.openpty()
    output = b""
    with process(*words, stdout=theirs, stderr=theirs, **more), suppress(OSError):
        os.close(theirs)
        while piece := os.read(ours, 4096):
            output += piece
    os.close(ours)
    return output.decode()


def test_colour_is_for_a_terminal_unless_no_color_is_set(process, finished, project):
    project.write({"PLAN.md": STALE})
    assert "\x1b[1;31merror[stale-status]\x1b[0m" in on_a_terminal(process, "check")
    assert "\x1b" not in on_a_terminal(process, "check", env={"NO_COLOR": "1"})
    assert "\x1b" not in finished("check").out


def test_a_long_run_shows_progress_on_a_terminal_only(process, finished, project):
    project.write({"PLAN.md": CLEAN})
    slow = "import planls.cli.console as c; c._QUIET_SECONDS = c._REDRAW_SECONDS = 0"
    assert "\rChecking: 1/1" in on_a_terminal(process, "check", setup=slow)
    assert finished("check", setup=slow).err == ""


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_workers_give_the_same_report_in_the_same_order(finished, project, method):
    project.write(MANY)
    alone = finished("check", "--format", "json", setup=TWO_WORKERS.replace("2", "1"))
    setup = f"""{TWO_WORKERS}
import atexit, multiprocessing, os, sys
multiprocessing.set_start_method({method!r})
atexit.register(lambda: print(bool(started), file=sys.stderr))
started, start = [], multiprocessing.process.BaseProcess.start
multiprocessing.process.BaseProcess.start = lambda self: started.append(start(self))
"""
    assert finished("check", "--format", "json", setup=setup) == (1, alone.out, "True\n")
    assert [file["path"] for file in alone.json["files"]] == list(MANY)


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_workers_give_the_same_fixes(finished, project, method):
    project.write(MANY)
    alone = finished("check", "--diff", setup=TWO_WORKERS.replace("2", "1"))
    setup = f"{TWO_WORKERS}\nimport multiprocessing; multiprocessing.set_start_method({method!r})"
    assert finished("check", "--diff", setup=setup) == alone
    assert alone.out.count("+++ ") == list(MANY.values()).count(STALE)


@needs_signals
def test_ctrl_c_stops_every_process_without_a_traceback(process, project):
    project.write(MANY)
    with process("check", setup=PAUSED, start_new_session=True) as running:
        running.stdout.readline()
        os.killpg(running.pid, signal.SIGINT)
        assert running.communicate(timeout=60) == (b"", b"")
    assert running.returncode == 130


def test_workers_do_not_outlive_a_killed_parent(process, project):
    project.write(MANY)
    with process("check", setup=PAUSED, stderr=subprocess.STDOUT) as running:
        running.stdout.readline()
        running.kill()
        # The pipe closes only once every worker has gone.
        assert running.communicate(timeout=60) == (b"", None)
