"""`planls check --since`."""

import os
import shutil
from pathlib import Path

import pytest

from tests.cli.plans import (
    CLEAN,
    CONFLICT,
    EMPTY_PHASE,
    FIRST,
    NO_ACTION,
    PHASE,
    SECOND,
    STALE,
    gsd,
)

THIRD = f"{PHASE}/01-03-PLAN.md"
ACTION = "  <action>Add the function `turn`.</action>\n"
TASK = gsd()[gsd().index("<task ") : gsd().index("</tasks>")]
OTHER_TASK = TASK.replace("Drive the motor", "Oil the gears")


@pytest.fixture
def commit(project, git):
    def commit(files):
        project.write(files)
        git("add", "--all")
        git("commit", "--message=Plans")

    return commit


@pytest.fixture
def new(planls):
    """The new errors and warnings, as "file rule"."""

    def new(*words):
        outcome = planls("check", "--since=HEAD", "--level=warning", "--format=json", *words)
        return [f"{Path(f['path']).name} {f['rule']}" for f in outcome.json["findings"]]

    return new


def test_old_findings_pass_and_are_counted(planls, commit):
    commit({"PLAN.md": STALE})
    status, out, _ = planls("check", "--since", "HEAD")
    assert (status, "Left out 1 older finding" in out) == (0, True)


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: text.replace("wave:", "# A note\n\nwave:"),
        lambda text: text.replace("<tasks>\n", f"<tasks>\n{OTHER_TASK}"),
        lambda text: text.replace("Drive the motor", "Start the engine"),
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    ],
    ids=["moved lines", "a task above", "a renamed task", "other line ends"],
)
def test_an_old_finding_stays_old(project, commit, new, edit):
    commit({FIRST: NO_ACTION})
    project.write({FIRST: edit(NO_ACTION)})
    assert new() == []


def test_the_same_mistake_in_another_task_is_new(planls, project, commit, new):
    broken = OTHER_TASK.replace(ACTION, "")
    commit({FIRST: NO_ACTION.replace("<tasks>\n", f"<tasks>\n{OTHER_TASK}")})
    for second_task in (NO_ACTION, gsd()):
        project.write({FIRST: second_task.replace("<tasks>\n", f"<tasks>\n{broken}")})
        assert new() == ["01-01-PLAN.md missing-task-element"]
        assert "01-01-PLAN.md:19:" in planls("check", "--since", "HEAD").out


@pytest.mark.parametrize(
    ("old", "present", "rule"),
    [
        (gsd(depends_on='"01-07"'), gsd(depends_on='"01-08"'), "unknown-dependency"),
        (gsd().replace("wave: 1\n", ""), gsd().replace("autonomous: true\n", ""), "missing-field"),
        (NO_ACTION, gsd().replace("  <name>Drive the motor</name>\n", ""), "missing-task-element"),
        (
            *(
                gsd().replace("type:", f"{key}: 1\ntype:")
                for key in ("file_deleted", "files_delete")
            ),
            "unknown-field",
        ),
    ],
    ids=["value", "field", "element", "key"],
)
def test_another_mistake_of_the_same_rule_is_new(project, commit, new, old, present, rule):
    commit({FIRST: old})
    project.write({FIRST: present})
    assert f"01-01-PLAN.md {rule}" in new("--level=hint")


def test_a_change_causes_findings_in_an_untouched_sibling(project, commit, new):
    commit({FIRST: CONFLICT[FIRST], THIRD: gsd(3, wave=2, depends_on='"01-01"')})
    project.write({SECOND: CONFLICT[SECOND]})
    assert new() == ["01-01-PLAN.md wave-file-conflict", "01-02-PLAN.md wave-file-conflict"]
    os.remove(FIRST)
    assert new(THIRD) == ["01-03-PLAN.md unknown-dependency"]


def test_a_conflict_with_one_more_plan_is_new(project, commit, new):
    commit(CONFLICT)
    project.write({THIRD: gsd(3, file="src/lamp.py")})
    assert "01-01-PLAN.md wave-file-conflict" in new()


@pytest.mark.parametrize("staged", [False, True])
def test_renames_are_followed(project, git, commit, new, staged):
    commit({"a/PLAN.md": STALE, **CONFLICT})
    os.rename("a", "b")
    os.remove(SECOND)
    project.write({THIRD: gsd(3, file="src/lamp.py")})
    if staged:
        git("add", "--all")
    assert new() == new(FIRST) == []


def test_a_copy_of_an_old_mistake_is_new(project, commit, new):
    commit({"a/PLAN.md": STALE})
    project.write({"a/PLAN.md": STALE + "\nA note.\n", "b/b-plan.md": STALE})
    assert new() == ["b-plan.md stale-status"]


def test_only_the_new_part_of_folded_advice_is_shown(planls, project, commit):
    phases = [f"\n## ☐ Phase {number} {name}\n" for number, name in enumerate("ABCDEFGH", 2)]
    commit({".planls.toml": 'rules.empty-phase = "info"', "PLAN.md": CLEAN + "".join(phases[:7])})
    project.write({"PLAN.md": CLEAN + "".join(phases)})
    (finding,) = planls("check", "--since", "HEAD", "--format", "json").json["findings"]
    assert (finding["related"], "Phase 9" in finding["message"]) == ([], True)


def test_a_git_ignored_plan_has_no_history(project, commit, new):
    commit({".gitignore": "01-02-PLAN.md", **CONFLICT})
    assert new() == ["01-01-PLAN.md wave-file-conflict", "01-02-PLAN.md wave-file-conflict"]


def test_todays_settings_apply_to_both_versions(project, commit, new):
    commit({".planls.toml": "not toml", "PLAN.md": EMPTY_PHASE})
    project.write({".planls.toml": "strict = true"})
    assert new() == []


def test_it_works_from_a_subfolder_and_from_outside(project, commit, new, monkeypatch):
    commit({FIRST: NO_ACTION, SECOND: gsd(2)})
    project.write({SECOND: gsd(2, depends_on='"01-09"')})
    for folder, path in [(PHASE, "."), (project.root.parent, str(project.root))]:
        monkeypatch.chdir(folder)
        assert new(path) == ["01-02-PLAN.md unknown-dependency"]


def test_plans_in_a_submodule_are_compared_with_its_old_commit(project, git, commit, new):
    project.write({"lib/a/PLAN.md": STALE, "lib/b-plan.md": CLEAN})
    for words in (["init"], ["add", "."], ["commit", "--message=Plans"]):
        git(*words, cwd="lib")
    git("submodule", "add", "./lib")
    commit({})
    project.write({"lib/b-plan.md": STALE})
    assert new() == ["b-plan.md stale-status"]


def test_the_work_tree_and_the_index_are_left_alone(project, commit, new):
    commit({"PLAN.md": STALE, FIRST: gsd()})
    os.utime("PLAN.md", (1, 1))
    project.write({FIRST: NO_ACTION})

    def everything():
        return {path: path.read_bytes() for path in project.root.rglob("*") if path.is_file()}

    before = everything()
    assert new() == ["01-01-PLAN.md missing-task-element"]
    assert everything() == before


def test_fix_leaves_old_findings(planls, project, commit):
    commit({"a/PLAN.md": STALE, "b/PLAN.md": CLEAN})
    project.write({"b/PLAN.md": STALE})
    assert planls("check", "--since", "HEAD", "--fix").status == 0
    assert (project.read("a/PLAN.md"), project.read("b/PLAN.md")) == (STALE, CLEAN)


@pytest.mark.parametrize(
    "reference", ["nowhere", "", "--all", "^HEAD", "HEAD..HEAD", "HEAD:PLAN.md"]
)
def test_an_unknown_commit_is_an_error(planls, commit, reference):
    commit({"PLAN.md": CLEAN})
    status, out, err = planls("check", f"--since={reference}")
    assert (status, out, "is not a commit" in err) == (2, "", True)


def test_without_a_repository_or_without_git_it_says_so(planls, project, git, monkeypatch):
    shutil.rmtree(".git")
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(project.root.parent))
    monkeypatch.setenv("LC_ALL", "C")
    assert "not a git repository" in planls("check", "--since", "HEAD").err
    monkeypatch.setenv("PATH", "")
    status, _, err = planls("check", "--since", "HEAD")
    assert (status, "needs git" in err) == (2, True)


def test_a_fix_may_create_a_plan(planls, project, commit):
    commit({".ghs/plans/X.md": "# Plan\n"})
    project.write({".ghs/plans/X-status.json": '{"status": "approved"}'})
    assert planls("check", "--since", "HEAD", "--fix").err == ""
    assert project.read("docs/ghs/plans/X.md") == "# Plan\n"


def test_workers_that_start_afresh_know_the_old_findings(finished, project, commit):
    commit({f"{number}/PLAN.md": STALE if number else CLEAN for number in range(130)})
    project.write({"0/PLAN.md": STALE})
    setup = """
import multiprocessing, planls.engine.workers as workers
workers.cores = lambda: 2
multiprocessing.set_start_method("spawn")
"""
    report = finished("check", "--since", "HEAD", "--format", "json", setup=setup).json
    assert [finding["path"] for finding in report["findings"]] == ["0/PLAN.md"]


def test_tasks_that_differ_only_in_their_number_are_told_apart(project, commit, new):
    def plan(broken):
        tasks = {n: TASK.replace("Drive the motor", f"Task {n}") for n in (1, 2)}
        tasks[broken] = tasks[broken].replace(ACTION, "")
        return {FIRST: gsd().replace(TASK, "".join(tasks.values()))}

    commit(plan(broken=1))
    project.write(plan(broken=2))
    assert new() == ["01-01-PLAN.md missing-task-element"]


def test_a_phase_that_replaces_another_does_not_inherit_its_finding(project, commit, new):
    commit({"PLAN.md": EMPTY_PHASE})
    project.write({"PLAN.md": EMPTY_PHASE.replace("Horn", "Paint the tower and mend its stairs")})
    assert new() == ["PLAN.md empty-phase"]


def test_a_finding_about_a_file_that_moved_with_the_plan_stays_old(planls, commit):
    commit({FIRST: gsd(), f"{PHASE}/01-RESEARCH.md": "## Open Questions\n\n1. Which motor?\n"})
    os.rename(PHASE, f"{PHASE}s")
    check = ("check", "--select", "open-questions", "--format", "json")
    assert planls(*check).json["findings"] != []
    assert planls(*check, "--since", "HEAD").json["findings"] == []
