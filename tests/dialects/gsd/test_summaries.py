"""Plans that read, write or depend on a sibling's SUMMARY."""

import pytest

from tests.dialects.gsd.plans import path, phase, plan

FIRST = path("01", "SUMMARY")
READS_FIRST = f"<context>\n@{FIRST}\n</context>\n"


def test_reading_the_summary_of_a_plan_in_the_same_wave(project):
    project.write(phase(plan(), plan("02") + READS_FIRST))
    assert project.report() == [f"warning missing-dependency: {FIRST}"]
    project.fix(unsafe=True)
    assert project.read(path("02")) == plan("02", wave=2, depends_on='["03-01"]') + READS_FIRST


def test_a_summary_from_an_earlier_wave_needs_no_dependency(project):
    project.write(phase(plan(), plan("02"), plan("03", wave=2, depends_on="[02]") + READS_FIRST))
    assert project.report() == []


def test_a_gap_plan_may_read_the_summaries_of_an_earlier_round(project):
    project.write(phase(plan(), plan("02", gap_closure="true") + READS_FIRST) | {FIRST: "# Done"})
    assert project.report(all=True) == []


def test_an_unresolved_dependency_is_reported_instead(project):
    project.write(phase(plan(), plan("02", depends_on="[1]") + READS_FIRST))
    assert project.report() == ["error unknown-dependency: 1"]


def test_no_fix_adds_a_dependency_that_makes_a_cycle(project):
    project.write(phase(plan(wave=2, depends_on="[02]"), plan("02") + READS_FIRST))
    assert [(f.rule, f.fixes) for f in project.findings()] == [("missing-dependency", ())]


def test_another_phases_summary_is_not_a_siblings(project):
    elsewhere = ".planning/milestones/v1-phases/03-old/03-01-SUMMARY.md"
    project.write(phase(plan(), plan("02") + f"<context>\n@{elsewhere}\n</context>\n"))
    assert project.write({elsewhere: "# Done"}).report() == []


def test_a_superseded_plan_never_writes_its_summary(project):
    project.write(phase(plan(status="superseded"), plan("02") + READS_FIRST))
    assert project.report() == [f"warning superseded-dependency: {FIRST}"]
    assert project.write({FIRST: "# Half done"}).report() == []


@pytest.mark.parametrize(
    ("status", "expected"), [("failed", ["warning failed-dependency: 01"]), ("complete", [])]
)
def test_depending_on_a_failed_plan(project, status, expected):
    project.write(phase(plan(), plan("02", wave=2, depends_on="[01]")))
    assert project.write({FIRST: f"---\nstatus: {status}\n---\n"}).report() == expected


def test_a_copied_plan_would_write_its_siblings_summary(project):
    project.write(phase(plan(), plan("02") + f"<output>Write `{FIRST}`.</output>\n"))
    assert project.report() == ["warning plan-id-mismatch: 03-01-SUMMARY.md"]
    project.fix(unsafe=True)
    assert f"`{path('02', 'SUMMARY')}`" in project.read(path("02"))


@pytest.mark.parametrize("own", ["03-02-SUMMARY.md", "{phase}-{plan}-SUMMARY.md"])
def test_an_output_may_mention_a_siblings_summary_beside_its_own(project, own):
    project.write(phase(plan(), plan("02") + f"<output>As in {FIRST}, write {own}.</output>\n"))
    assert project.report() == []
