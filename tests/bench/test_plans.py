"""The benchmark must time real work, so its plans must be recognised and give their findings."""

import pytest

from tests.bench import plans
from tests.bench.repository import files_of, write_source

MISTAKES = {
    "gsd": {"invalid-value", "missing-task-element", "code-in-action", "oversized-plan"},
    "emoji": {"unknown-dependency"},
    "paqad": {"duplicate-step-id", "unknown-field"},
    "ghs": {"malformed-card"},
    "speckit": {"unknown-dependency"},
    "kiro": {"unknown-requirement"},
    "openspec": {"unknown-requirement"},
}


@pytest.mark.parametrize("scale", [1, 10])
@pytest.mark.parametrize("dialect", plans.DIALECTS)
def test_a_sample_has_its_size_and_its_mistakes(project, dialect, scale):
    sample = plans.sample(dialect, scale)
    project.write(sample.files)
    assert len(sample.text.encode()) == pytest.approx(15_000 * scale, rel=0.05)
    assert project.checked(sample.name).dialect.name == dialect
    assert {finding.rule for finding in project.findings(sample.name)} == MISTAKES[dialect]


@pytest.mark.parametrize("dialect", plans.DIALECTS)
def test_a_walk_finds_each_of_many_plans(project, dialect):
    findings = project.write(plans.many(dialect, 10)).findings()
    assert len({finding.path for finding in findings}) == 10
    assert {finding.rule for finding in findings} == MISTAKES[dialect]


def test_only_the_live_phases_of_a_mostly_finished_project_have_findings(project):
    findings = project.write(plans.mostly_finished(phases=3, live=1)).findings()
    assert {finding.path.parent.name for finding in findings} == {"03-shop"}
    assert {finding.rule for finding in findings} == MISTAKES["gsd"]


@pytest.mark.parametrize(("open_main", "size"), [(True, 350_000), (False, 15_000)])
def test_the_large_main_spec_has_its_size_and_only_the_delta_has_a_mistake(
    project, open_main, size
):
    sample = plans.large_main_spec(open_main=open_main)
    assert len(sample.text.encode()) == pytest.approx(size, rel=0.05)
    assert sample.places.keys() == plans.sample("openspec").places.keys()
    assert project.write(sample.files).checked(sample.name).dialect.name == "openspec"
    assert {finding.rule for finding in project.findings()} == MISTAKES["openspec"]


def test_the_sound_plan_is_sound_and_is_checked_against_the_repository(project):
    sample = plans.sound_gsd(1)
    assert len(sample.text.encode()) == pytest.approx(15_000, rel=0.05)
    write_source(project.write(sample.files).root, count=40)
    for source in ({}, files_of(sample)):
        assert all(each.severity.is_advice for each in project.write(source).findings(sample.name))
    project.write({"package.json": "{}", "packages/package0/package.json": "{}"})
    assert "unknown-script" in {finding.rule for finding in project.findings(sample.name)}
