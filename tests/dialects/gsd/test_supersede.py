"""Replacing a plan by a sibling."""

import pytest

from planls.dialects.base.refactorings import RefactoringError
from tests.dialects.gsd.plans import PHASE, path, phase, plan, task


def supersede(project, by, number="01"):
    checked = project.checked(path(number))
    project.apply(checked.dialect.refactorings.supersede(checked.plan, by).changes(), path(number))


def reads(*numbers):
    return "<context>\n" + "".join(f"@{path(n, 'SUMMARY')}\n" for n in numbers) + "</context>\n"


@pytest.mark.parametrize("by", ["03-03", "03", "3", "03-03-PLAN.md", path("03")])
def test_dependents_wait_for_the_successor(project, by):
    user = plan("02", wave=2, depends_on="['03-01']") + reads("01")
    project.write(phase(plan(), user, plan("03", wave=2, depends_on="[04]"), plan("04")))
    supersede(project, by)
    assert "\nstatus: superseded\n" in project.read(path())
    assert project.read(path("02")) == plan("02", wave=3, depends_on="['03-03']") + reads("03")
    assert project.report() == []


def test_a_dependent_that_waits_for_both_names_the_successor_once(project):
    user = plan("03", wave=2, depends_on="\n  - 03-01\n  - 03-02") + reads("01", "02")
    project.write(phase(plan(), plan("02"), user))
    supersede(project, "03-02")
    assert project.read(path("03")) == plan("03", wave=2, depends_on="\n  - 03-02") + reads("02")


def test_a_successor_that_waited_for_the_old_plan_takes_its_place_in_the_order(project):
    old = plan("02", wave=2, depends_on="[03-01]")
    new = plan("03", wave=3, depends_on="[03-02]", coupling_justified='["03-02: one table"]')
    project.write(phase(plan(), old, new + reads("02")))
    supersede(project, "03-03", "02")
    expected = plan("03", wave=2, depends_on="[03-01]", coupling_justified="[]")
    assert project.read(path("03")) == expected + reads()
    assert project.report() == []


def test_plans_that_write_one_file_stay_in_their_order(project):
    old = plan("02", wave=2, depends_on="[03-01]")
    writer = plan("03", writes="src/shared.ts", wave=2, depends_on="[03-01]")
    user = plan("04", writes="src/shared.ts", wave=3, depends_on="[03-02]")
    project.write(phase(plan(), old, writer, user, plan("05")))
    supersede(project, "03-05", "02")
    assert "wave: 3\ndepends_on: [03-05, 03-03]\n" in project.read(path("04"))
    assert project.report() == []


def test_the_successor_takes_over_requirements_and_decisions_that_no_other_plan_has(project):
    old = plan(tasks=task("src/part01.ts", action="Use D-01."), requirements="[FIND-01, FIND-02]")
    roadmap = "### Phase 3: Search\n**Requirements**: FIND-01, FIND-02\n- [ ] 03-01-PLAN.md\n"
    context = "<decisions>\n- **D-01:** Keep the index in memory\n</decisions>\n"
    project.write(phase(old, plan("02")))
    project.write({".planning/ROADMAP.md": roadmap, f"{PHASE}/03-CONTEXT.md": context})
    supersede(project, "03-02")
    assert "requirements: [FIND-01, FIND-02]\n" in project.read(path("02"))
    assert "supersedes 03-01, and must carry out D-01" in project.read(path("02"))
    assert project.read(".planning/ROADMAP.md").endswith("03-01-PLAN.md (superseded by 03-02)\n")
    assert project.report() == []


def test_the_dependents_of_a_plan_that_was_superseded_by_hand_are_rewired(project):
    old = plan(status="superseded")
    project.write(phase(old, plan("02", wave=2, depends_on="[03-01]"), plan("03")))
    supersede(project, "03-03")
    assert project.read(path()) == old
    assert project.read(path("02")) == plan("02", wave=2, depends_on="[03-03]")


@pytest.mark.parametrize(
    ("by", "reason"),
    [
        ("03-01", "itself"),
        ("03-09", "no plan 03-09. Choose 03-02 or 03-03"),
        ("03-04", "superseded too"),
        ("03-03", "03-02 would have to wait for 03-03, which waits for it"),
    ],
)
def test_a_successor_that_cannot_take_over_is_refused(project, by, reason):
    chain = plan("02", wave=2, depends_on="[01]"), plan("03", wave=3, depends_on="[02]")
    project.write(phase(plan(), *chain, plan("04", status="superseded")))
    with pytest.raises(RefactoringError, match=reason):
        supersede(project, by)


def test_the_editor_offers_each_possible_successor_on_the_plan_line(project):
    chain = plan("02", wave=2, depends_on="[01]"), plan("03", wave=3, depends_on="[02]")
    project.write(phase(plan(plan="0‸1"), *chain, plan("04")))
    titles = [title for title in project.actions() if title.startswith("Supersede")]
    assert titles == ["Supersede 03-01 by 03-04", "Supersede 03-01 by 03-02"]
