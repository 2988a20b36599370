import pytest

from tests.dialects.kiro.samples import FOLDER, REQUIREMENTS, REQUIREMENTS_TEXT, TASKS, lines, spec


def citing(project, line, requirements=REQUIREMENTS_TEXT):
    return project.write(spec("- [ ] 1. A", f"  - {line}", requirements=requirements))


def unknown(project, *given):
    found = citing(project, *given).report(TASKS)
    return [each.removeprefix("warning unknown-requirement: ") for each in found]


@pytest.mark.parametrize(
    "line",
    [
        "_Requirements: 1.1, 1.9_",
        "*Requirements: 1.9*",
        "_Requirements: 1.1,\r\n    1.9_",
        "_Requirements:_ R1.1, REQ-1.9",
        "**Validates: Requirements 1.1 and 1.9**",
        "**Validates:** Requirement 1.9",
        "_Refs: Requirements 1.1–1.9_",
        "Requirements: 1.1 (in part, see 7.7), 1.9.",
        "_Anforderungen: 2.x, 1.9; Design 8.8_",
        "_需求：1.1、1.9_",
        "**验证：需求 1.9**",
        "_المتطلبات: 1.9_",
        "Sum them _Requirements: 1.9_",
    ],
)
def test_ways_to_cite(project, line):
    assert unknown(project, line) == ["1.9"]


@pytest.mark.parametrize(
    "line",
    [
        "_Requirements: 1, 2.x, 1.2a, 1.1-3, 1.2-2.1_",
        "_Requirements: All, 9.9_",
        "_Requirements: 7.2.1, 9.9_",
        "_Requirements: 3 retries at most_",
        "Write `_Requirements: 9.9_` under each task",
        "See the requirements: 9.9",
    ],
)
def test_what_is_not_reported(project, line):
    assert unknown(project, line) == []


def test_the_message_says_which_numbers_exist(project):
    first, second = citing(project, "_Requirements: 1.4, 3_").findings(TASKS)
    assert "Requirement 1 has only 1.1 to 1.3." in first.message
    assert "no requirement 3, only 1 and 2." in second.message


@pytest.mark.parametrize(
    "requirements",
    [
        "## 要件1: 合計\n1. A\n2. B\n",
        "#### REQ-1\n**1.** A\n**2.** B\n",
        "### 1. Totals\n1. A\n   3. A detail\n2. B\n## Notes\n3. C\n",
        "### R1: Totals\n- R1.1: A\n- R1.2: B\n",
        "**1.1** A\n\n### 1.2 B\n",
        "### Requirement 1\n1. A\n2. B\n```\n3. C\n```\n",
    ],
)
def test_ways_to_write_criteria(project, requirements):
    assert unknown(project, "_Requirements: 1.2, 1.3_", requirements) == ["1.3"]


@pytest.mark.parametrize(
    "requirements",
    [
        "Shoppers need a total.\n",
        "### Requirement 1\nProse only.\n### Requirement 2\n1. A\n",
        "### Requirement 1\n#### Web\n1. A\n#### App\n1. B\n",
        "### Requirement 1\n1. A\n1. B\n",
    ],
)
def test_any_criterion_is_accepted_where_they_cannot_be_counted(project, requirements):
    assert citing(project, "_Requirements: 1.7_", requirements).report(TASKS) == []


def test_a_bugfix_is_cited_in_full_and_need_not_be_covered(project):
    bugfix = lines("### Defect", "1.1 A", "### Correct", "2.1 B", "### Unchanged", "3.1 C")
    tasks = lines("- [ ] 1. A", "  - _Requirements: 2.1, 3.1, 3.2_")
    project.write({TASKS: tasks, f"{FOLDER}/bugfix.md": bugfix})
    assert project.report() == ["warning unknown-requirement: 3.2"]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("_Requirements: 1.1_", ["info uncovered-requirement: Requirement 2: Coupons"]),
        ("_Requirements: 1.1-2.1_", []),
        ("_Requirements: 1.1, all others_", []),
        ("_Requirements: 1.1_\n\nRequirement 2 is built already.", []),
        ("No references", []),
    ],
)
def test_uncovered_requirements(project, line, expected):
    assert citing(project, line).report() == expected


def test_repeated_requirement_and_criterion_numbers(project):
    text = lines("### Requirement 1", "1. A", "2. B", "2. C", "### Requirement 1", "1. D")
    assert citing(project, "B", text).report() == ["warning numbering: 2", "warning numbering: 1"]
    project.fix(unsafe=True)
    after = lines("### Requirement 1", "1. A", "2. B", "3. C", "### Requirement 2", "1. D")
    assert project.read(REQUIREMENTS) == after
