"""A wrong number is one finding, and its fix keeps what every reference meant."""

import pytest

from tests.dialects.emoji.plans import MIDWAY, plan


def renumbered(project, text, culprit):
    assert project.write({"PLAN.md": text}).report() == [f"error numbering: {culprit}"]
    project.fix(unsafe=True)
    assert project.report() == []
    return project.read("PLAN.md")


@pytest.mark.parametrize("number", ["2.5", "2.3", "2,2", "2-2"])
def test_one_mistyped_number_between_right_ones(project, number):
    right = MIDWAY + "- ☐ Task 2.4 Cache (depends on: Task 2.3)\n"
    wrong = right.replace("- ☐ Task 2.2", f"- ☐ Task {number}")
    assert renumbered(project, wrong, f"Task {number}") == right


def test_a_subheading_above_a_task_is_not_a_reference(project):
    right = MIDWAY.replace("Query\n", "Query\n\n### Phase 2B\n")
    assert renumbered(project, right.replace("2.1", "2.0"), "Task 2.0") == right


def test_a_copied_phase_keeps_its_dependencies_within_itself(project):
    def phase(n):
        return (
            f"## ☐ Phase {n} Index\n\n- ☐ Task {n}.1 Split\n"
            f"- ☐ Task {n}.2 Store (depends on: Task {n}.1)\n  - as Task {n}.1 left them\n\n"
        )

    assert renumbered(project, plan(phase(1) * 2), "Phase 1") == plan(phase(1) + phase(2))


def test_a_pointer_to_a_repeated_number_follows_the_task_with_its_mark(project):
    body = "## ⚙️ Phase 1 Index\n\n- ☑ Task 1.1 Split\n- ⚙️ Task 1.2 Store\n"
    right = plan(body, "⚙️", "⚙️ Phase 1", "⚙️ Task 1.2")
    assert renumbered(project, right.replace("1.2", "1.1"), "Task 1.1") == right


@pytest.mark.parametrize("heading", ["", "## ⚙️ Query", "## ⚙️ Phase Two Query"])
def test_a_lost_heading_is_one_finding(project, heading):
    project.write({"PLAN.md": MIDWAY.replace("## ⚙️ Phase 2 Query", heading)})
    assert project.report() == ["error numbering: Task 2.1"]
    assert "If it begins Phase 2" in project.findings()[0].message


def test_a_misplaced_task_does_not_hide_another_stale_mark(project):
    text = MIDWAY.replace("## ⚙️ Phase 2 Query", "").replace("## ☑", "## ❓")
    assert project.write({"PLAN.md": text}).report() == [
        "error stale-status: ❓",
        "error numbering: Task 2.1",
    ]
