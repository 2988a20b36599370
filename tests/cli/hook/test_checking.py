"""Which findings `planls hook` reports, to whom, and when."""

import re

import pytest

from planls import Severity, dialects
from tests.cli.plans import CLEAN, EMPTY_PHASE, FIRST, NO_ACTION, PHASE, SECOND, STALE, SUMMARY, gsd
from tests.dialects.properties.test_rule_examples import examples
from tests.engine.rigging import crash, rig

SILENT = (0, "", "")
BEFORE_ITS_DEPENDENCY = gsd(2, wave=2, depends_on='"01-01"')
ROADMAP = "### Phase 1: Lamp\n**Requirements**: LAMP-01, LAMP-02\n"
OUTLINE = f"{PHASE}/01-PLAN-OUTLINE.md"


def rules(outcome):
    return re.findall(r"(?:error|warning)\[([\w-]+)\]", outcome.err)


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
    project.write({".planning/ROADMAP.md": ROADMAP, FIRST: NO_ACTION})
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


@pytest.mark.parametrize("transcript", [None, "never-written.jsonl"])
def test_an_agent_that_wrote_nothing_is_told_nothing(hook, project, transcript):
    project.write({"PLAN.md": STALE})
    assert hook("Stop", transcript_path=transcript) == SILENT


def test_a_mistake_that_someone_else_added_later_is_not_the_agents(write, hook, project):
    write("PLAN.md", CLEAN)
    project.write({"PLAN.md": STALE})
    assert hook("Stop") == SILENT


def test_the_agents_own_mistake_outlasts_a_formatter(write, hook, project):
    write(FIRST, NO_ACTION)
    project.write({FIRST: NO_ACTION.replace("<tasks>", "\n<tasks>")})
    assert rules(hook("Stop")) == ["missing-task-element"]


def test_the_stop_leaves_out_another_plans_missing_dependency(write, hook, project):
    project.write({SECOND: gsd(2, wave=2, depends_on='"01-09"')})
    assert write(FIRST, gsd(1)) == hook("Stop") == SILENT


def test_the_record_follows_an_agent_into_another_folder(write, hook, project):
    project.write({".git/HEAD": "", "src/a.py": ""})
    write("PLAN.md", STALE)
    assert rules(hook("Stop", cwd=str(project.root / "src"))) == ["stale-status"]


@pytest.mark.parametrize(
    "outline",
    [
        "| Plan ID | Wave |\n|---|---|\n| 01-01 | 1 |\n| 01-02 | 2 |\n",
        "- **01-01**: The motor\r\n- **01-02**: The timer\r\n",
        "## Plan 01-01\n\n## Plan 01-02\n",
    ],
)
def test_chunked_planning_waits_for_the_last_plan_of_the_outline(write, hook, project, outline):
    project.write({".planning/ROADMAP.md": ROADMAP, OUTLINE: outline})
    assert write(SECOND, BEFORE_ITS_DEPENDENCY, agent_id="a") == SILENT
    assert hook("SubagentStop", agent_id="a") == SILENT
    assert write(FIRST, gsd(1), agent_id="b") == SILENT
    assert rules(hook("SubagentStop", agent_id="b")) == ["uncovered-requirement"]


@pytest.mark.parametrize(
    ("dependency", "expected"), [("01-01", []), ("01", []), ("01-07", ["unknown-dependency"])]
)
def test_chunked_planning_excuses_only_the_plans_that_it_lists(
    write, hook, project, dependency, expected
):
    project.write({OUTLINE: "| 01-01 | The motor |\n| 01-02 | The timer |\n"})
    write(SECOND, gsd(2, wave=2, depends_on=f'"{dependency}"'))
    assert rules(hook("Stop")) == expected


def test_an_outline_stops_counting_once_a_plan_has_run(write, hook, project):
    done = {f"{PHASE}/01-03-PLAN.md": gsd(3), f"{PHASE}/01-03-SUMMARY.md": SUMMARY}
    project.write({OUTLINE: "| 01-01 | The motor |\n", **done})
    write(SECOND, BEFORE_ITS_DEPENDENCY)
    assert "unknown-dependency" in rules(hook("Stop"))


def test_an_agent_that_is_sent_back_is_told_to_repeat_its_closing_marker(write, hook):
    write(FIRST, NO_ACTION)
    last = "Done.\n\n## PLANNING COMPLETE\r\n1 plan"
    request = hook("SubagentStop", last_assistant_message=last).err.splitlines()[-1]
    assert "repeat your final message in full, including its line `## PLANNING COMPLETE`" in request


@pytest.mark.parametrize(
    "event",
    [
        b"",
        b"\xff{",
        b"[]",
        pytest.param(b"[" * 100_000, id="deep"),
        b'{"hook_event_name": ["Stop"]}',
        b'{"hook_event_name": "Stop", "status": [], "workspace_roots": [3]}',
        b'{"hook_event_name": "AfterTool", "tool_name": "Bash", "duration": NaN,'
        b' "tool_input": {"command": "cd \\ud800; mv ~\\ud800 \\ud800*PLAN.md > ~\\ud800.md"}}',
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


@pytest.mark.parametrize("dialect", dialects.NAMES)
def test_every_dialects_errors_are_reported(write, hook, project, dialect):
    loaded = dialects.load(dialect)
    errors = (rule for rule in loaded.rules if rule.severity is Severity.ERROR)
    for rule in errors:  # Some examples are too short to be recognised, or are finished.
        files, _ = examples(rule.manual, loaded.example_path)
        if rule.name in {finding.rule for finding in project.write(files).findings()}:
            break
    write(*next(iter(files.items())))
    assert rule.name in rules(hook("Stop"))
