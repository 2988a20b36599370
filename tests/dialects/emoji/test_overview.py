"""Why an emoji task cannot start, and where its status can be changed."""

from planls.engine.overviews import every_part

PLAN = """\
# {mark} Plan: Pond

**Depends On:** {depends_on}

## {mark} Phase 1 Dig

- {mark} Task 1.1 Mark the edge{note}
- ☐ Task 1.2 Dig the hole (depends on: Task 1.1)
"""


def overview_of(project, mark="☐", depends_on="NONE", note=""):
    project.write({"PLAN.md": PLAN.format(mark=mark, depends_on=depends_on, note=note)})
    checked = project.checked("PLAN.md")
    return checked.dialect.overview(checked.plan)


def rows(overview):
    return [(part.id, part.state, part.reason) for part in every_part(overview.parts)]


def test_every_task_waits_for_an_unfinished_plan(project):
    project.write({"first/PLAN.md": PLAN.format(mark="☐", depends_on="NONE", note="")})
    overview = overview_of(project, depends_on="first/PLAN.md")
    assert rows(overview) == [
        ("Phase 1", "waiting", "needs first/PLAN.md"),
        ("Task 1.1", "waiting", "needs first/PLAN.md"),
        ("Task 1.2", "waiting", "needs first/PLAN.md and Task 1.1"),
    ]
    assert (overview.state, overview.reason) == ("waiting", "needs first/PLAN.md")
    assert (overview.current, overview.data["next"]) == ("", None)


def test_a_failed_task_gives_its_note_as_the_reason(project):
    overview = overview_of(project, "❌", note="\n  - Blocker: the ground is frozen")
    assert rows(overview)[:2] == [
        ("Phase 1", "blocked", "Task 1.1 failed"),
        ("Task 1.1", "blocked", "the ground is frozen"),
    ]


def test_the_current_task_comes_with_its_state(project):
    said = [overview_of(project, mark).current for mark in ("☐", "⚙️", "❓", "❌")]
    states = "ready", "running", "has a question", "failed"
    assert said == [f"Task 1.1 {state}: Mark the edge" for state in states]


def test_only_a_task_with_a_move_can_change_its_status(project):
    phase, first, _ = every_part(overview_of(project, "☑").parts)
    assert (phase.can_change_status, first.can_change_status) == (False, True)
