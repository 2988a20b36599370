"""`planls check`: what it looks at, what it says in closing, and its exit status."""

import os

import pytest

from tests.cli.plans import (
    CLEAN,
    CONFLICT,
    EMPTY_PHASE,
    FINISHED_WITH_A_MISTAKE,
    FIRST,
    SECOND,
    STALE,
)
from tests.engine.rigging import crash, rig
from tests.platforms import WINDOWS

# The system supplies these words, and Windows and Wine each have their own.
NOT_FOUND = "" if WINDOWS else "No such file or directory"


@pytest.mark.parametrize(
    ("text", "flags", "status"),
    [
        (CLEAN, [], 0),
        (EMPTY_PHASE, [], 0),
        (EMPTY_PHASE, ["--strict"], 1),
        (STALE, [], 1),
        (STALE, ["--exit-zero"], 0),
        (STALE, ["--ignore", "stale-status"], 0),
        (STALE, ["--select", "numbering"], 0),
        (STALE, ["--select", "numbering,stale-status", "--select", "empty-phase"], 1),
        (STALE, ["--dialect", "gsd"], 0),
    ],
)
def test_exit_status(planls, project, text, flags, status):
    project.write({"PLAN.md": text})
    assert planls("check", *flags).status == status


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["gone.md", "--exit-zero"], f"error: gone.md: {NOT_FOUND}"),
        ([""], f"error: : {NOT_FOUND}"),
        (["--select", "stale-staus"], "`stale-staus` is not a rule. Did you mean `stale-status`?"),
        (["--format", "xml"], "invalid choice: 'xml'"),
        (["--fast"], "unrecognized arguments: --fast"),
        (["--diff", "--format", "json"], "cannot go with --format json"),
    ],
)
def test_bad_usage_exits_with_2_and_says_why(planls, words, message):
    status, out, err = planls("check", *words)
    assert (status, out) == (2, "")
    assert message in err


def test_wrong_settings_exit_with_2(planls, project):
    project.write({"PLAN.md": CLEAN, ".planls.toml": "stirct = true"})
    status, _, err = planls("check")
    assert status == 2
    assert err.endswith(".planls.toml: `stirct` is not a setting. Did you mean `strict`?\n")


def test_a_crash_exits_with_2_even_under_exit_zero(planls, project, monkeypatch):
    rig(monkeypatch, "emoji", crash)
    project.write({"PLAN.md": STALE})
    outcome = planls("check", "--exit-zero", "--format", "json")
    assert (outcome.status, outcome.err) == (2, "")
    assert [f["rule"] for f in outcome.json["findings"]] == ["internal-error", "stale-status"]


def test_flags_may_stand_between_paths_and_a_file_counts_once(planls, project):
    project.write({"a/PLAN.md": CLEAN, "-b/PLAN.md": CLEAN})
    assert planls("check", "a/PLAN.md", "--strict", ".").out == "Checked 2 plans: no findings.\n"
    assert planls("check", "--", "-b").out == "Checked 1 plan: no findings.\n"


def test_the_closing_lines_count_findings_and_fixes(planls, project):
    project.write({"PLAN.md": STALE, "horn/PLAN.md": EMPTY_PHASE, **CONFLICT})
    assert planls("check").out.endswith(
        "\nChecked 4 plans: 3 errors and 1 warning.\n"
        "--fix would mend 1, and --fix --unsafe-fixes 3 more.\n"
    )


def test_what_was_skipped_does_not_pass_for_clean(planls, project):
    assert planls("check") == (0, "No plans found.\n", "")
    project.write({"notes.md": "# Notes\n", **FINISHED_WITH_A_MISTAKE})
    assert planls("check", ".", "notes.md").out == (
        "No plan was checked.\n"
        "Skipped notes.md: it is not a plan.\n"
        "Skipped 1 finished plan; --all includes it.\n"
    )
    assert planls("check", ".", "notes.md", "--format", "json").json == {
        "files": [],
        "findings": [],
        "skipped": [
            {"path": FIRST, "reason": "finished"},
            {"path": "notes.md", "reason": "not-a-plan"},
        ],
    }
    assert planls("check", "--all").status == planls("check", FIRST).status == 1


def test_json_gives_places_related_places_and_fixes(planls, project):
    project.write(CONFLICT)
    report = planls("check", "--format", "json", FIRST).json
    place = {"start": {"line": 8, "column": 5}, "end": {"line": 8, "column": 16}}
    (finding,) = report["findings"]
    assert report["files"] == [{"path": FIRST, "dialect": "gsd"}]
    assert finding.items() >= {"path": FIRST, "severity": "error", **place}.items()
    assert finding["related"][0].items() >= {"path": SECOND, **place}.items()
    assert {fix["safe"] for fix in finding["fixes"]} == {False}


def test_a_path_outside_the_working_directory_is_absolute(planls, project, monkeypatch):
    project.write({"PLAN.md": CLEAN, "inner/keep": ""})
    monkeypatch.chdir("inner")
    (listed,) = planls("check", "--format", "json", "..").json["files"]
    assert listed["path"] == (project.root / "PLAN.md").as_posix()


def test_an_unreadable_folder_is_an_error_when_named_and_else_a_warning(
    planls, project, monkeypatch
):
    project.write({"PLAN.md": CLEAN, "shut/PLAN.md": STALE})
    scandir, access = os.scandir, os.access

    def refusing(path):  # File modes do not stop root, who runs the tests in a container.
        if os.path.basename(path) == "shut":
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", refusing)
        patch.setattr(os, "access", lambda path, mode: path.name != "shut" and access(path, mode))
        named, walked = planls("check", "shut"), planls("check")
    assert named == (2, "", "planls: error: shut: Permission denied\n")
    assert walked.out == "Checked 1 plan: no findings.\n"
    assert walked.err == "planls: warning: shut cannot be read, so any plans in it were missed.\n"
