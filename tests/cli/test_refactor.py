"""`planls refactor`: what it writes, what it prints, and what it refuses."""

import os
import shutil

import pytest

from planls.workspace import writing
from tests.dialects.gsd.plans import PHASE, path, phase, plan, task

TWO_TASKS = plan("01", task("src/part01.ts") * 2)
FILES = phase(TWO_TASKS, plan("02", wave=2, depends_on="[03-01]"), plan("03"))
COMMANDS = [
    ("split", path(), "--at", "2"),
    ("supersede", path(), "--by", "03-03"),
    ("rename", path(), "03-07"),
]


def on_disk(project):
    return {each.name: each.read_bytes() for each in (project.root / PHASE).iterdir()}


def test_it_names_every_file_that_it_wrote(project, planls):
    project.write(FILES)
    assert planls("refactor", *COMMANDS[0]).out.splitlines() == [
        "Split 03-01 at task 2:",
        f"  created {path('04')}",
        f"  changed {path('01')}",
        f"  changed {path('02')}",
    ]
    assert planls("refactor", "rename", path("04"), "7").out.splitlines() == [
        "Rename 03-04 to 03-07:",
        f"  renamed {path('04')} to 03-07-PLAN.md",
        f"  changed {path('02')}",
    ]
    assert project.report() == []


@pytest.mark.parametrize("command", COMMANDS)
def test_the_diff_writes_nothing_and_git_applies_it_with_the_same_result(
    project, planls, git, command
):
    before = on_disk(project.write(FILES))
    outcome = planls("refactor", *command, "--diff")
    assert (outcome.status, on_disk(project)) == (0, before)
    project.write({"change.patch": outcome.out})
    git("-c", "core.autocrlf=false", "apply", "change.patch")
    patched = on_disk(project)
    shutil.rmtree(project.root / PHASE)
    project.write(FILES)
    assert planls("refactor", *command).status == 0
    assert on_disk(project) == patched != before


@pytest.mark.parametrize("command", COMMANDS)
def test_when_one_file_cannot_be_written_none_is(project, planls, monkeypatch, command):
    before, rename = on_disk(project.write(FILES)), os.replace

    def failing(old, new):
        if os.fspath(new).endswith("03-02-PLAN.md") and not os.fspath(old).endswith("-old"):
            raise OSError(28, "No space left on device")
        rename(old, new)

    monkeypatch.setattr(writing.os, "replace", failing)
    outcome = planls("refactor", *command)
    assert (outcome.status, on_disk(project)) == (2, before)
    assert "No space left" in outcome.err


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (("split", path(), "--at", "9"), "Split at a task from 2 to 2"),
        (("supersede", path(), "--by", "03-09"), "no plan 03-09"),
        (("rename", path(), "03-02"), "03-02 already has that number"),
        (("rename", path("09"), "03-08"), "No such file"),
        (("rename", PHASE, "03-08"), "not a file"),
        (("rename", "notes.md", "03-08"), "not a plan"),
        (("rename", "PLAN.md", "03-08"), "emoji format, which has no refactorings"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(project, planls, words, reason):
    project.write(FILES | {"notes.md": "# Notes\n", "PLAN.md": "# ☐ Plan ➖ Search\n"})
    before, outcome = on_disk(project), planls("refactor", *words)
    assert (outcome.status, outcome.out, on_disk(project)) == (2, "", before)
    assert reason in outcome.err
    assert "bug" not in outcome.err
