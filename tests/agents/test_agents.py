"""The real agents, set up by `planls init`: a finding must reach the model's next request."""

import json
import shutil
import textwrap

import pytest

from tests.cli.plans import EMPTY_PHASE, FIRST, NO_ACTION, PHASE, SECOND, gsd
from tests.docs.pages import ROOT

WITH_HOOKS = ["claude", "codex", "gemini"]
ERROR = "error[missing-task-element]"
BEFORE_ITS_DEPENDENCY = gsd(2, wave=2, depends_on='"01-01"')


def write(agent, path, text):
    if agent == "codex":
        added = textwrap.indent(text, "+", lambda line: True)
        return ["apply_patch", f"*** Begin Patch\n*** Add File: {path}\n{added}*** End Patch\n"]
    tool, key = {
        "claude": ("Write", "file_path"),
        "gemini": ("write_file", "file_path"),
        "opencode": ("write", "filePath"),
    }[agent]
    return [tool, {key: str(path), "content": text}]


def shell(agent, command):
    tool, key = {
        "claude": ("Bash", "command"),
        "codex": ("exec_command", "cmd"),
        "gemini": ("run_shell_command", "command"),
    }[agent]
    return [tool, {key: command}]


def times_told(requests, text):
    """How often each request holds the text. A request repeats the whole conversation."""
    return [request.count(text) for request in requests]


@pytest.mark.parametrize("agent", [*WITH_HOOKS, "opencode"])
def test_an_error_reaches_the_next_request(run_agent, project, agent):
    script = {"PLANNER": [write(agent, project.root / FIRST, NO_ACTION), "Done."]}
    before, after, *_ = run_agent(agent, script)["PLANNER"]
    (finding,) = (each for each in project.findings() if each.severity == "error")
    assert (finding.message in before, finding.message in after) == (False, True)


@pytest.mark.parametrize("agent", WITH_HOOKS)
def test_a_warning_reaches_it_and_lets_it_stop(run_agent, project, agent):
    script = {"PLANNER": [write(agent, project.root / "PLAN.md", EMPTY_PHASE), "Done."]}
    assert times_told(run_agent(agent, script)["PLANNER"], "warning[empty-phase]") == [0, 1]


@pytest.mark.parametrize("agent", WITH_HOOKS)
def test_a_write_from_the_shell_is_noticed_and_a_read_is_not(run_agent, project, agent):
    project.write({FIRST: gsd(1), SECOND: NO_ACTION.replace("lamp1", "lamp2")})
    commands = [f"cat {SECOND}", f"cd {PHASE} && sed -i /action/d 01-01-PLAN.md"]
    script = {"PLANNER": [*(shell(agent, command) for command in commands), "Done."]}
    requests = run_agent(agent, script)["PLANNER"]
    assert times_told(requests, ERROR)[:3] == [0, 0, 1]
    assert "01-02-PLAN.md:" not in requests[-1]


@pytest.mark.parametrize("agent", WITH_HOOKS)
def test_a_command_that_fails_after_its_write_is_noticed(run_agent, project, agent):
    project.write({FIRST: gsd(1)})
    script = {"PLANNER": [shell(agent, f"sed -i /action/d {FIRST}; exit 3"), "Done."]}
    assert times_told(run_agent(agent, script)["PLANNER"], ERROR)[:2] == [0, 1]


@pytest.mark.parametrize("agent", WITH_HOOKS)
def test_a_held_back_finding_sends_it_back_once(run_agent, project, agent):
    script = {"PLANNER": [write(agent, project.root / SECOND, BEFORE_ITS_DEPENDENCY), "Done."]}
    assert times_told(run_agent(agent, script)["PLANNER"], "[unknown-dependency]") == [0, 0, 1]


def test_a_subagent_is_sent_back_for_its_plan_and_its_parent_is_not(run_agent, project):
    task = {"description": "Plan", "prompt": "PLANNER", "subagent_type": "general-purpose"}
    plan = write("claude", project.root / SECOND, BEFORE_ITS_DEPENDENCY)
    script = {"PARENT": [["Agent", task], "Done."], "PLANNER": [plan, "## PLANNING COMPLETE"]}
    requests = run_agent("claude", script)
    assert times_told(requests["PLANNER"], "its line `## PLANNING COMPLETE`") == [0, 0, 1]
    assert "[unknown-dependency]" not in requests["PARENT"][-1]


def test_codex_is_told_of_a_patch_that_its_script_applied(run_agent, project):
    """Its newer models call tools only from JavaScript, and see only what that prints."""
    _, patch = write("codex", FIRST, NO_ACTION)
    script = {"PLANNER": [["exec", f"await tools.apply_patch({json.dumps(patch)})"], "Done."]}
    requests = run_agent("codex", script, "--model=gpt-6-sol")["PLANNER"]
    assert times_told(requests, ERROR)[:2] == [0, 1]


def test_the_repository_installs_as_a_plugin(run_agent, project, tmp_path_factory):
    clone = tmp_path_factory.mktemp("clone")
    for folder in (".claude-plugin", "hooks"):
        shutil.copytree(ROOT / folder, clone / folder)
    install = [["plugin", "marketplace", "add", str(clone)], ["plugin", "install", "planls@planls"]]
    script = {"PLANNER": [write("claude", project.root / FIRST, NO_ACTION), "Done."]}
    requests = run_agent("claude", script, set_up=install)
    assert times_told(requests["PLANNER"], ERROR)[:2] == [0, 1]
