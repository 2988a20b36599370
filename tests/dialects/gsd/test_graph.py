"""Dependencies and waves."""

import pytest

from tests.dialects.gsd.plans import PHASE, path, phase, plan

SHARED = "src/index.ts"


def second(depends_on, **fields):
    return plan("02", **{"wave": 2, "depends_on": depends_on} | fields)


@pytest.mark.parametrize("token", ["03-01-Titles", "03-01-titles", "03-01", "01", '"01"'])
def test_the_three_forms_of_an_id(project, token):
    project.write({f"{PHASE}/03-01-titles-PLAN.md": plan(), path("02"): second(f"[{token}]")})
    assert project.report() == []


@pytest.mark.parametrize(
    ("folder", "first", "then", "token"),
    [
        (".planning/phases/03.1-fix", "03.1-01-PLAN.md", "03.1-02-PLAN.md", "01"),
        (".planning/phases/03A-fix", "03A-01b-PLAN.md", "03A-02-PLAN.md", "03a-01B"),
        (".planning/workstreams/web/phases/03-s", "03-01-PLAN.md", "03-02-PLAN.md", "03-01"),
        (f"{PHASE}/plans", "PLAN-01.md", "PLAN-02.md", "plans/PLAN-01.md"),
        (f"{PHASE}/plans", "PLAN-01.md", "PLAN-02.md", "01"),
        (f"{PHASE}/plans", "03-PLAN-01-index.md", "03-PLAN-02.md", "01"),
        (f"{PHASE}/plans", "PLAN-01.md", "PLAN-02.md", "PLAN-01"),
        (f"{PHASE}/plans", "PLAN-01-spell-check.md", "PLAN-02.md", "plans/PLAN-01-spell-check.md"),
        (".planning/workstreams/archive-ui/phases/03-s", "03-01-PLAN.md", "03-02-PLAN.md", "01"),
        ("drafts", "03-01-PLAN.md", "03-02-PLAN.md", "03-01"),
    ],
)
def test_every_layout_sees_its_siblings(project, folder, first, then, token):
    files = {first: plan(phase="x"), then: second(f"[{token}]", phase="x", wave=1)}
    project.write({f"{folder}/{name}": text for name, text in files.items()})
    assert project.report() == ["warning wave-mismatch: 1"]


@pytest.mark.parametrize("token", ["1", "3-1", "03-01-PLAN", "03-01-PLAN.md", "03-01-x", "03-0l"])
def test_a_misspelt_dependency_is_corrected(project, token):
    project.write(phase(plan(), second(f'["{token}"]  # first')))
    assert project.report() == [f'error unknown-dependency: "{token}"']
    project.fix(unsafe=True)
    assert project.read(path("02")) == second('["03-01"]  # first')


def test_no_guess_at_a_dependency_makes_a_cycle(project):
    project.write(phase(plan(depends_on="[03-09]"), second("[01]")))
    assert project.fix(unsafe=True) == 0


def test_a_dependency_is_corrected_before_a_conflict_is_ordered(project):
    project.write(phase(plan(writes=SHARED, depends_on="[2]"), plan("02", writes=SHARED)))
    project.fix(unsafe=True)
    assert project.read(path()) == plan(writes=SHARED, depends_on="[03-02]", wave=2)
    assert project.report() == []


def test_no_conflict_is_guessed_while_a_yaml_error_hides_the_dependencies(project):
    slipped = second("[01]", writes=SHARED).replace("depends_on", " depends_on")
    project.write(phase(plan(writes=SHARED), slipped))
    assert [finding.rule for finding in project.findings()] == ["yaml-syntax"]


def test_none_as_a_dependency_is_removed(project):
    project.write(phase(plan(depends_on="\n  - none"))).fix(unsafe=True)
    assert project.read(path()) == plan()


@pytest.mark.parametrize(
    ("token", "level"),
    [
        ("02-01", "info cross-phase"),
        ("01-04", "info cross-phase"),
        ("02-shelves", "info cross-phase"),
        ("phase-2", "info cross-phase"),
        ("02", "info cross-phase"),
        ("09-01", "error unknown"),
        ("03-07", "error unknown"),
    ],
)
def test_a_dependency_outside_the_phase(project, token, level):
    project.write(phase(plan(wave=2, depends_on=f"[{token}]")))
    project.write({".planning/phases/02-shelves/02-CONTEXT.md": ""})
    assert project.report() == [f"{level}-dependency: {token}"]


def test_a_superseded_plan_leaves_the_graph_and_gets_only_syntax_findings(project):
    project.write(phase(plan(status="Superseded", type="x", title="`a`"), second("[01]")))
    assert project.report() == ["warning superseded-dependency: 01"]
    assert project.report(path()) == ["error yaml-syntax: `a`"]


def test_a_lone_plan_says_once_that_dependencies_are_unchecked(project):
    project.write({"03-02-PLAN.md": second("[01, 07]")})
    assert project.report() == ["info unchecked-dependencies: depends_on"]


def test_a_cycle_shows_in_each_plan_with_its_path(project):
    plans = plan(depends_on="[03]"), second("[01]"), plan("03", wave=3, depends_on="[02]")
    findings = project.write(phase(*plans, plan("04", wave=9, depends_on="[03]"))).findings()
    assert [f.rule for f in findings] == ["dependency-cycle"] * 3
    assert "03-01 → 03-03 → 03-02 → 03-01" in findings[0].message


def test_a_plan_that_waits_for_itself(project):
    assert project.write(phase(plan(depends_on="[01]"))).report() == ["error dependency-cycle: 01"]


def test_raising_a_wave_is_safe_and_lowering_one_is_not(project):
    project.write(phase(plan(), second("[01]", wave=1), plan("03", wave=4)))
    assert project.report() == ["warning wave-mismatch: 1", "warning wave-mismatch: 4"]
    project.fix()
    assert project.read(path("02")) == second("[01]")
    assert project.report() == ["warning wave-mismatch: 4"]


def test_a_late_wave_is_offered_the_missing_dependency_first(project):
    (finding,) = project.write(phase(plan(), second("[]"))).findings()
    assert [fix.title for fix in finding.fixes] == [
        "Make 03-02 wait for 03-01",
        "Set the wave to 1",
        "Recompute the waves of the whole phase",
    ]
    project.fix(unsafe=True)
    assert project.read(path("02")) == second('["03-01"]')


def test_a_dropped_dependency_is_the_one_cause(project):
    project.write(phase(plan(), second("[1]"), plan("03", wave=3, depends_on="[02]")))
    assert project.report() == ["error unknown-dependency: 1"]


def test_a_phase_may_start_at_wave_zero(project):
    assert project.write(phase(plan(wave=0), second("[01]", wave=1))).report() == []


@pytest.mark.parametrize(
    ("summary", "expected"),
    [("# Done", []), ("---\nstatus: halted\n---\n", []), ("---\nstatus: blocked\n---\n", ["x"])],
)
def test_a_plan_with_a_summary_that_counts_is_skipped(project, summary, expected):
    project.write({path(): plan(type="x"), path("01", "SUMMARY"): summary})
    assert project.report() == [f"error invalid-value: {text}" for text in expected]
    assert project.report(path()) == project.report(all=True) == ["error invalid-value: x"]


@pytest.mark.parametrize("folder", ["milestones/v1.0-phases", "archive-2025", "superseded"])
def test_an_archived_plan_is_skipped(project, folder):
    project.write({f".planning/{folder}/03-search/03-01-PLAN.md": plan(type="x")})
    assert project.report() == []
    assert project.report(all=True) == ["error invalid-value: x"]


@pytest.mark.parametrize(
    ("entry", "expected"),
    [('"03-09: both append"', "03-09"), ('"03-02"', "03-02"), ('"03-01: itself"', "03-01")],
)
def test_a_coupling_needs_a_sibling_and_a_reason(project, entry, expected):
    project.write(phase(plan(coupling_justified=f"[{entry}]"), plan("02")))
    assert project.report() == [f"warning invalid-coupling: {expected}"]


def test_an_unreadable_sibling_is_still_there(project):
    project.write(phase("\0", second("[01]")))
    assert project.report() == ["error unreadable-file: \0"]


DONE = {path("01", "SUMMARY"): "# Done"}


def gap(number, wave, depends_on, **fields):
    return plan(number, wave=wave, depends_on=depends_on, gap_closure="true", **fields)


@pytest.mark.parametrize("finished", [[], ["02"], ["02", "03"]])
def test_a_gap_round_counts_again_from_one(project, finished):
    project.write(phase(plan(), gap("02", 1, "[01]"), gap("03", 2, "[02]")) | DONE)
    project.write({path(number, "SUMMARY"): "# Done" for number in finished})
    assert project.report() == project.report(all=True) == []


def test_a_finished_ordinary_plan_is_in_no_gap_round(project):
    project.write(phase(plan(), second("[01]", wave=1)) | DONE)
    assert project.report(all=True) == []
    project.write({path("02", "SUMMARY"): "# Done"})
    assert project.report(all=True) == ["warning wave-mismatch: 1"]


@pytest.mark.parametrize("all_plans", [False, True])
def test_a_stale_wave_in_a_gap_round_gets_the_rounds_number(project, all_plans):
    project.write(phase(plan(), gap("02", 1, "[01]"), gap("03", 1, "[02]")) | DONE)
    project.write({path("04"): gap("04", 9, "[03]")})
    recompute = project.checked(path("04")).diagnostics[0].problem.fixes[-1]
    assert project.fix(all=all_plans) == 1
    assert project.read(path("03")) == gap("03", 2, "[02]")
    project.apply(recompute.changes(), path("04"))
    assert project.read(path("02")) == gap("02", 1, "[01]")
    assert project.read(path("04")) == gap("04", 3, "[03]")


def test_a_new_dependency_in_a_gap_round_counts_as_the_round_does(project):
    gaps = (gap(number, 1, '["03-01"]', writes=SHARED) for number in ("02", "03"))
    project.write(phase(plan(), *gaps) | DONE).fix(unsafe=True)
    assert project.read(path("03")) == gap("03", 2, '["03-01", "03-02"]', writes=SHARED)


def test_raising_a_wave_is_not_safe_behind_a_dropped_dependency(project):
    project.write(phase(plan(), second("[1]"), plan("03", depends_on="[02]")))
    assert project.fix() == 0


def test_a_late_wave_is_a_warning_only_where_the_dependency_is_missing(project):
    project.write(phase(plan(), second("[]"), plan("03", wave=3, depends_on="[02]")))
    assert project.report() == ["warning wave-mismatch: 2", "info wave-mismatch: 3"]
    assert project.fix(unsafe=True) == 1
    assert project.report() == []


def test_a_gap_plan_that_continues_the_finished_plans_numbers_is_an_info(project):
    assert project.write(phase(plan(), gap("02", 2, "[]")) | DONE).report() == [
        "info wave-mismatch: 2"
    ]


@pytest.mark.parametrize(
    "trace", [DONE, {".planning/ROADMAP.md": "### Phase 3: Search\nFIND-01\n- [x] 03-01-PLAN.md"}]
)
def test_a_dependency_on_a_plan_that_ran_and_was_deleted_is_fine(project, trace):
    project.write({path("02"): second('["03-01"]')})
    assert project.report() == ['error unknown-dependency: "03-01"']
    assert project.write(trace).report() == []
