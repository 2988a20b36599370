"""The Python API."""

import pytest

import planls
from tests.cli.plans import STALE


def test_findings_are_plain_data(project):
    project.write({"PLAN.md": STALE})
    (finding,) = planls.check()
    assert isinstance(finding, planls.Finding)
    assert (finding.path, finding.rule) == (project.root / "PLAN.md", "stale-status")
    assert (finding.severity, finding.start) == (planls.Severity.ERROR, planls.Position(9, 4))
    assert planls.check("PLAN.md") == [finding]
    assert planls.check(ignore=["stale-status"]) == []


def test_wrong_arguments_raise(project):
    with pytest.raises(FileNotFoundError):
        planls.check("gone")
    with pytest.raises(ValueError, match="is not a dialect"):
        planls.check(dialect="gds")
    with pytest.raises(ValueError, match="Did you mean `numbering`"):
        planls.check(select=["numbring"])


def test_many_plans_start_no_process(project, monkeypatch):
    monkeypatch.delattr("multiprocessing.process.BaseProcess.start")
    project.write({f"{number}/PLAN.md": STALE for number in range(140)})
    assert len(planls.check()) == 140


def test_only_the_listed_names_are_exported():
    assert [getattr(planls, name).__name__ for name in planls.__all__] == planls.__all__
    with pytest.raises(AttributeError):
        _ = planls.Workspace
