"""Which files are plans, and which of them GSD runs."""

from pathlib import PureWindowsPath

import pytest

from planls.dialects.gsd.layout import place_of
from planls.workspace import Workspace
from tests.dialects.gsd.plans import PHASE, path, plan


@pytest.mark.parametrize(
    "name",
    [
        ".planning/research/ROLLOUT-PLAN.md",
        ".planning/codebase/BACKUP-PLAN.md",
        f"{PHASE}/REPLAN-INPUTS.md",
        f"{PHASE}/03-PLAN-OUTLINE.md",
    ],
)
def test_notes_are_not_plans(project, name):
    assert project.write({name: "# Rollout\n\nWe ship on a Monday.\n"}).report() == []


@pytest.mark.parametrize(
    ("name", "summary"),
    [
        ("03-01-PLAN.md", "03-01-PLAN-SUMMARY.md"),
        ("03-01-index-PLAN.md", "03-01-SUMMARY.md"),
        ("PLAN.md", "PLAN-SUMMARY.md"),
        ("plans/PLAN-01.md", "plans/SUMMARY-01.md"),
    ],
)
def test_other_names_for_a_summary(project, name, summary):
    assert project.write({f"{PHASE}/{name}": plan(type="x")}).report() != []
    assert project.write({f"{PHASE}/{summary}": "# Done"}).report() == []


def test_a_plan_in_a_subfolder_is_moved_up_to_its_phase(project):
    name = f"{PHASE}/drafts/03-01-PLAN.md"
    (finding,) = project.write({name: plan()}).checked(name).diagnostics
    assert finding.rule == "unscheduled-plan-name"
    project.apply(finding.problem.fixes[0].changes(), name)
    assert project.read(path()) == plan()


def test_a_rename_that_changes_only_case_is_offered_where_names_ignore_case(project, monkeypatch):
    name, kind = f"{PHASE}/03-01-plan.md", Workspace.kind
    project.write({name: plan()})
    monkeypatch.setattr(
        Workspace,
        "kind",
        lambda self, at: kind(self, project.root / name if at == project.root / path() else at),
    )
    (finding,) = project.findings()
    assert [fix.title for fix in finding.fixes] == ["Rename to 03-01-PLAN.md"]


def test_no_rename_is_offered_onto_another_plan(project):
    (finding,) = project.write({f"{PHASE}/03-PLAN-01.md": plan(), path(): plan()}).findings()
    assert (finding.rule, finding.fixes) == ("unscheduled-plan-name", ())


def test_windows_paths_that_differ_in_case_are_judged_separately():
    folder = PureWindowsPath("C:/shop", PHASE)
    assert not place_of(folder / "03-01-plan.md").scheduled
    assert place_of(folder / "03-01-PLAN.md").scheduled


def test_a_copied_plan_keeps_the_old_numbers(project):
    project.write({path("02"): plan("01", phase="02-shelves")})
    assert project.report() == [f"warning plan-id-mismatch: {v}" for v in ("02-shelves", "01")]
