"""Reviews as models write them, which seldom follow the template exactly."""

import pytest

from tests.dialects.ghs.samples import G3, REVIEW, STATUS, bundle, review

BLOCKER = "## Medium Issues\n### Medium #1: No paging\n"
MISMATCH = "warning verdict-mismatch: "


@pytest.fixture(params=["\n", "\r\n"], ids=["lf", "crlf"])
def report(request, project):
    return lambda text: project.write({REVIEW: text.replace("\n", request.param)}).report()


@pytest.mark.parametrize(
    "verdict",
    [
        "## Verdict — PASS",
        "## Verdict\n### PASS",
        "## Verdict\nResult: PASS\n\n> PASS means no blockers; FAIL means some.",
        "## Verdict\n> **PASS**",
        "## Verdict\nFAIL = any blocker\n\nPASS",
        "## Conclusion\nThe plan is a **PASS**.",
        "## 评审结果\n**通过（PASS）**",
        "## Previous round\n- Verdict: FAIL\n## Verdict: PASS",
    ],
)
def test_the_verdict_is_found_however_it_is_set_out(report, verdict):
    assert report(f"{verdict}\n{BLOCKER}") == [f"{MISMATCH}PASS"]


def test_a_verdict_alone_on_its_line_may_be_in_any_case(report):
    assert report(f"## Verdict\nPass\n{BLOCKER}") == [f"{MISMATCH}Pass"]


@pytest.mark.parametrize(
    "text", ["It will PASS once paged.", "It does not **PASS**.", "> PASS: none\n> FAIL: some"]
)
def test_a_mention_of_pass_or_fail_is_not_a_verdict(report, text):
    assert report(f"# Review\n## Verdict\n{text}\n{BLOCKER}") == ["info missing-verdict: # Review"]


@pytest.mark.parametrize(
    "findings",
    [
        "## 🟡 Medium Issues\n### 🟡 Medium #1: No paging",
        "## Medium Issues\n### No paging\n- **Severity**: Medium",
        "## Severe Issues\n- **Severe #1**: No lock",
        "## Issue list\n1. **Severe** — No lock",
        "## Issues\n### No paging — Medium",
        "## 问题清单\n### 问题 1\n- **严重程度**：Medium",
        "## Severe #1: No lock",
        "## Issue Summary\nSevere: 0, Medium: 2, Optimization: 1",
    ],
)
def test_a_blocker_is_found_however_it_is_set_out(report, findings):
    assert report(f"## Verdict\nPASS\n{findings}\n") == [f"{MISMATCH}PASS"]
    assert report(f"## Verdict\nFAIL\n{findings}\n") == []


@pytest.mark.parametrize(
    "findings",
    [
        "## Severe Issues\nNo severe issues found.\n## Medium Issues\n本轮无。",
        "## Severe Issues\n### No severe issues\n## Medium Issues\nNone\n\n---",
        "## Severe Issues\nNone\n## Medium Issues\n### Medium #1: Paging — RESOLVED",
        "## Issue list\n### Optimization #1: A shorter name",
        "## Restatement\n## Findings\n### Severe\n- None found.\n### Medium\n- (none)",
    ],
)
def test_a_review_without_blockers_passes(report, findings):
    assert report(f"## Verdict\nPASS\n{findings}\n") == []
    assert report(f"## Verdict\nFAIL\n{findings}\n") == [f"{MISMATCH}FAIL"]


@pytest.mark.parametrize(
    "findings",
    [
        "## Issue list\n- **Severe**: would cause bugs\n- **Medium**: poor design",
        "## Severe Issues\nNone of the writes is locked.\n## Medium Issues\nNone",
        "## Findings\n### Unwarranted\nTask 2 adds a cache.\n### Severe\n### Medium",
    ],
)
@pytest.mark.parametrize("verdict", ["PASS", "FAIL"])
def test_findings_that_cannot_be_counted_give_no_mismatch(report, findings, verdict):
    assert report(f"## Verdict\n{verdict}\n{findings}\n") == []


@pytest.mark.parametrize("title", ["Medium-term caching", "S3-backed cache", "M1: too slow"])
def test_a_title_is_not_taken_for_a_label(report, title):
    text = f"## Verdict\nPASS\n## Optimization Items\n### {title}\n"
    assert report(text) == [f"warning ungraded-finding: {title}"]


def test_an_ungraded_finding_does_not_also_give_a_wrong_count(report):
    text = "Verdict: FAIL\n- Medium: 2 items\n## Issues\n### Medium #1: No paging\n### No lock\n"
    assert report(text) == ["warning ungraded-finding: No lock"]


def test_the_counts_of_an_earlier_round_are_left_alone(report):
    assert report(review("PASS") + "## Reviewer Notes\nRound 1 had:\n- Severe: 2 items\n") == []


def test_a_safe_fix_never_lowers_a_count(project):
    project.write({REVIEW: review("FAIL", 0).replace("Medium: 0", "Medium: 2")})
    assert project.report() == [f"{MISMATCH}2"]
    assert project.fix() == 0


def test_a_third_generation_bundle_asks_for_no_labels(project):
    files = bundle("reviewing", G3) | {REVIEW: "## Findings\n### Severe\n#### No lock\n"}
    assert project.write(files).report() == []


def test_the_overview_lists_open_findings_that_are_bullets(project):
    text = (
        "## Restatement\n## Findings\n### Severe\n- No lock: ADDRESSED\n- No key: NOT ADDRESSED\n"
    )
    checked = project.write(bundle("revising", G3) | {REVIEW: text}).checked(STATUS)
    _, finding, _ = checked.dialect.overview(checked.plan).parts
    assert (finding.location.span.of(text), finding.detail) == ("No key: NOT ADDRESSED", "Severe")
