import pytest

from tests.dialects.speckit.samples import PLAN, SPEC, SPEC_TEXT, TASKS, feature, lines

FIRST, SECOND = "T001 [P] Edit src/a.py", "T002 [P] Edit src/a.py"
CONFLICT = ["warning wave-file-conflict: [P]"]


def report(project, *tasks, **files):
    return project.write(feature(*tasks, **files)).report()


def fixed(project, *tasks, unsafe=False):
    project.write(feature(*tasks)).fix(unsafe=unsafe)
    return project.read(TASKS)


@pytest.mark.parametrize(
    "second",
    [
        "T002 [US1] [P] Extend `src/a.py`",
        "- [ ] **T002** [P]: Add a method to ./src/a.py:40",
        "T002 [P] Add a method in src\\a.py, using src/b.py",
        "T002 [P] 合計をsrc/a.pyに追加する",
        "T002 [P] Add the Node.js shim\n  to src/a.py, per plan.md",
    ],
)
def test_ways_to_write_the_same_file(project, second):
    assert report(project, FIRST, "", "  - a detail", second) == CONFLICT


@pytest.mark.parametrize(
    "rest",
    [
        ["T002 Edit src/a.py"],
        ["T002 [P1] Edit src/a.py, unlike [P] tasks"],
        ["T002 [P] Verify src/a.py"],
        ["T002 [P] Edit src/b.py like src/a.py"],
        ["T002 [P] Edit src/a.py and src/b.py"],
        ["- [x] " + SECOND],
        ["T003 Wait", SECOND],
        ["### Later", SECOND],
        ["Then:", SECOND],
        [SECOND, "", "Tasks T001 and T002 run in parallel, in the same file."],
    ],
)
def test_tasks_that_do_not_conflict(project, rest):
    assert report(project, FIRST, *rest) == []


@pytest.mark.parametrize("length", [1, 3_000])
def test_a_box_without_an_id_ends_a_run_wherever_the_file_is_cut(project, length):
    assert report(project, f"{FIRST} {'a' * length}", "- [ ] Ask first", SECOND) == []


def test_a_conflict_is_one_finding_and_only_the_first_task_keeps_its_mark(project):
    tasks = (FIRST, SECOND + " (depends on T001)", "T003 [P] Edit src/a.py")
    [finding] = project.write(feature(*tasks)).findings()
    assert (finding.start.line, [place.start.line for place in finding.related]) == (2, [1, 3])
    assert fixed(project, *tasks) == lines(FIRST, *(t.replace(" [P]", "") for t in tasks[1:]))


@pytest.mark.parametrize(
    ("tasks", "expected"),
    [
        (["T001 A", "T002 B (depends on T009)"], ["error unknown-dependency: T009"]),
        (["T001 A", "T002 B", "  - **Dependencies**: T001, T7"], ["error unknown-dependency: T7"]),
        (["T001 A (after T002)", "T002 B"], ["warning forward-dependency: T002"]),
        (["T001 A, requires T002", "T002 B, blocked by T001"], ["error dependency-cycle: T002"]),
        (["T001 A (depends on T001)"], ["error dependency-cycle: T001"]),
        (["T001 A", "- [x] T002 B (depends on T001)"], ["warning premature-start: T001"]),
        (["T001 [P] A", "T002 [P] B (depends on T001)"], ["info parallel-dependency: [P]"]),
        (["T001 A", "T003 B", "T004 C (depends on T001-T004)"], []),
        (["T001a A", "T001b B", "T002 C (depends on T001)"], []),
        (["T001 A (depends on T040 of feature 002)"], []),
        (["T001 A", "", "Note: T008 blocks T009, and depends on T010."], []),
        (["- [x] T001 A (depends on T002)", "- [x] T002 B", "T003 C"], []),
    ],
)
def test_dependencies(project, tasks, expected):
    assert report(project, *tasks) == expected


def test_a_parallel_task_that_waits_is_an_error_under_strict(project):
    project.write(feature("T001 [P] A", "T002 [P] B (depends on T001)"))
    assert project.report(strict=True) == ["error parallel-dependency: [P]"]


def test_an_unknown_dependency_is_changed_only_by_an_unsafe_fix(project):
    tasks = ("T012 A", "T013 B (depends on T021)")
    assert fixed(project, *tasks) == lines(*tasks)
    assert fixed(project, *tasks, unsafe=True) == lines("T012 A", "T013 B (depends on T012)")


def test_repeated_ids_get_free_ones_and_an_open_copy_is_deleted(project):
    tasks = ("T001 A", "T001 B", "T001 C", "T002 D", "- [x] T002 D")
    assert report(project, *tasks) == [f"error duplicate-step-id: T00{n}" for n in (1, 1, 2)]
    assert fixed(project, *tasks, unsafe=True) == lines("T001 A", "T003 B", "T004 C", tasks[-1])


@pytest.mark.parametrize(
    "rest", [["## Summary", "T001 A"], ["- [~] T001 B"], ["- [ ] ~~T001 B~~"], ["T001-T003 All"]]
)
def test_ids_that_may_repeat(project, rest):
    assert report(project, "## Phase 1", "T001 A", *rest) == []


@pytest.mark.parametrize(
    ("line", "right", "safe"),
    [
        ("[ ] T002 B", "T002 B", True),
        ("-[x] T002 B", "- [x] T002 B", True),
        ("- [] T002 B", "T002 B", True),
        ("- [P] T002 B", "T002 [P] B", False),
    ],
)
def test_malformed_lines(project, line, right, safe):
    assert fixed(project, "T001 A", line) == lines("T001 A", right if safe else line)
    assert fixed(project, "T001 A", line, unsafe=True) == lines("T001 A", right)


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        (["Total tasks: 4"], ["info stale-total: 4"]),
        (["Total tasks: 3"], []),
        (["Total tasks: 2"], []),
        (["- [ ] An extra", "Total tasks: 4"], []),
        (["- [~] T003 Dropped", "Total tasks: 9"], []),
    ],
)
def test_totals(project, rest, expected):
    assert report(project, "T001 A", "T002a B", "T002b C", *rest) == expected


def test_a_total_with_a_breakdown_has_no_safe_fix(project):
    assert fixed(project, "T001 A", "Total tasks: 4") == lines("T001 A", "Total tasks: 1")
    assert fixed(project, "T001 A", "Total tasks: 4 (3 + 1)").endswith("4 (3 + 1)\n")


def test_tasks_as_headings_go_unchecked(project):
    assert report(project, "### T001 A") == ["info no-tasks: ### T001 A"]


def test_an_unknown_story_is_reported_once(project):
    assert report(project, "T001 [US1+US3] A", "T002 [US3] B") == ["warning unknown-story: US3"]
    assert report(project, "T001 [US3] A", spec="# Feature Specification: Cart\n") == []


@pytest.mark.parametrize(
    "heading",
    ["### US-003: Pay", "### ユーザーストーリー3 - 支払う", "### Historia 3 - Pagar (P1)"],
)
def test_ways_to_write_a_story(project, heading):
    assert report(project, "T001 [US3] A", spec=f"{SPEC_TEXT}{heading}\n") == []


def test_requirements_that_the_spec_lacks(project):
    tasks = ("T001 A (FR-001, FR-009)", "T002 B (FR-000, SC-004)", "T003 As FR-020 of spec 002")
    assert report(project, *tasks, plan="Covers FR-007.\n") == [
        "info unknown-requirement: FR-007",
        "info unknown-requirement: FR-009",
    ]


def test_a_repeated_requirement(project):
    spec = SPEC_TEXT + "- **FR-001**: The cart MUST be saved.\n"
    assert report(project, "T001 A", spec=spec) == ["warning duplicate-requirement: FR-001"]
    project.fix(unsafe=True)
    assert project.read(SPEC) == SPEC_TEXT + "- **FR-003**: The cart MUST be saved.\n"
    assert report(project, "T001 A", spec=spec + "**Created**: [DATE]\n") == []


def test_a_question_is_a_hint_until_the_feature_is_planned(project):
    marker = "[NEEDS CLARIFICATION: which currency?]"
    project.write({SPEC: f"{SPEC_TEXT}{marker}\n`{marker}`\n~~Use {marker}~~\n"})
    assert project.report(SPEC) == [f"hint open-questions: {marker}"]
    assert project.write({PLAN: marker}).report() == [f"warning open-questions: {marker}"]


def test_placeholders_wait_for_the_next_file_and_are_one_finding(project):
    project.write({SPEC: SPEC_TEXT, PLAN: "# Implementation Plan: [FEATURE]\n**Date**: [DATE]\n"})
    assert project.report() == []
    assert report(project, "T001 A") == ["warning unfilled-placeholder: [FEATURE]"]
