"""Symbolic links that lead outside the project."""

import os
from pathlib import Path

import pytest

import planls as api
from tests.cli.plans import CLEAN, FIRST, NO_ACTION, PHASE, SECOND, STALE, gsd
from tests.support import Project

SECRET = "TOKEN=canary\nsecond\n"


@pytest.fixture
def outside(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("outside"))


@pytest.fixture(params=["repository", "plain folder"], autouse=True)
def _either_kind_of_project(request, project):
    if request.param == "repository":
        project.write({".git/config": SECRET})


def link(name, target):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).symlink_to(target)


@pytest.mark.parametrize(
    "words",
    [
        ["check"],
        ["check", "--format", "json"],
        ["check", "--format", "sarif"],
        ["check", "--format", "github"],
        ["check", "--diff", "--unsafe-fixes"],
        ["check", "--fix", "--unsafe-fixes"],
        ["status"],
    ],
    ids=" ".join,
)
def test_an_outside_file_is_neither_printed_nor_changed(planls, outside, words):
    link(FIRST, outside.write({"env": SECRET}).root / "env")
    status, out, err = planls(*words)
    assert (status, "canary" in out + err, FIRST in out + err) == (0, False, True)
    assert outside.read("env") == SECRET


def test_the_api_logs_the_link(outside, caplog):
    link(FIRST, outside.write({"env": SECRET}).root / "env")
    assert api.check() == []
    assert [record.getMessage().count("01-01-PLAN.md") for record in caplog.records] == [1]


def test_a_file_in_the_git_folder_counts_as_outside(planls, project):
    link(FIRST, project.write({".git/config": SECRET}).root / ".git/config")
    assert "canary" not in planls("check").out


def test_a_linked_folder_is_skipped_unless_it_is_named(planls, outside):
    link("more", outside.write({"PLAN.md": STALE}).root)
    assert planls("check", "--fix", "--format", "json").json["skipped"] == [
        {"path": "more", "reason": "outside-link"}
    ]
    assert outside.read("PLAN.md") == STALE
    assert "Skipped" not in planls("check", "--fix", ".", "more").out
    assert outside.read("PLAN.md") == CLEAN


def test_a_named_link_is_checked_and_fixed(planls, outside):
    link("PLAN.md", outside.write({"x.md": STALE}).root / "x.md")
    assert planls("check", "--fix", "PLAN.md").status == 0
    assert (outside.read("x.md"), os.path.islink("PLAN.md")) == (CLEAN, True)


def test_a_linked_planning_folder_is_checked_but_fixed_only_when_named(planls, outside):
    wrong = gsd(2, depends_on='"01-01"')
    outside.write({FIRST: NO_ACTION, SECOND: wrong})
    link(".planning", outside.root / ".planning")
    status, out, _ = planls("check", "--fix")
    assert (status, "missing-task-element" in out, outside.read(SECOND)) == (1, True, wrong)
    assert ".planning leads outside the project" in out
    planls("check", "--fix", ".planning")
    assert outside.read(SECOND) == gsd(2, wave=2, depends_on='"01-01"')


def test_a_planning_folder_linked_inside_the_project_is_checked_once(planls, project):
    project.write({FIRST.replace(".planning", "docs/planning"): NO_ACTION})
    link(".planning", "docs/planning")
    assert [f["path"] for f in planls("check", "--format", "json").json["files"]] == [FIRST]


def test_a_sibling_that_a_rule_reads_is_not_quoted(planls, project, outside):
    project.write({FIRST: gsd(1, file="src/a.py")})
    link(SECOND, outside.write({"p": gsd(2, file="src/a.py  # canary")}).root / "p")
    out = planls("check", FIRST).out
    assert ("canary" in out, f"Skipped {SECOND}" in out) == (False, True)


@pytest.mark.parametrize("linked", [".ghs/plans/X.md", "docs"])
def test_a_fix_copies_nothing_in_or_out(planls, project, outside, linked):
    outside.write({"private.md": f"# Plan\n\n{SECRET}"})
    project.write({".ghs/plans/X-status.json": '{"status": "approved"}'})
    if linked == "docs":
        project.write({".ghs/plans/X.md": "# Plan\n"})
    link(linked, outside.root / ("" if linked == "docs" else "private.md"))
    assert f"Skipped {linked}" in planls("check", "--fix").out
    assert (os.path.exists("docs/ghs"), os.listdir(outside.root)) == (False, ["private.md"])


@pytest.mark.parametrize("name", ["PLAN.md.lock", ".PLAN.md.planls"])
def test_a_link_in_place_of_the_lock_or_draft_creates_nothing(planls, project, outside, name):
    project.write({"PLAN.md": STALE})
    link(name, outside.root / "new")
    planls("check", "--fix")
    assert os.listdir(outside.root) == []


def test_linked_settings_count_but_their_text_is_never_shown(planls, project, outside):
    project.write({FIRST: NO_ACTION})
    link(".planls.toml", outside.write({"lint.toml": f'exclude = ["{PHASE}"]'}).root / "lint.toml")
    assert planls("check") == (0, "No plans found.\n", "")
    outside.write({"lint.toml": 'canary = "x"'})
    status, _, err = planls("check")
    assert (status, "canary" in err, "leads outside" in err) == (2, False, True)


def test_a_link_to_the_active_plan_is_checked_once_at_its_real_place(planls, project):
    project.write({"plans/a/PLAN.md": CLEAN})
    project.write({"plans/b/PLAN.md": CLEAN.replace("NONE", "../a/PLAN.md")})
    link("PLAN.md", "plans/b/PLAN.md")
    report = planls("check", "--format", "json").json
    assert [file["path"] for file in report["files"]] == ["plans/a/PLAN.md", "plans/b/PLAN.md"]
    assert "unknown-dependency" not in planls("check", "PLAN.md").out
    assert planls("status").out.count("Lighthouse") == 2


def test_a_patch_names_the_real_file(planls, project):
    project.write({"docs/notes.txt": STALE})
    link("PLAN.md", "docs/notes.txt")
    assert planls("check", "--diff").out.startswith("--- a/docs/notes.txt\n")
