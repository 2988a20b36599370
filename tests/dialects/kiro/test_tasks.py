import pytest

from tests.dialects.kiro.samples import TASKS, graph, lines, spec


def report(project, *tasks):
    return project.write(spec(*tasks)).report(TASKS)


def fixed(project, *tasks, unsafe=False):
    project.write(spec(*tasks)).fix(TASKS, unsafe=unsafe)
    return project.read(TASKS)


@pytest.mark.parametrize(
    "tasks",
    [
        ["- [-] 1. A", "  - [~] 1.1 B", "", "", "  - [ ]\\* 1.2 C", "    - [ ] 1.2.1 D"],
        ["- [ ] 1. A", "- [ ] 1.1 (P) B", "- [ ] 3. C", "- [ ] 3.4 D"],
        ["- [ ] **1. A**", "  - [ ] **1.1** B", "- [ ] 5a. C", "  - [ ] 5a.1 D"],
        ["## Totals", "- [ ] 1.1 A", "## Coupons", "- [ ] 2.1 B"],
        ["- [ ] 1. A", "  - [X] 404 pages load", "  * [X] Looks right"],
        ["- [ ] 1. A", "```", "- [X] 1. A", "```", "<!--", "- [X] 1. A", "-->"],
        ["- [ ] 1.合計を出す", "  - [ ] 1.1 B", "## Task 1 notes"],
    ],
)
def test_sound_lists(project, tasks):
    assert report(project, *tasks) == []


@pytest.mark.parametrize(
    ("box", "right", "safe"),
    [
        ("- [X]", "- [x]", True),
        ("- []", "- [ ]", True),
        ("* [-]", "- [-]", True),
        ("- [/]", "- [-]", False),
        ("- [✅]", "- [x]", False),
    ],
)
def test_invalid_marks(project, box, right, safe):
    assert report(project, f"{box} 1. A") == [f"error invalid-status: {box}"]
    assert fixed(project, f"{box} 1. A") == lines(f"{right if safe else box} 1. A")
    assert fixed(project, f"{box} 1. A", unsafe=True) == lines(f"{right} 1. A")


@pytest.mark.parametrize(
    ("line", "right"),
    [
        ("- [ ] 1 A", "- [ ] 1. A"),
        ("- [ ] 1.* A", "- [ ]* 1. A"),
        ("- [ ]1* A", "- [ ]* 1. A"),
        ("- [ ] * 1. A", "- [ ]* 1. A"),
        ("- [ ]\xa01. A", "- [ ] 1. A"),
        ("-[ ] 1. A", "- [ ] 1. A"),
    ],
)
def test_malformed_lines(project, line, right):
    [finding] = project.write(spec(line, "  - [ ] 1.1 B")).findings(TASKS)
    assert finding.rule == "malformed-line"
    assert f"`{right.removesuffix(' A')}`" in finding.message
    assert fixed(project, line, "  - [ ] 1.1 B") == lines(right, "  - [ ] 1.1 B")


@pytest.mark.parametrize(
    ("tasks", "expected"),
    [
        (["- [x] 1. A", "  - [-] 1.1 B"], ["warning stale-status: [x]"]),
        (["- [x] 1. A", "- [ ] 1.1 B"], ["warning stale-status: [x]"]),
        (["- [ ] 1. A", "  - [x] 1.1 B"], ["info stale-status: [ ]"]),
        (["- [x] 1. A", "  - [ ] 1.1 B", "    - [x] 1.1.1 C"], ["info stale-status: [ ]"]),
        (["- [x] 1. A", "  - [x] 1.1 B", "  - [ ]* 1.2 C"], []),
        (["- [ ] 1. A", "  - [x] 1.1 B", "  - [ ]* 1.2 C"], []),
        (["- [x]* 1. A", "  - [ ] 1.1 B"], []),
        (["- [x] ~~1. A~~ withdrawn", "  - [ ] 1.1 B"], []),
        (["- [x] 1. A", "## Later", "- [ ] 1.1 B"], []),
    ],
)
def test_parents_and_their_sub_tasks(project, tasks, expected):
    assert report(project, *tasks) == expected


def test_ticking_a_parent_is_safe_and_reopening_one_is_not(project):
    tasks = ("- [ ] 1. A", "  - [x] 1.1 B", "- [x] 2. C", "  - [ ] 2.1 D")
    assert fixed(project, *tasks) == lines("- [x] 1. A", *tasks[1:])
    assert fixed(project, *tasks, unsafe=True) == lines(
        "- [x] 1. A", tasks[1], "- [ ] 2. C", tasks[3]
    )


def test_a_repeated_parent_is_one_finding_and_takes_its_sub_tasks_along(project):
    tasks = ("- [ ] 1. A", "  - [ ] 1.1 B", "- [ ] 1. C", "  - [ ] 1.1 D", "    - _Depends: 1.1_")
    assert report(project, *tasks) == ["warning numbering: 1"]
    after = lines(*tasks[:2], "- [ ] 2. C", "  - [ ] 2.1 D", tasks[4])
    assert fixed(project, *tasks, unsafe=True) == after


def test_a_sub_task_under_another_parent_is_renumbered_in_the_graph_too(project):
    tasks = ("- [ ] 5. A", "  - [ ] 5.1 B", "  - [ ] 2.2 C", graph("5.1", "2.2"))
    assert report(project, *tasks) == ["warning numbering: 2.2"]
    assert fixed(project, *tasks, unsafe=True) == lines(*tasks).replace("2.2", "5.2")


@pytest.mark.parametrize("marks", ["x ", " x", "-x"])
def test_the_less_advanced_of_twin_lines_is_deleted(project, marks):
    twins = (f"- [{mark}] 1. A" for mark in marks)
    assert fixed(project, *twins, "  - a detail", unsafe=True) == lines(
        "- [x] 1. A", "  - a detail"
    )


@pytest.mark.parametrize(
    ("tasks", "marked"),
    [
        (["# Plan", "- [ ] Sum"], "# Plan"),
        (["# Plan", "## Task 1: A", "- [ ] 1.1 B", "## Task 2: C"], "## Task 1: A"),
    ],
)
def test_tasks_that_kiro_cannot_start(project, tasks, marked):
    assert report(project, *tasks) == [f"info no-tasks: {marked}"]
    assert project.report(TASKS, strict=True) == [f"error no-tasks: {marked}"]
