"""Which plans the roadmap finishes, and which of its sections is a phase's own."""

import pytest

from tests.dialects.gsd.plans import PHASE, path, plan, task, with_tasks

ROADMAP = ".planning/ROADMAP.md"
BROKEN = plan(type="x", requirements="[x]")
LIVE = ["error invalid-value: x"]


@pytest.mark.parametrize(
    "roadmap",
    [
        "- [x] **Phase 3: Search** - titles",
        "- [X] Phase 03: Search",
        "- ✅ **v1.0 Library** - Phases 1-4, 6 (shipped 2026-01-01)",
        "- v1.0 Library — Phases 1–2, 3 (SHIPPED)",
        "<details>\n<summary>v1.0 (Phases 1—3) - SHIPPED</summary>\n\n</details>",
    ],
)
def test_a_finished_phase_is_skipped_without_a_summary(project, roadmap):
    project.write({path(): BROKEN, ROADMAP: roadmap})
    assert project.report() == []
    assert project.report(all=True) == project.report(path()) == LIVE


@pytest.mark.parametrize(
    "roadmap",
    [
        "- [ ] Phase 3: Search",
        "- [x] Phase 30: Search\n- [x] Phase 3.1: Polish",
        "- v1.0 Library - Phases 1-4 (not yet shipped)",
        "- v1.0 Library - Phases 1-2, 4 (shipped)",
        "- v1.0 Library - Phases 1-4 (shipped)\n- [ ] Phase 3: Search",
        "- v1.0 Library - Phases 1-4 (shipped)\n\n## v2.0 Loans\n### Phase 3: Search",
        "```\n- [x] Phase 3: Search\n```",
        "<!--\n- [x] Phase 3: Search\n-->",
    ],
)
def test_any_other_phase_is_live(project, roadmap):
    assert project.write({path(): BROKEN, ROADMAP: roadmap}).report() == LIVE


def test_a_shipped_range_includes_an_inserted_phase(project):
    project.write({".planning/phases/02.1-fix/02.1-01-PLAN.md": BROKEN})
    assert project.write({ROADMAP: "- v1.0 - Phases 1-4 (shipped)"}).report() == []


def test_a_gap_plan_stays_live_in_a_finished_phase(project):
    project.write({path(): plan(type="x", requirements="[x]", gap_closure="true")})
    assert project.write({ROADMAP: "- [x] Phase 3: Search"}).report() == LIVE


def unclaimed(project):
    found = (f.message for f in project.findings() if f.rule == "uncovered-requirement")
    return [message.split("phase ")[1].split(",")[0] for message in found]


@pytest.mark.parametrize(
    ("folder", "heading", "other"),
    [
        ("B2B-03-search", "Phase 3: Search", "Phase 2: Shelves"),
        ("02-03-search", "Phase 2-03: Search", "Phase 2-02: Shelves"),
        ("GSD.02-03-search", "[GSD.02] 03: Search", "[GSD.01] 03: Shelves"),
        ("AUTH-101-search", "Phase AUTH-101: Search", "Phase AUTH-102: Shelves"),
        ("03-search", "Phase 3: Search", "Phase 3: Shelves"),
    ],
)
def test_a_phase_finds_its_own_section(project, folder, heading, other):
    foreign = f"### {other}\n**Requirements**: SHELF-01\n"
    own = f"### {heading}\n**Requirements**: FIND-01, FIND-02\n"
    project.write({f".planning/phases/{folder}/03-01-PLAN.md": plan(phase=folder)})
    project.write({ROADMAP: foreign + own + foreign})
    assert unclaimed(project) == ["FIND-02"]
    assert {finding.rule for finding in project.findings()} == {"uncovered-requirement"}


@pytest.mark.parametrize("fence", ["```", "~~~"])
def test_a_comment_in_a_fence_does_not_end_a_section(project, fence):
    section = f"### Phase 3: Search\n{fence}sh\n# run it\n{fence}\n"
    project.write({path(): plan(), ROADMAP: section + "**Requirements**: FIND-01, FIND-02"})
    assert unclaimed(project) == ["FIND-02"]


@pytest.mark.parametrize("fence", ["```", "~~~"])
def test_a_decision_in_a_fence_is_only_an_example(project, fence):
    context = f"<decisions>\n{fence}\n- **D-01:** Fold the titles\n{fence}\n</decisions>\n"
    assert project.write(with_tasks(task()) | {f"{PHASE}/03-CONTEXT.md": context}).report() == []
