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
        (["set-task-status", "Task 2.1", "soon"], "not a status"),
        (["set-task-status", "Task 2.1", ""], "not a status"),
        (["set-task-status", "Task 2.1"], "takes [PHASE] TASK STATUS"),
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
def test_a_file_that_cannot_be_read_in_full_is_not_changed(project, run, text, reason):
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


@pytest.mark.parametrize(
    "tasks",
    [
        "Task 2.1, Task 2.2",
        "2.1-2.2",
        "2.1..2.3",
        "2.1 2.2",
        "Task 2.1 and 2",
        "Task 2.1 onwards",
        "Task 2.1 ➖ Task 2.2",
        "Phase 2 Task 2.2, Phase 2 - Task 2.1",
        "Phase 1, Phase 2 - Task 2.1",
    ],
)
@pytest.mark.parametrize(
    "words",
    [
        ["set-task-status", None, "❓"],
        ["get-task-status", None],
        ["set-current-task", None],
        ["remove-task", None],
        ["update-task", None, "Title"],
        ["add-task-dependency", None, "Task 1.1"],
        ["remove-task-dependency", "Task 2.3", None],
    ],
)
def test_several_tasks_in_one_argument_are_refused(project, run, words, tasks):
    assert run(*(word or tasks for word in words))[0] == 1
    assert project.read("PLAN.md") == MIDWAY


@pytest.mark.parametrize("phases", ["Phase 1, Phase 2", "1-2", "1,2", "Phase 2 - Task 2.1"])
@pytest.mark.parametrize("action", ["remove-phase", "get-phase-status", "set-current-phase"])
def test_several_phases_in_one_argument_are_refused(project, run, action, phases):
    assert run(action, phases)[0] == 1
    assert project.read("PLAN.md") == MIDWAY


@pytest.mark.parametrize(
    "task", ["⚙️ Task 2.1 Look a word up", "⚙️ Phase 2 Query - ⚙️ Task 2.1", "`Task 2.1`", "2.1"]
)
def test_a_task_may_be_named_as_a_pointer_or_next_names_it(run, task):
    assert run("get-task-status", task) == (0, "⚙️\n")


@pytest.mark.parametrize("flavour", FLAVOURS)
def test_starting_and_next_wait_for_the_plans_in_depends_on(project, run, flavour):
    body = "## ☐ Phase 1 A\n\n- ☐ Task 1.1 a\n- ☐ Task 1.2 b\n"
    project.write({"PLAN.md": in_flavour(plan(body, depends_on="a/PLAN.md"), flavour)})
    for other in ({}, {"a/PLAN.md": MIDWAY}):
        project.write(other)
        for words in (["next"], ["set-task-status", "Task 1.1", "doing"]):
            status, message = run(*words)
            assert (status, "waits for a/PLAN.md" in message) == (1, True)
    assert run("set-all-statuses", "done", file="a/PLAN.md")[0] == 0
    assert run("next") == (0, "☐ Task 1.1 a\n")
    assert run("set-task-status", "Task 1.1", "doing")[0] == 0


@pytest.mark.parametrize("flavour", FLAVOURS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_removing_what_was_added_restores_the_plan(project, run, flavour, line_end):
    text = MIDWAY.replace("accents\n", "accents\n\n  ```\n  é\n  ```\n") + "\n## Notes\n\nKept.\n"
    text = in_flavour(text, flavour).replace("\n", line_end)
    project.write({"PLAN.md": text})
    for words in (
        ["add-task", "Phase 1", "Stem them"],
        ["add-task-dependency", "Task 2.2", "Task 1.2"],
        ["add-task-dependency", "Phase 1", "Task 1.2", "Task 1.1"],
        ["add-phase", "Ship"],
        ["add-task", "3", "Task 3.1", "Tag", "it"],
        ["update-task", "Task 3.1", "Publish"],
        ["update-phase", "Phase 3", "Release"],
    ):
        assert run(*words)[0] == 0
    assert project.report() == []
    assert f"```{line_end}- ☐ Task 1.2 " in project.read("PLAN.md")
    for words in (
        ["remove-phase", "3"],
        ["remove-task-dependency", "1.2", "1.1"],
        ["remove-task", "1.2"],
    ):
        assert run(*words)[0] == 0
    assert timeless(project.read("PLAN.md")).partition("<!--")[0] == text.partition("<!--")[0]
    assert project.report() == []


def test_removing_a_task_takes_only_it_and_what_refers_to_it(project, run):
    assert "  Task 2.1: ⚙️ → removed\n" in run("remove-task", "Task 2.1")[1]
    assert project.read("PLAN.md").endswith(
        "Query\n\n- ☐ Task 2.2 Rank the hits\n"
        "- ☐ Task 2.3 Page through them (depends on: Task 2.2)\n"
    )
    assert run("get-current-task") == (0, "NONE\n")


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["add-task-dependency", "Task 2.1", "Task 2.3"], "Task 2.1 → Task 2.3 → Task 2.1"),
        (["add-task-dependency", "Task 2.1", "Task 2.1"], "cycle"),
        (["add-task-dependency", "Task 2.2", "Task 2.1"], "already depends"),
        (["add-task-dependency", "Task 2.2", "Task 4.1"], "no Task 4.1"),
        (["remove-task-dependency", "Task 2.2", "Task 1.1"], "does not depend"),
        (["add-task", "Phase 2", "Task 2.1", "Again"], "already has"),
        (["add-task", "Phase 2", "Task 1.2", "Elsewhere"], "does not belong"),
        (["add-task", "Phase 2", "Task 2.4, Task 2.5", "Two"], "one task number"),
        (["add-task", "Phase 2", "Open <!-- a comment"], "does not close"),
        (["add-task", "Phase 2", "x" * 2049], "the limit"),
        (["add-phase", "Phase 2", "Again"], "already has"),
        (["add-phase", " "], "one line"),
        (["set-depends-on"], "or NONE"),
    ],
)
def test_a_change_that_would_break_the_plan_is_refused(project, run, words, reason):
    status, message = run(*words)
    assert (status, reason in message) == (1, True)
    assert project.read("PLAN.md") == MIDWAY


def test_sort_moves_each_part_with_its_notes(project, run):
    header, first, second = MIDWAY.split("## ")
    heading, _, one, two, three = second.splitlines(keepends=True)
    project.write({"PLAN.md": f"{header}## {heading}\n{three}{one}{two}\n## {first.rstrip()}\n"})
    assert run("sort")[0] == 0
    assert timeless(project.read("PLAN.md")) == MIDWAY
