"""The benchmark must time real work: plans that are recognised, with the mistakes meant."""

import pytest

from tests.bench import plans

MISTAKES = {
    "gsd": {"invalid-value", "missing-task-element", "code-in-action", "oversized-plan"},
    "emoji": {"unknown-dependency"},
    "paqad": {"duplicate-step-id", "unknown-field"},
    "ghs": {"malformed-card"},
    "speckit": {"unknown-dependency"},
    "kiro": {"unknown-requirement"},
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
