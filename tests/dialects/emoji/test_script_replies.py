"""`planls plan ACTION FILE`: the replies that callers of the two later scripts read."""

import io
import json
import sys

import pytest
from ruamel.yaml import YAML

from planls.cli import main
from tests.dialects.emoji.plans import FLAVOURS, MIDWAY, THEN, in_flavour, timeless

SPACED, COMPACT = in_flavour(MIDWAY, "spaced"), in_flavour(MIDWAY, "compact")


@pytest.fixture
def run(project, capsys):
    def run(action, *words):
        status = main(["plan", action, "PLAN.md", *words])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def ask(run):
    def ask(*words):
        status, out, err = run(*words)
        reply = json.loads(out)
        assert (status, err) == (int(reply["status"] == "error"), "")
        return reply

    return ask


@pytest.fixture
def batch(project, ask, monkeypatch):
    def batch(text):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        return ask("batch")

    return batch


def test_a_json_reply_is_one_line_with_its_marks_unescaped(project, run):
    project.write({"PLAN.md": SPACED})
    _, out, _ = run("set-task-status", "Phase 2", "Task 2.1", "DONE")
    assert (out.count("\n"), "✅" in out) == (1, True)
    assert json.loads(out) == {
        "status": "success",
        "command": "set-task-status",
        "message": "Task Task 2.1 status set to ✅",
        "path": str(project.root / "PLAN.md"),
        "value": "✅",
        "phase": "Phase 2",
        "task": "Task 2.1",
    }


@pytest.mark.parametrize(
    ("words", "value"),
    [
        (["get-task-status", "Phase 2", "Task 2.1"], "⚙️"),
        (["get-task-status", "Task 2.1", "--type", "TEXT"], "DOING"),
        (["get-phase-status", "--type=text", "Phase 1"], "done"),
        (["get-plan-current-task"], "⚙️ Task 2.1"),
        (["set-plan-current-task", "Phase 2", "Task 2.3"], "☐ Task 2.3"),
        (["set-plan-depends-on", "a/PLAN.md", "b/PLAN.md"], "a/PLAN.md, b/PLAN.md"),
        (["set-plan-created", "2021-01-01T00:00:00Z"], "2021-01-01T00:00:00Z"),
        (["set-plan-title", "\x1b[2J \x9b ##[error] \\x41"], "\x1b[2J \x9b ##[error] \\x41"),
        (["set-plan-status", "doing"], "⚙️"),
        (["set-all-statuses", "☑"], "✅"),
    ],
)
def test_the_value_of_a_json_reply(project, ask, words, value):
    project.write({"PLAN.md": SPACED})
    assert ask(*words)["value"] == value
    assert "checksum-mismatch" not in str(project.report())


@pytest.mark.parametrize(
    "words",
    [
        ["set-task-status", "Phase 1", "Task 2.1", "done"],
        ["set-task-status", "Phase 2", "Task 2.2", "done"],
        ["set-plan-status", "done"],
        ["set-plan-created", "yesterday"],
        ["get-plan-status", "--type", "loud"],
        ["create", "Again"],
        ["add-task", "Phase 2"],
    ],
)
def test_a_refusal_is_json_too(project, ask, words):
    project.write({"PLAN.md": SPACED})
    assert ask(*words)["status"] == "error"
    assert project.read("PLAN.md") == SPACED


@pytest.mark.parametrize(
    ("words", "reply"),
    [
        (["get-task-status", "Task 2.1"], "⚙️"),
        (["set-task-status", "Task 2.1", "✅"], "Set Task 2.1 status to: ☑"),
        (["set-plan-updated", THEN], f"Set updated to: {THEN}"),
        (
            ["add-task", "Phase 1", "Task 1.2 ➖ Stem ⚓ Task 1.1"],
            "Added Task 1.2 Stem to Phase 1 with status ☐",
        ),
        (["update-task", "Phase 2", "Task 2.2 ➖ Score"], "Updated Task 2.2 description to: Score"),
        (["remove-task", "Phase 2", "Task 2.3"], "Removed Task 2.3"),
    ],
)
def test_a_compact_plan_gets_one_sentence(project, run, words, reply):
    project.write({"PLAN.md": COMPACT})
    assert run(*words) == (0, f"{reply}\n", "")
    assert project.report() == []


def test_a_compact_plan_gets_errors_on_standard_error(project, run):
    project.write({"PLAN.md": COMPACT})
    assert run("remove-phase", "Phase 7") == (1, "", "Error: the plan has no Phase 7\n")


def test_a_compact_phase_may_have_a_description(project, run):
    project.write({"PLAN.md": COMPACT})
    run("add-phase", "Phase 3 ➖ Ship", "When all is green.")
    run("add-task", "Phase 3", "Tag it")
    assert "3 ➖ Ship\nWhen all is green.\n\n- ☐ Task 3.1 ➖ Tag it\n<!--" in project.read(
        "PLAN.md"
    )
    assert project.report() == []


@pytest.mark.parametrize("flavour", ["compact", "spaced"])
@pytest.mark.parametrize("action_first", [True, False])
def test_resealing_a_plan_edited_by_hand_is_reported(project, capsys, flavour, action_first):
    project.write({"PLAN.md": in_flavour(MIDWAY, flavour).replace("Search", "Find")})
    start = ["PLAN.md", "set-task-status"][:: -1 if action_first else 1]
    for mark, is_reported in (("❓", True), ("⚙️", False)):
        assert main(["plan", *start, "Task 2.1", mark]) == 0
        assert ("edited by hand" in "".join(capsys.readouterr())) is is_reported
    assert project.report() == []


def test_get_plan_has_each_scripts_keys(project, run, ask):
    project.write({"PLAN.md": SPACED})
    data = ask("get-plan", "--tree", "--type", "text")["data"]
    assert (data["emoji"], data["depends_on"], data["current_task"]) == (
        "doing",
        "NONE",
        "⚙️ Task 2.1",
    )
    assert data["phases"][0]["tasks"][0]["sub_bullets"] == ["keeps accents"]
    assert ask("get-plan")["data"]["items"][3] == {
        "type": "task",
        "phase_id": "Phase 2",
        "id": "Task 2.1",
        "emoji": "⚙️",
        "title": "Look a word up",
        "dependencies": ["Phase 1 - Task 1.1"],
    }
    project.write({"PLAN.md": COMPACT})
    listed = json.loads(run("get-plan")[1])
    assert [item["status"] for item in listed[:3]] == ["doing", "done", "done"]
    assert (listed[0]["id"], listed[-1]["depends_on"]) == ("PLAN.md", ["Task 2.1", "Task 2.2"])
    assert json.loads(run("get-plan", "--tree")[1])["plan"]["phases"][1]["id"] == "Phase 2"


@pytest.mark.parametrize("flavour", FLAVOURS)
def test_yaml_holds_what_json_does(project, run, flavour):
    project.write({"PLAN.md": in_flavour(MIDWAY.replace("Query", "No: #1 'query'"), flavour)})
    assert YAML(typ="safe").load(run("get-plan", "--yaml")[1]) == json.loads(run("get-plan")[1])


def test_check_fails_only_for_the_checksum(project, ask):
    project.write({"PLAN.md": SPACED})
    assert (ask("check")["status"], ask("check")["issues"]) == ("success", [])
    project.write({"PLAN.md": in_flavour(MIDWAY.replace("## ☑", "## ☐"), "spaced")})
    assert ask("check")["status"] == "warning"
    for text in (SPACED.replace("Search", "Find"), SPACED.partition("<!--")[0]):
        project.write({"PLAN.md": text})
        assert [level for level, _ in ask("check")["issues"]] == ["error"]
        assert ask("check", "--fix")["status"] == ask("check")["status"] == "success"


def test_check_fix_sorts_and_renumbers_without_redirecting_a_dependency(project, ask):
    body = "## ☐ Phase 1 A\n\nProse.\n\n{}\n## ☐ Phase 2 B\n\n- ☐ Task 2.1 d (depends on: {})\n"
    header = MIDWAY.partition("## ")[0].replace("⚙️", "☐")
    before = "- ☐ Task 1.4 c (depends on: Task 1.3, Task 1.9)\n  - note\n"
    before += "- ☐ Task 1.2 a\n- ☐ Task 1.3 b\n"
    after = "- ☐ Task 1.1 a\n- ☐ Task 1.2 b\n- ☐ Task 1.3 c (depends on: Task 1.2)\n  - note\n"
    project.write({"PLAN.md": in_flavour(header + body.format(before, "Task 1.4"), "spaced")})
    assert ask("check", "--fix")["status"] == "success"
    expected = in_flavour(header + body.format(after, "Phase 1 - Task 1.3"), "spaced")
    assert timeless(project.read("PLAN.md")).partition("<!--")[0] == expected.partition("<!--")[0]
    assert project.report() == []


def test_a_batch_builds_and_runs_a_plan(project, batch):
    reply = batch("""
        # A comment
        create "Site search"
        add-phase "Phase 1" Index
        add-task "Phase 1" 'Split C# and a\\b'
        add-task "Phase 1" "@types update"
        add-task-dependency "Phase 1" "Task 1.2" "Task 1.1"
        next
        set-task-status "Phase 1" "Task 1.1" ⚙️
        create Other ../PLAN.md @other/PLAN.md
    """)
    assert [result["status"] for result in reply["results"]] == ["success"] * 8
    assert reply["results"][5]["value"] == "☐ Task 1.1 Split C# and a\\b"
    assert (
        "Index\n\n- ⚙️ Task 1.1 ➖ Split C# and a\\b\n"
        "- ☐ Task 1.2 ➖ @types update ⚓ Task 1.1\n<!--" in project.read("PLAN.md")
    )
    assert project.report("PLAN.md") == []
    assert "- Depends On: ../PLAN.md" in project.read("other/PLAN.md")


def test_a_failed_step_keeps_earlier_ones_and_marks_no_task_as_failed(project, batch):
    project.write({"PLAN.md": SPACED})
    steps = [
        {"command": "get-task-status", "args": ["Phase 2", "Task 2.9"]},
        {"command": "set-plan-title", "args": ["Find"]},
        {"command": "set-task-status", "args": ["Phase 1", "Task 1.1", "doing"]},
        {"command": "sort"},
    ]
    reply = batch(json.dumps(steps))
    assert [each["status"] for each in reply["results"]] == ["error", "success", "error", "skipped"]
    assert reply["status"] == "error"
    assert "➖ Find" in project.read("PLAN.md")
    assert "❌" not in project.read("PLAN.md")


@pytest.mark.parametrize(
    "text",
    ['set-plan-title A\nadd-phase "B', "[", "{}", "[1]", '[{"command": "sort", "args": "x"}]'],
)
def test_a_batch_that_cannot_be_read_runs_no_step(project, batch, text):
    project.write({"PLAN.md": SPACED})
    assert batch(text)["status"] == "error"
    assert project.read("PLAN.md") == SPACED


def test_a_batch_may_come_from_a_file_named_before_the_plan(project, capsys):
    project.write({"PLAN.md": SPACED, "steps.txt": "\ufeffget-plan-title\r\n"})
    assert main(["plan", "batch", "--input", "steps.txt", "PLAN.md"]) == 0
    assert json.loads(capsys.readouterr().out)["results"][0]["value"] == "Search"


def test_a_plan_built_with_actions_alone_has_no_finding(project):
    for words in ["create", "Search"], ["add-phase", "Index"], ["add-task", "1", "Split"]:
        assert main(["plan", "PLAN.md", *words]) == 0
    assert project.report() == []
    assert "**Current Task:** ☐ Task 1.1\n" in project.read("PLAN.md")


def test_a_forgotten_argument_does_not_clear_the_list_of_plans(project, ask):
    project.write({"PLAN.md": SPACED})
    ask("set-plan-depends-on", "a.md")
    assert ask("set-plan-depends-on")["status"] == "error"
    assert ask("get-plan-depends-on")["value"] == "a.md"


def test_a_task_may_be_named_with_the_start_of_its_title(project, ask):
    project.write({"PLAN.md": SPACED})
    assert ask("get-task-status", "Task 2.1 Look a word")["task"] == "Task 2.1"
