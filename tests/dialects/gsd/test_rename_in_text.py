"""Renaming a plan changes its id in running text, and leaves what only looks like it."""

import pytest

from planls.dialects.base.symbols import RenameError
from tests.dialects.gsd.plans import PHASE, path, phase, plan


def rename(project, name, new_id):
    checked = project.checked(name)
    project.apply(checked.dialect.refactorings.rename(checked.plan, new_id).changes(), name)


@pytest.mark.parametrize(
    "text",
    [
        "Built by 03-{}.",
        "(03-{}'s index), feat(03-{}): `03-{}`",
        "See 03-02/03-{} and Plan {}.",
        "@.planning/phases/03-search/03-{}-SUMMARY.md",
        "Read 03-{}-SUMMARY and [it](./03-{}-PLAN.md).",
    ],
)
@pytest.mark.parametrize("name", [path("02"), f"{PHASE}/03-CONTEXT.md"])
def test_a_mention_follows(project, name, text):
    lead = plan("02") if name == path("02") else ""
    project.write(phase(plan()) | {name: lead + text.replace("{}", "01")})
    rename(project, path(), "03-07")
    assert project.read(name) == lead + text.replace("{}", "07")


@pytest.mark.parametrize(
    "text",
    [
        "On 2026-03-01, or 03-01-2026",
        "Threat T-03-01, decision D-03-01 and task 03-01-02",
        "db/03-01-users.sql, docs/03-01.md and notes/03-01/",
        "103-01, 03-011, 03-01b and 1.03-01",
        "Phase 2 Plan 01, and plan 01 of phase 2",
    ],
)
def test_a_lookalike_stays(project, text):
    project.write(phase(plan(), plan("02") + text))
    rename(project, path(), "07")
    assert project.read(path("02")) == plan("02") + text


def test_an_id_that_reads_like_a_range_follows_only_where_it_means_the_plan(project):
    folder, text = (
        ".planning/phases/10-pay",
        "After {0}, see lines 10-12. Plan {0} takes 10-12 min.",
    )
    project.write(
        {f"{folder}/10-12-PLAN.md": plan("12"), f"{folder}/NOTES.md": text.format("10-12")}
    )
    rename(project, f"{folder}/10-12-PLAN.md", "14")
    assert project.read(f"{folder}/NOTES.md") == text.format("10-14")


def test_the_same_id_in_another_milestone_stays(project):
    def roadmap(number):
        return (
            "## v1.0 (shipped)\n### Phase 3: Login\n- [x] 03-01-PLAN.md\n"
            f"## v2.0\n### Phase 3: Search\n- [ ] 03-{number}-PLAN.md\n"
        )

    archived = {".planning/milestones/v1-phases/03-login/03-02-PLAN.md": plan("02") + "After 03-01"}
    project.write(phase(plan()) | archived)
    project.write({".planning/ROADMAP.md": roadmap("01"), ".planning/STATE.md": "Next: 03-01"})
    rename(project, path(), "07")
    assert project.read(".planning/ROADMAP.md") == roadmap("07")
    assert project.read(".planning/STATE.md") == "Next: 03-07"
    assert {name: project.read(name) for name in archived} == archived


def test_a_number_whose_summary_exists_is_refused(project):
    """Or GSD would take the plan for done."""
    project.write(phase(plan()) | {path("07", "SUMMARY"): "Done."})
    with pytest.raises(RenameError, match=r"03-07-SUMMARY\.md already exists"):
        rename(project, path(), "07")


def test_an_archived_phase_has_its_own_roadmap(project):
    name = ".planning/milestones/v1-phases/03-search/03-01-PLAN.md"
    listed = "### Phase 3: Search\n- [ ] 03-{}-PLAN.md\n".format
    archived, current = ".planning/milestones/v1-ROADMAP.md", ".planning/ROADMAP.md"
    project.write({name: plan(), archived: listed("01"), current: listed("01")})
    rename(project, name, "07")
    assert [project.read(archived), project.read(current)] == [listed("07"), listed("01")]
