"""Plans compared with the roadmap, the context and the research."""

import pytest

from tests.dialects.gsd.plans import PHASE, path, phase, plan, task, with_tasks


def roadmap(line, title="Search"):
    return f"## Phase 2: Shelves\n**Requirements**: SHELF-01\n\n## Phase 3: {title}\n{line}\n"


def config(key):
    return {".planning/config.json": f'{{"workflow": {{"{key}": false}}}}'}


@pytest.mark.parametrize(
    ("line", "missing"),
    [
        ("**Requirements**: FIND-01, FIND-02", "FIND-02"),
        ("**Requirements:** [FIND-01, FIND-02 (see RANK-01)]", "FIND-02"),
        ("**Requirements**: `FIND-01`..`FIND-03`", "FIND-02 and FIND-03"),
        ("**Requirements**: FIND-01 through FIND-02", "FIND-02"),
        ("**Requirements**: FIND-01,\n  B12", "B12"),
        ("**Requirements:**\n- FIND-01: titles\n- FIND-02", "FIND-02"),
        ("**Requirements**: FIND-01 — titles, FIND-02 — authors", "FIND-02"),
    ],
)
def test_an_unclaimed_requirement_shows_once_on_the_first_live_plan(project, line, missing):
    project.write(
        phase(plan(), plan("02", requirements="\n  - FIND-01 # FIND-02 later"), plan("03"))
    )
    project.write({".planning/ROADMAP.md": roadmap(line), path("01", "SUMMARY"): ""})
    (finding,) = project.findings()
    assert (finding.rule, finding.path.name) == ("uncovered-requirement", "03-02-PLAN.md")
    assert f"phase {missing}, which" in finding.message


@pytest.mark.parametrize(
    "line",
    [
        "**Requirements**: FIND-01 — builds on SHELF-01, SHELF-02",
        "**Requirements**: FIND-01, unlike SHELF-01",
    ],
)
def test_an_id_in_prose_is_not_the_phases(project, line):
    assert project.write(phase(plan()) | {".planning/ROADMAP.md": roadmap(line)}).report() == []


def test_coverage_is_silent_where_no_plan_claims_anything(project):
    project.write(phase(plan(requirements=None)))
    project.write({".planning/ROADMAP.md": roadmap("**Requirements**: FIND-01")})
    assert project.report() == ["info no-requirements: ---"]


@pytest.mark.parametrize(
    ("file", "title", "level"),
    [
        ("ROADMAP.md", "Anything", "hint"),
        ("milestones/v1-ROADMAP.md", "Search", "hint"),
        ("milestones/v1-ROADMAP.md", "Another third phase", "error"),
    ],
)
def test_no_requirements_is_a_hint_where_the_roadmap_gives_none(project, file, title, level):
    project.write(phase(plan(requirements="[]")))
    project.write({f".planning/{file}": roadmap("**Requirements**: TBD, see FIND-01", title)})
    assert project.report() == [f"{level} no-requirements: requirements"]


def test_a_workstream_has_its_own_roadmap(project):
    stream = ".planning/workstreams/web"
    project.write(
        {
            f"{stream}/phases/03-search/03-01-PLAN.md": plan(),
            f"{stream}/ROADMAP.md": roadmap("**Requirements**: FIND-01"),
            ".planning/ROADMAP.md": roadmap("**Requirements**: PAY-01"),
        }
    )
    assert project.report() == []


CONTEXT = """<decisions>
- **D-01:** Titles are folded to lower case before matching
- **D-02 [informational]:** The old index was slow
### Claude's Discretion
- **D-03:** The file layout
</decisions>
"""


@pytest.mark.parametrize(
    ("action", "covered"),
    [
        ("Fold them (D-01).", True),
        ("Note: titles are folded to lower case.", True),
        ("See D-011.", False),
        ("Do it. <!-- D-01 -->", False),
    ],
)
def test_a_locked_decision_must_be_cited(project, action, covered):
    project.write(with_tasks(task(action=action)) | {f"{PHASE}/03-CONTEXT.md": CONTEXT})
    assert project.report() == ([] if covered else ["info uncovered-decision: plan: 01"])
    assert project.write(config("context_coverage_gate")).report() == []


def test_nyquist_applies_to_a_researched_phase_unless_it_is_off(project):
    assert project.write(with_tasks(task(verify="npm test"))).report() == []
    project.write({f"{PHASE}/03-RESEARCH.md": "## Open Questions\n1. Stemming?\n"})
    questions = "hint open-questions: plan: 01"
    assert project.report() == [
        "hint missing-validation: plan: 01",
        questions,
        "hint no-automated-check: <verify>",
    ]
    assert project.write(config("nyquist_validation")).report() == [questions]


def test_a_context_path_may_be_made_by_a_plan(project):
    project.write({".planning/phases/02-shelves/PLAN.md": plan(phase="02", writes="src/shelf.ts")})
    lines = ["src/part01.ts", "src/shelf.ts", path("01", "SUMMARY"), "~/notes/a.md", "src/gone.ts"]
    context = "<context>\n" + "".join(f"@{line}\n" for line in lines) + "</context>\n"
    installed = "<execution_context>\n@gsd/run.md\n</execution_context>\n"
    project.write(phase(plan(), plan("02", wave=2, depends_on="[01]") + context + installed))
    assert project.report() == ["info missing-context-file: src/gone.ts"]


@pytest.mark.parametrize("pattern", ["index(?!Old)", r"(a)\1", "a" * 513])
def test_a_pattern_that_re2_refuses(project, pattern):
    link = f"{{from: src/part01.ts, to: b.ts, pattern: '{pattern}'}}"
    project.write(phase(plan(must_haves=f"\n  key_links: [{link}]")))
    assert project.report() == [f"warning invalid-link-pattern: '{pattern}'"]


def test_absent_requirements_are_one_info_unless_a_sibling_has_them(project):
    project.write(phase(plan(requirements=None), plan("02", requirements=None)))
    assert project.report() == ["info no-requirements: ---"]
    assert project.write({path("03"): plan("03")}).report() == ["warning no-requirements: ---"] * 2


LISTED = "- [ ] 03-01-PLAN.md\n- [ ] 03-02-PLAN.md\n- [ ] 03-03: Ranking\n- [ ] 03-04-PLAN.md"
LISTED += "\n**Requirements**: FIND-01"
WITH_A_HOLE = {path(): plan(), path("03"): plan("03"), ".planning/ROADMAP.md": roadmap(LISTED)}


def test_a_listed_plan_without_a_file_is_reported_when_a_later_one_has_a_file(project):
    (finding,) = project.write(WITH_A_HOLE).findings()
    assert (finding.rule, finding.path.name) == ("missing-plan", "03-01-PLAN.md")
    assert "lists 03-02, but" in finding.message


@pytest.mark.parametrize(
    "files",
    [
        {f"{PHASE}/03-PLAN-OUTLINE.md": ""},
        {path("02b"): plan("02b")},
        {path("02"): plan("02", status="superseded")},
        {".planning/ROADMAP.md": roadmap(LISTED.replace("[ ] 03-02", "[x] 03-02"))},
        {".planning/ROADMAP.md": roadmap(LISTED.replace("03-02", "FIND-02"))},
    ],
)
def test_a_listed_plan_that_is_not_missing(project, files):
    assert project.write(WITH_A_HOLE | files).report() == []


def test_an_outline_no_longer_excuses_a_missing_plan_once_one_has_run(project):
    project.write(WITH_A_HOLE | {f"{PHASE}/03-PLAN-OUTLINE.md": "", path("01", "SUMMARY"): "ok"})
    assert project.report() == ["warning missing-plan: plan: 03"]


def test_coverage_is_unknown_when_a_plan_ran_and_was_deleted(project):
    project.write({".planning/ROADMAP.md": roadmap("**Requirements**: FIND-01, FIND-02")})
    project.write({path("02"): plan("02")})
    assert project.report() == ["warning uncovered-requirement: requirements"]
    assert project.write({path("01", "SUMMARY"): "# Done"}).report() == []
