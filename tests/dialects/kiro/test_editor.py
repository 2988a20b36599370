import pytest

from planls.dialects.base.symbols import RenameError
from tests.dialects.kiro.samples import (
    FOLDER,
    REQUIREMENTS,
    REQUIREMENTS_TEXT,
    TASKS,
    graph,
    lines,
    spec,
)
from tests.dialects.kit import cursor

LIST = lines(
    "- [-] 1. Totals",
    "  - [x] 1.1 Sum",
    "    - _Requirements: 1.1-1.2_",
    "  - [ ] 1.2 Round",
    "    - _Requirements: 1.3a, 2_",
    "  - [ ]* 1.3 Test",
    "- [ ] 2. Coupons",
    "  - [ ] 2.1 Apply",
    "    - _Depends: 1.1_",
    "- [ ] 3. Checkpoint",
    graph("1.1", "1.2 2.1", "1.3"),
)


def at(project, before, name=TASKS):
    files = {TASKS: LIST, REQUIREMENTS: REQUIREMENTS_TEXT}
    assert before in files[name]
    return project.write(files | {name: files[name].replace(before, f"{before}‸", 1)})


@pytest.mark.parametrize(
    ("before", "name", "expected"),
    [
        ("1.1-1.", TASKS, ["Requirement 1: Totals", "1.2 An empty cart SHALL show zero"]),
        ("3a, ", TASKS, ["Requirement 2: Coupons", "2.1 A coupon SHALL lower the total"]),
        ('["1.3', TASKS, ["Task 1.3", "not started", "optional", "wave 2", "Test"]),
        ("Depends: 1", TASKS, ["Task 1.1", "done", "wave 0", "Sum"]),
        ("- [-", TASKS, ["[-]", "in progress"]),
        ("]*", TASKS, ["Optional"]),
        ("\n2", REQUIREMENTS, ["Criterion 1.2", "[x] 1.1 Sum"]),
        ("Coupons\n\n1", REQUIREMENTS, ["Criterion 2.1", "[ ] 1.2 Round"]),
    ],
)
def test_hover(project, before, name, expected):
    assert cursor.hover(at(project, before, name)) == expected


def test_definition_and_references(project):
    assert cursor.definition(at(project, "ments: 1.3")) == "3. The total SHALL be rounded"
    assert cursor.definition(at(project, '", "2')) == "- [ ] 2.1 Apply"
    assert cursor.references(at(project, "\n3", REQUIREMENTS)) == ["- _Requirements: 1.3a, 2_"]
    assert cursor.references(at(project, "[x] 1.1")) == [
        "- _Depends: 1.1_",
        '{ "id": 0, "tasks": ["1.1"] },',
    ]


def test_renaming_a_task_takes_its_sub_tasks_and_leaves_requirements_alone(project):
    after = LIST.replace("] 1.", "] 7.").replace("* 1.", "* 7.").replace('"1.', '"7.')
    after = after.replace("Depends: 1.", "Depends: 7.")
    assert cursor.renamed(at(project, "[-] 1"), "7") == {"tasks.md": after}


@pytest.mark.parametrize("new", ["4", "1.4"])
def test_renaming_a_criterion_reaches_the_design(project, new):
    project.write({f"{FOLDER}/design.md": "**Validates: Requirements 1.3**\n"})
    assert cursor.renamed(at(project, "\n3", REQUIREMENTS), new) == {
        "requirements.md": REQUIREMENTS_TEXT.replace("3. The", "4. The"),
        "tasks.md": LIST.replace("1.3a", "1.4a"),
        "design.md": "**Validates: Requirements 1.4**\n",
    }


@pytest.mark.parametrize(
    ("before", "new", "reason"),
    [
        ("[-] 1", "2", "already has"),
        ("[-] 1", "one", "not a task number"),
        ("[x] 1.1", "2.5", "must begin `1.`"),
        ("1.1-1.2", "7", "range 1.1-1.2, on line 3"),
        ("ments: 1.3", "1", "already has"),
        ("ments: 1.3", "2.5", "not a number in requirement 1"),
    ],
)
def test_rename_is_refused(project, before, new, reason):
    with pytest.raises(RenameError, match=reason):
        cursor.renamed(at(project, before), new)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("    - _Requirements: ‸", ["1.1", "1.2", "1.3", "2.1"]),
        ("    - **Validates: Requirements 1.2, 1.‸**", ["1.1", "1.3", "2.1"]),
        ("    - _Requirements: 1.2_ ‸", []),
        ("    - _Depends: ‸", ["1.1"]),
        ("  - [ ] ‸", ["1.3"]),
        ("  - [ ]* 1.‸", ["1.3"]),
        ("- [ ] ‸", ["2."]),
        ("- [ ] 1.3 C\n- [ ] ‸", ["1.4", "2."]),
        (graph("1.1", "‸"), ["1.2", "1.1"]),
    ],
)
def test_completion(project, typed, expected):
    project.write(spec("- [ ] 1. A", "  - [ ] 1.1 B", "  - [ ] 1.2 C", typed))
    assert cursor.labels(project) == expected


@pytest.mark.parametrize(("typed", "text"), [('"1.1", ‸', '"1.2"'), ('"1.1", "1‸"', "1.2")])
def test_a_task_in_a_wave_is_completed_with_its_quotes(project, typed, text):
    project.write(spec("- [ ] 1.1 B", "- [ ] 1.2 C", graph("x").replace('"x"', typed)))
    first = cursor.completions(project)[0]
    assert (first.text or first.label) == text


@pytest.mark.parametrize(
    ("box", "titles"),
    [
        ("[ ]", ["Start 1", "Mark 1 as done", "Make 1 optional"]),
        ("[~]", ["Start 1", "Mark 1 as done", "Reopen 1", "Make 1 optional"]),
        ("[-]*", ["Mark 1 as done", "Reopen 1", "Make 1 required"]),
        ("[x]", ["Reopen 1", "Make 1 optional"]),
    ],
)
def test_only_legal_moves_are_offered(project, box, titles):
    assert list(project.write(spec(f"- {box} 1. A‸")).actions()) == titles


@pytest.mark.parametrize(
    ("before", "title", "after"),
    [
        ("[ ] [x] [ ]‸ [ ]*", "Start 1.2", "[ ] [x] [-] [ ]*"),
        ("[-] [x] [ ]‸ [ ]*", "Mark 1.2 as done", "[x] [x] [x] [ ]*"),
        ("[ ] [ ]‸ [ ] [ ]*", "Mark 1.1 as done", "[ ] [x] [ ] [ ]*"),
        ("[ ] [x] [x] [ ]\\*‸", "Mark 1.3 as done", "[x] [x] [x] [x]\\*"),
        ("[ ]‸ [x] [-] [ ]*", "Mark 1 and its sub-tasks as done", "[x] [x] [x] [ ]*"),
        ("[x] [x]‸ [x] [x]*", "Reopen 1.1", "[ ] [ ] [x] [x]*"),
        ("[x] [x] [x] [x]*‸", "Reopen 1.3", "[x] [x] [x] [ ]*"),
        ("[x]‸ [x] [x] [x]*", "Reopen 1 and its sub-tasks", "[ ] [ ] [ ] [ ]*"),
        ("[x] [x] [x] [ ]\\*‸", "Make 1.3 required", "[ ] [x] [x] [ ]"),
        ("[ ] [x] [ ]‸ [ ]", "Make 1.2 optional", "[ ] [x] [ ]* [ ]"),
    ],
)
def test_an_action_keeps_the_parent_in_step(project, before, title, after):
    def family(boxes):
        parent, *children = boxes.replace("[ ]", "[_]").split()
        rows = [f"- {parent} 1. A", *(f"  - {box} 1.{n} B" for n, box in enumerate(children, 1))]
        return lines(*rows).replace("_", " ")

    assert cursor.after_action(project.write({TASKS: family(before)}), title) == family(after)


def test_outline_and_lenses(project):
    at(project, "Sum")
    assert cursor.outline(project, TASKS)[1] == ("2 Coupons", "open", ("2.1 Apply", "open"))
    [(_, _, _, coupons)] = cursor.outline(project, REQUIREMENTS)
    assert coupons == ("Requirement 2: Coupons", "", ("2.1 A coupon SHALL lower the total", ""))
    assert cursor.lenses(project, TASKS) == ["1/2 done, 1 optional", "0/1 done"]
    assert cursor.lenses(project, REQUIREMENTS) == [
        "cited by 2 tasks, 3/3 criteria",
        "cited by 1 task, 1/1 criteria",
    ]


def test_the_first_unfinished_wave_is_ready(project):
    found = cursor.overview(at(project, "Sum"), REQUIREMENTS)
    assert cursor.states(found.parts) == {
        "1": "running",
        "1.1": "done",
        "1.2": "ready",
        "1.3": "waiting optional",
        "2": "ready",
        "2.1": "ready",
        "3": "waiting needs 1.2 and 2.1",
    }
    assert found.data == {
        "dialect": "kiro",
        "tasks": 7,
        "done": 1,
        "optional": 1,
        "finished": False,
        "ready": ["1.2", "2.1"],
    }


def test_without_a_graph_tasks_run_from_the_top(project):
    tasks = ("- [ ]* 1. A", "- [~] 2. B", "- [ ] 3. C", "- [ ] 4. D", "  - _Blocked: no key_")
    assert cursor.states(cursor.overview(project.write(spec(*tasks)), TASKS).parts) == {
        "1": "waiting optional",
        "2": "ready queued",
        "3": "waiting needs 2",
        "4": "blocked no key",
    }
