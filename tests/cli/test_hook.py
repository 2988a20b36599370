"""`planls hook`, fed the events that Claude Code documents."""

import json
import re

import pytest

from tests.cli.plans import CLEAN, EMPTY_PHASE, FIRST, NO_ACTION, PHASE, SECOND, STALE, SUMMARY, gsd
from tests.engine.rigging import crash, rig

SILENT = (0, "", "")
BEFORE_ITS_DEPENDENCY = gsd(2, wave=2, depends_on='"01-01"')


@pytest.fixture
def hook(planls, project):
    project.write({"transcript.jsonl": "{}\n"})

    def send(name, **fields):
        common = {
            "session_id": "s",
            "cwd": str(project.root),
            "transcript_path": "transcript.jsonl",
        }
        event = {"hook_event_name": name, **common, **fields}
        return planls("hook", stdin=json.dumps(event).encode())

    return send


@pytest.fixture
def write(hook, project):
    def write(name, text, tool_name="Write", **fields):
        path = project.write({name: text}).root / name
        return hook(
            "PostToolUse", tool_name=tool_name, tool_input={"file_path": str(path)}, **fields
        )

    return write


def test_an_error_goes_back_with_its_place_its_message_and_its_fix(write, project):
    status, out, err = write("PLAN.md", STALE)
    (finding,) = project.findings()
    assert (status, out) == (2, "")
    assert f"\nPLAN.md:9:4: error[stale-status]: {finding.message}\n" in err
    assert f"\n  Fix: {finding.fixes[0].title}\n" in err


def test_a_warning_is_advice(write):
    outcome = write("PLAN.md", EMPTY_PHASE)
    assert (outcome.status, outcome.err) == (0, "")
    assert outcome.json["hookSpecificOutput"]["hookEventName"] == "PostToolUse"
    assert "warning[empty-phase]" in outcome.json["hookSpecificOutput"]["additionalContext"]


@pytest.mark.parametrize(
    ("name", "text"), [("PLAN.md", CLEAN), ("main.py", STALE), ("a.md", "# A\n"), ("a.md", "\0")]
)
def test_clean_and_unrelated_files_get_nothing(write, hook, name, text):
    assert write(name, text) == hook("Stop") == SILENT


def test_a_read_and_an_excluded_plan_get_nothing(write, project):
    assert write("PLAN.md", STALE, tool_name="Read") == SILENT
    project.write({".planls.toml": 'exclude = ["samples/"]'})
    assert write("samples/PLAN.md", STALE) == SILENT


@pytest.mark.parametrize("stop", ["Stop", "SubagentStop"])
def test_a_missing_sibling_waits_for_the_stop_and_is_told_once(write, hook, stop):
    assert write(SECOND, BEFORE_ITS_DEPENDENCY) == SILENT
    status, _, err = hook(stop)
    assert (status, "[unknown-dependency]" in err) == (2, True)
    assert hook(stop) == SILENT


def test_a_sibling_that_arrives_in_time_settles_it(write, hook):
    assert write(SECOND, BEFORE_ITS_DEPENDENCY) == write(FIRST, gsd(1)) == hook("Stop") == SILENT


def test_the_stop_tells_what_the_phase_lacks_though_another_plan_shows_it(write, hook, project):
    roadmap = "### Phase 1: Lamp\n**Requirements**: LAMP-01, LAMP-02\n"
    project.write({".planning/ROADMAP.md": roadmap, FIRST: NO_ACTION})
    assert write(SECOND, gsd(2)) == SILENT
    status, _, err = hook("Stop")
    assert (status, re.findall(r"\[([\w-]+)\]", err)) == (2, ["uncovered-requirement"])
    project.write({f"{PHASE}/01-02-SUMMARY.md": SUMMARY})
    assert write(SECOND, gsd(2)) == hook("Stop") == SILENT


def test_an_agent_that_was_sent_back_may_stop(write, hook):
    write("PLAN.md", STALE)
    assert hook("Stop", stop_hook_active=True) == SILENT


def test_the_stop_is_quiet_about_plans_that_others_wrote(write, hook, project):
    project.write({"old/PLAN.md": STALE})
    assert hook("Stop") == SILENT
    write("PLAN.md", STALE, agent_id="planner")
    assert hook("SubagentStop", agent_id="reader") == hook("Stop", session_id="other") == SILENT
    err = hook("SubagentStop", agent_id="planner").err
    assert ("\nPLAN.md:" in err, "old/" in err) == (True, False)


def test_the_stop_is_quiet_about_plans_since_finished_or_deleted(write, hook, project):
    write(SECOND, BEFORE_ITS_DEPENDENCY)
    write("PLAN.md", STALE)
    (project.write({f"{PHASE}/01-02-SUMMARY.md": SUMMARY}).root / "PLAN.md").unlink()
    assert hook("Stop") == SILENT


def test_with_no_way_to_tell_who_wrote_what_the_stop_checks_every_live_plan(hook, project):
    project.write({"PLAN.md": STALE})
    assert hook("Stop", transcript_path=None).status == 2


@pytest.mark.parametrize(
    "event",
    [
        b"",
        b"\xff{",
        b"[]",
        pytest.param(b"[" * 100_000, id="deep"),
        b'{"hook_event_name": ["Stop"]}',
        b'{"hook_event_name": "Stop", "cwd": "\\u0000", "session_id": {}}',
        b'{"hook_event_name": "PostToolUse", "tool_input": "PLAN.md", "cwd": 3}',
        b'{"hook_event_name": "PostToolUse", "tool_input": {"file_path": 3}}',
        b'{"hook_event_name": "PostToolUse", "tool_input": {"file_path": "\\u0000\\ud800PLAN.md"}}',
    ],
)
def test_a_malformed_event_blocks_nothing(planls, project, event):
    project.write({"PLAN.md": STALE})
    assert planls("hook", stdin=event)[:2] == (0, "")


def test_our_own_failures_block_nothing(planls, write, project, monkeypatch):
    rig(monkeypatch, "emoji", crash)
    assert write("PLAN.md", CLEAN) == SILENT
    assert planls("hook", "--fast").status == 1
    project.write({".planls.toml": "strict = 3"})
    assert write("PLAN.md", STALE).status == 1
