"""Completion in a plan with more tasks than are worth listing."""

from planls.dialects.emoji.dialect import DIALECT
from tests.dialects.emoji.plans import plan

TASKS = "".join(f"- ☐ Task 1.{n} Step\n" for n in range(1, 301))


def offered(project, text):
    project.write({"PLAN.md": text})
    found = list(DIALECT.complete(project.checked().plan, project.cursor[1]))
    assert all(each.more for each in found)
    return [each.label.rpartition(".")[2] for each in found]


def depending_on(typed):
    return plan(f"## ☐ Phase 1 Index\n{TASKS}- ☐ Task 1.301 Last (depends on: {typed}‸\n")


def test_the_closest_tasks_are_offered(project):
    assert offered(project, depending_on("")) == [str(n) for n in range(222, 301)]


def test_typing_a_number_offers_distant_tasks(project):
    expected = ["12", *map(str, range(120, 130))]
    assert offered(project, depending_on("Task 1.12")) == expected
    assert offered(project, depending_on("Phase 1 - Task 1.12")) == expected


def test_the_pointer_is_offered_the_tasks_around_the_first_unfinished_one(project):
    tasks = TASKS.replace("☐", "☑", 200)
    text = f"# ☐ Plan: Search\n**Current Task:** ‸\n## ☐ Phase 1 Index\n{tasks}"
    assert offered(project, text) == [str(n) for n in range(161, 241)]
