"""`--fix`, `--unsafe-fixes` and `--diff`."""

import os
import subprocess

import pytest

from planls.findings import Fix, Problem
from planls.text import Span
from tests.cli.plans import CLEAN, CONFLICT, PHASE, STALE, gsd
from tests.engine.rigging import crash, rig

AS_SAVED = {
    "plain": lambda text: text,
    "crlf-and-bom": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "no-final-newline": str.rstrip,
}


@pytest.mark.parametrize("saved", AS_SAVED.values(), ids=AS_SAVED)
def test_fix_changes_only_what_it_must(planls, project, saved):
    plan = project.write({"PLAN.md": saved(STALE)}).root / "PLAN.md"
    plan.chmod(0o640)
    assert planls("check", "--fix") == (
        0,
        "Checked 1 plan: no findings.\nApplied 1 fix to 1 file.\n",
        "",
    )
    assert project.read("PLAN.md") == saved(CLEAN)
    assert plan.stat().st_mode & 0o777 == 0o640
    assert os.listdir() == ["PLAN.md"]


@pytest.mark.parametrize("saved", AS_SAVED.values(), ids=AS_SAVED)
def test_diff_writes_nothing_and_gives_a_patch_that_git_applies(planls, project, saved):
    project.write({"my plans/PLAN.md": saved(STALE)})
    status, patch, err = planls("check", "--diff", "--fix")
    assert (status, project.read("my plans/PLAN.md")) == (1, saved(STALE))
    assert "Would apply 1 fix to 1 file." in err
    subprocess.run(["git", "apply"], input=patch.encode(), check=True)
    assert project.read("my plans/PLAN.md") == saved(CLEAN)


def test_a_diff_carries_no_escape_or_workflow_command(planls, project):
    project.write({"PLAN.md": STALE.replace("Lamp\n\n", "Lamp\n\n::stop-commands::\x1b[2J\n\n")})
    assert "\n \\x3a:stop-commands::\\x1b[2J\n" in planls("check", "--diff").out


def test_a_guess_takes_both_flags_and_a_second_run_changes_nothing(planls, project):
    project.write(CONFLICT)
    for flag in ("--fix", "--unsafe-fixes"):
        assert planls("check", flag).status == 1
        assert {name: project.read(name) for name in CONFLICT} == CONFLICT
    assert planls("check", "--fix", "--unsafe-fixes").status == 0
    assert "No file was changed." in planls("check", "--fix", "--unsafe-fixes").out


def test_a_fix_that_renames_is_not_promised(planls, project):
    project.write({f"{PHASE}/01-01-plan.md": gsd()})
    out = planls("check").out
    assert ("= fix in an editor: Rename" in out, "would mend" in out) == (True, False)


def test_an_ignored_rule_is_not_fixed(planls, project):
    project.write({"PLAN.md": STALE})
    planls("check", "--fix", "--ignore", "stale-status")
    assert project.read("PLAN.md") == STALE


def test_a_file_with_two_names_is_written_once_and_its_link_stays(planls, project):
    link = project.write({"PLAN.md": STALE}).root / "same-plan.md"
    link.symlink_to("PLAN.md")
    assert planls("check", "--fix").status == 0
    assert (link.is_symlink(), project.read("PLAN.md")) == (True, CLEAN)


def test_a_file_that_cannot_be_written_is_reported_and_the_rest_are_fixed(planls, project):
    project.write({"a/PLAN.md": STALE, "a/PLAN.md.lock/in-the-way": "", "b/PLAN.md": STALE})
    status, out, err = planls("check", "--fix")
    assert (status, project.read("a/PLAN.md"), project.read("b/PLAN.md")) == (2, STALE, CLEAN)
    assert err.startswith("planls: error: cannot lock ")
    assert "Applied 1 fix to 1 file." in out


def test_a_fix_that_crashes_is_reported_and_the_rest_are_applied(planls, project, monkeypatch):
    def broken(plan):
        yield Problem(Span(0, 1), "Wrong.", [Fix("Mend", crash, safe=True)])

    rig(monkeypatch, "emoji", broken)
    project.write({"PLAN.md": STALE})
    status, _, err = planls("check", "--fix")
    assert (status, project.read("PLAN.md")) == (2, CLEAN)
    assert "PLAN.md: the fix for broken failed" in err
