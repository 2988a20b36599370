import subprocess
import sys

import pytest

from planls.cli import main
from tests.dialects.emoji.plans import FLAVOURS, MIDWAY, THEN, in_flavour, plan, timeless


@pytest.fixture
def run(project, capsys):
    def run(*words, file="PLAN.md"):
        status = main(["plan", file, *words])
        printed = capsys.readouterr()
        return status, printed.err if status and printed.err else printed.out

    project.write({"PLAN.md": MIDWAY})
    return run


@pytest.mark.parametrize("flavour", FLAVOURS)
@pytest.mark.parametrize(
    ("words", "value"),
    [
        (["get-plan-title"], "Search"),
        (["get-depends-on"], "NONE"),
        (["get-created"], THEN),
        (["get-updated"], THEN),
        (["get-current-phase"], "⚙️ Phase 2"),
        (["get-current-task"], "⚙️ Task 2.1"),
        (["get-plan-status"], "⚙️"),
        (["get-phase-status", "Phase 2"], "⚙️"),
        (["get-task-status", "Task 2.2"], "☐"),
        (["derive-phase-emoji", "2"], "⚙️"),
        (["derive-plan-emoji"], "⚙️"),
        (["next"], "⚙️ Task 2.1 Look a word up"),
    ],
)
def test_a_read_prints_the_bare_value(project, run, flavour, words, value):
    project.write({"PLAN.md": in_flavour(MIDWAY, flavour)})
    assert run(*words) == (0, f"{value}\n")


@pytest.mark.parametrize("flavour", FLAVOURS)
@pytest.mark.parametrize(
    ("words", "getter", "value"),
    [
        (["set-plan-title", "-x & \\1"], "get-plan-title", "-x & \\1"),
        (["set-depends-on", ""], "get-depends-on", "NONE"),
        (["set-current-task", "⚙️ Task 2.3"], "get-current-task", "☐ Task 2.3"),
        (["set-current-phase", "NONE"], "get-current-phase", "NONE"),
        (["set-task-status", "Task 2.1", "✅"], "get-current-task", "☐ Task 2.2"),
        (["set-task-status", "2.1", "error"], "get-plan-status", "❌"),
        (["set-task-status", "Task 2.1", "⚙"], "get-plan-status", "⚙️"),
        (["update-timestamp"], "get-created", THEN),
    ],
)
def test_a_write_leaves_a_sound_plan(project, run, flavour, words, getter, value):
    project.write({"PLAN.md": in_flavour(MIDWAY, flavour)})
    assert run(*words)[0] == 0
    assert run(getter) == (0, f"{value}\n")
    assert run("get-updated")[1] != f"{THEN}\n"
    assert project.report() == []


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["set-task-status", "Task 2.2", "☑"], "may go to ⚙️ or ❓"),
        (["set-task-status", "Task 2.2", "⚙️"], "waits for Task 2.1"),
        (["set-task-status", "Task 1.1", "⚙️"], "a finished task"),
        (["set-task-status", "Task 7.1", "⚙️"], "no Task 7.1"),
        (["set-task-status", "Task 2.1", "soon"], "no status"),
        (["set-task-status", "Task 2.1", ""], "no status"),
        (["set-task-status", "Task 2.1"], "takes TASK STATUS"),
        (["set-phase-status", "Phase 2", "☑"], "because Task 2.1 is ⚙️"),
        (["set-plan-title", "a\n- ☐ Task 9.9"], "one line"),
        (["set-plan-title", "\udcff"], "not valid UTF-8"),
        (["set-depends-on", "./PLAN.md"], "PLAN.md → PLAN.md"),
        (["create", "Other"], "exists already"),
        (["set-task-statsu"], "`set-task-status`"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(project, run, words, reason):
    status, message = run(*words)
    assert status == 1
    assert reason in message
    assert project.read("PLAN.md") == MIDWAY
    assert [path.name for path in project.root.iterdir()] == ["PLAN.md"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("# Notes\n", "not an emoji-status plan"),
        ("a\0b", "NUL"),
        (MIDWAY.replace("## ⚙️", "```\n## ⚙️"), "never closed"),
        (MIDWAY.replace("NONE\n", "NONE "), "share a line"),
        (MIDWAY.replace("Task 2.3", "Task 2.1"), "more than once"),
    ],
)
def test_a_file_that_cannot_be_trusted_is_left_alone(project, run, text, reason):
    project.write({"PLAN.md": text})
    assert reason in run("set-task-status", "Task 2.1", "☑")[1]
    assert project.read("PLAN.md") == text
    assert "no such file" in run("update-timestamp", file="absent/PLAN.md")[1]


def test_force_makes_any_move(run):
    assert main(["plan", "--force", "PLAN.md", "set-task-status", "Task 1.1", "☐"]) == 0
    assert run("set-task-status", "Task 2.3", "☑", "--force")[0] == 0
    assert run("get-phase-status", "Phase 1") == (0, "☐\n")


def test_a_write_reports_what_followed_and_keeps_every_other_byte(project, run):
    def saved(text):
        return "\ufeff" + f"{text}\nA note  \u2028 here".replace("\n", "\r\n")

    project.write({"PLAN.md": saved(MIDWAY)})
    _, printed = run("set-task-status", "Task 2.1", "❓")
    assert "  Phase 2: ⚙️ → ❓\n" in printed
    assert timeless(project.read("PLAN.md")) == saved(MIDWAY.replace("⚙️", "❓"))


def test_rederive_and_validate(project, run):
    project.write({"PLAN.md": MIDWAY.replace("## ☑", "## ☐")})
    status, printed = run("validate")
    assert (status, "stale-status" in printed) == (1, True)
    assert run("get-phase-status", "Phase 1") == (0, "☐\n")
    assert run("rederive-all")[0] == run("set-phase-status", "Phase 1", "☑")[0] == 0
    assert run("validate")[0] == 0
    assert timeless(project.read("PLAN.md")) == MIDWAY


def test_next_ranks_by_status_and_honours_dependencies(project, run):
    body = (
        "## ❓ Phase 1 A\n- ☐ Task 1.1 a\n- ❓ Task 1.2 b (depends on: Task 1.1)\n- ❌ Task 1.3 c\n"
    )
    project.write({"PLAN.md": plan(body)})
    assert run("next") == (0, "❌ Task 1.3 c\n")
    project.write({"PLAN.md": plan("## ☑ Phase 1 A\n- ☑ Task 1.1 a\n")})
    assert run("next") == (0, "NONE\n")
    project.write({"PLAN.md": plan("## ☐ Phase 1 A\n- ☐ Task 1.1 a (depends on: Task 1.1)\n")})
    assert run("next")[0] == 1


def test_a_created_plan_can_be_appended_to_and_run(project, run):
    name = "new/ui/PLAN.md"
    assert run("create", "Screens", file=name) == (0, "")
    assert project.report(name) == ["info empty-plan: # ☐ Plan: Screens"]
    assert run("get-current-task", file=name) == (0, "\n")
    project.write({name: project.read(name) + "## ☐ Phase 1 Draw\n- ☐ Task 1.1 Sketch\n"})
    assert run("set-task-status", "Task 1.1", "⚙️", file=name)[0] == 0
    assert project.report(name) == []


def test_twelve_parallel_writers_lose_no_update(project):
    tasks = [f"Task 1.{number}" for number in range(1, 13)]
    body = "## ☐ Phase 1 Wide\n\n" + "".join(f"- ☐ {task} Step\n" for task in tasks)
    project.write({"PLAN.md": in_flavour(plan(body), "spaced")})
    command = [sys.executable, "-m", "planls", "plan", "PLAN.md", "set-task-status"]
    writers = [subprocess.Popen([*command, task, "doing"]) for task in tasks]
    assert [writer.wait() for writer in writers] == [0] * 12
    assert project.read("PLAN.md").count("- ⚙️ Task") == 12
    assert project.report() == []
    assert [path.name for path in project.root.iterdir()] == ["PLAN.md"]
