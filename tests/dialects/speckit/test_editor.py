import pytest

from planls.dialects.base.symbols import RenameError
from tests.dialects.kit import cursor
from tests.dialects.speckit.samples import SPEC, SPEC_TEXT, TASKS, feature, lines

LIST = lines(
    "## Phase 1: Setup",
    "- [x] T001 Add db/cart.sql",
    "## Phase 2: User Story 2",
    "T002 [P] [US2] Edit src/a.py (FR-002)",
    "T003 [P] [US2] Edit src/b.py (depends on T001)",
    "T004 Join them (depends on T002-T003)",
)
PLAN_TEXT = "T001 comes first, for FR-002.\n"


def at(project, before, more=""):
    """The cursor goes after the last `before` in the task list."""
    head, found, tail = (LIST + more).rpartition(before)
    assert found
    return project.write(feature(plan=PLAN_TEXT) | {TASKS: f"{head}{found}‸{tail}"})


@pytest.mark.parametrize(
    ("before", "expected"),
    [
        ("on T001", ["T001", "done", "Phase 1: Setup", "Add db/cart.sql", "Needed by T003."]),
        ("T002 [P", ["[P]", "writes src/a.py", "T003 writes src/b.py"]),
        ("[US", ["US2", "P2", "0/2 done", "Use a coupon"]),
        (
            "(FR",
            ["FR-002", "The cart MUST accept a coupon.", "T002 (open): Edit src/a.py (FR-002)"],
        ),
        ("Join", None),
    ],
)
def test_hover(project, before, expected):
    assert cursor.hover(at(project, before)) == expected


@pytest.mark.parametrize(
    ("before", "expected"),
    [
        ("T002-T0", "- [ ] T003 [P] [US2] Edit src/b.py (depends on T001)"),
        ("[US", "### User Story 2 - Use a coupon (Priority: P2)"),
        ("(FR", "- **FR-002**: The cart MUST accept a coupon."),
        ("src/a", "a.py"),
        ("src/b", None),
    ],
)
def test_definition(project, before, expected):
    assert cursor.definition(at(project.write({"src/a.py": ""}), before)) == expected


def test_references_are_found_in_the_other_files_and_in_fences(project):
    found = cursor.references(at(project, "[x] T0", "```\nrun T001\n```\n"))
    assert found == [LIST.splitlines()[4], "run T001", PLAN_TEXT.strip()]


def test_rename_changes_every_file(project):
    assert cursor.renamed(at(project, "(FR"), "FR-010") == {
        name: text.replace("FR-002", "FR-010")
        for name, text in {"tasks.md": LIST, "spec.md": SPEC_TEXT, "plan.md": PLAN_TEXT}.items()
    }
    assert cursor.renamed(at(project, "on T001"), "T009")["tasks.md"] == LIST.replace(
        "T001", "T009"
    )


@pytest.mark.parametrize(
    ("before", "new", "reason"),
    [
        ("[ ] T002", "T009", "one end of a range"),
        ("[x] T001", "T004", "already has"),
        ("[x] T001", "first", "not a task id"),
        ("[x] T001", "T002a", "would change which tasks"),
    ],
)
def test_rename_is_refused(project, before, new, reason):
    with pytest.raises(RenameError, match=reason):
        cursor.renamed(at(project, before), new)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("- [ ] ", ["T005"]),
        ("- [ ] T005 ", ["[P]", "[US2]", "[US1]"]),
        ("- [ ] T005 [P] [U", ["[US2]", "[US1]"]),
        ("- [ ] T005 Ship (depends on T004, ", ["T003", "T002", "T001"]),
        ("- [ ] T005 Ship (FR-", ["FR-001", "FR-002"]),
        ("- [ ] T005 Ship ", []),
    ],
)
def test_completion(project, typed, expected):
    assert cursor.labels(at(project, typed, typed)) == expected


def test_the_next_id_has_the_style_of_the_file(project):
    assert cursor.labels(project.write(feature("- [ ] T-09 A", "- [ ] ‸"))) == ["T-10"]


@pytest.mark.parametrize(
    ("other", "box", "changes"),
    [
        ("x", " ", {"Mark T002 as done": "x"}),
        (" ", " ", {"Mark T002 as done": "X"}),
        (" ", "x", {"Reopen T002": " "}),
        ("X", "~", {"Mark T002 as done": "X", "Reopen T002": " "}),
    ],
)
def test_status_actions_change_one_character(project, other, box, changes):
    for title, new in changes.items():
        project.write(feature(f"- [{other}] T001 A", f"- [{box}] T002 B", "  - a det‸ail"))
        assert list(project.actions()) == list(changes)
        after = cursor.after_action(project, title)
        assert after == lines(f"- [{other}] T001 A", f"- [{new}] T002 B", "  - a detail")


def test_a_task_that_is_struck_out_has_no_action(project):
    assert project.write(feature("- [ ] ~~T001 A‸~~")).actions() == {}


def test_outline_and_lenses(project):
    at(project, "Join")
    assert cursor.outline(project, TASKS)[0] == (
        "Phase 1: Setup",
        "1/1 done",
        ("T001 Add db/cart.sql", "done"),
    )
    assert cursor.lenses(project, TASKS) == ["1/1 done", "0/3 done"]
    titles = ["no tasks", "0/2 done", "cited by 0 tasks", "cited by 1 task"]
    assert cursor.lenses(project, SPEC) == titles


def test_the_first_open_run_is_ready(project):
    found = cursor.overview(at(project, "Join"), SPEC)
    assert cursor.states(found.parts) == {
        "Phase 1": "done",
        "T001": "done",
        "Phase 2": "ready",
        "T002": "ready",
        "T003": "ready",
        "T004": "waiting needs T002 and T003",
    }
    assert found.data == {
        "dialect": "speckit",
        "tasks": 4,
        "done": 1,
        "finished": False,
        "ready": ["T002", "T003"],
        "phases": [
            {"title": "Phase 1: Setup", "tasks": 1, "done": 1},
            {"title": "Phase 2: User Story 2", "tasks": 3, "done": 0},
        ],
        "stories": [{"id": "US2", "tasks": 2, "done": 0}],
    }


def test_a_cycle_blocks_its_tasks(project):
    project.write(feature("T001 A (depends on T002)", "T002 B (depends on T001)"))
    found = cursor.states(cursor.overview(project, TASKS).parts)
    assert set(found.values()) == {"blocked in a dependency cycle"}


def test_a_feature_without_tasks_has_an_overview(project):
    found = cursor.overview(project.write({SPEC: SPEC_TEXT}), SPEC)
    assert (found.title, found.progress, found.finished) == ("Cart", "specified, no tasks", False)
