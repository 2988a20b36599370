import pytest

from planls.dialects.emoji.dialect import DIALECT
from tests.dialects.emoji.plans import MIDWAY, in_flavour, plan

START = "## ☐ Phase 1 Index\n\n- ☐ Task 1.1 Split\n"


@pytest.mark.parametrize(
    ("written", "left"),
    [
        (" (depends on: Phase 4 - Task 4.1)", ""),
        (" (depends on: Task 1.1, Phase 4 - Task 4.1)", " (depends on: Task 1.1)"),
        (" (depends on: Phase 4 - Task 4.1 , Task 1.1)", " (depends on: Task 1.1)"),
        ("\n  (depends on: Phase 4 - Task 4.1)", ""),
        ("\n  - (depends on: Phase 4 - Task 4.1)\n  - a note", "\n  - a note"),
        ("\n  - Depends on: Phase 4 - Task 4.1", ""),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_dependency_on_a_task_that_does_not_exist(project, written, left, newline):
    def text(ending):
        return plan(f"{START}- ☐ Task 1.2 Store{ending}\n").replace("\n", newline)

    project.write({"PLAN.md": text(written)})
    assert project.report() == ["error unknown-dependency: Phase 4 - Task 4.1"]
    project.fix(unsafe=True)
    assert project.read("PLAN.md") == text(left)


def test_the_phase_in_a_reference_must_be_the_tasks_own(project):
    project.write({"PLAN.md": MIDWAY.replace("Phase 1 - Task", "Phase 2 - Task")})
    assert project.report() == ["error unknown-dependency: Phase 2 - Task 1.1"]
    project.fix(unsafe=True)
    assert project.read("PLAN.md") == MIDWAY


def test_only_the_spaced_flavour_warns_of_a_bare_reference_to_another_phase(project):
    bare = MIDWAY.replace("Phase 1 - Task", "Task")
    project.write({f"{name}/PLAN.md": in_flavour(bare, name) for name in ("colon", "compact")})
    assert project.report() == []
    project.write({"PLAN.md": in_flavour(bare, "spaced")})
    assert project.report() == ["warning bare-dependency: Task 1.1"]
    project.fix()
    assert project.read("PLAN.md") == in_flavour(MIDWAY, "spaced")


@pytest.mark.parametrize(
    ("target", "path"),
    [
        ("Task 2.3", "Task 2.1 → Task 2.3 → Task 2.1"),
        ("Task 2.1", "Task 2.1 → Task 2.1"),
        ("Phase 2", "Phase 2 → Task 2.1 → Phase 2"),
    ],
)
def test_a_cycle_of_tasks_is_one_finding_with_its_path(project, target, path):
    project.write({"PLAN.md": MIDWAY.replace("Phase 1 - Task 1.1", target)})
    assert project.report() == [f"error dependency-cycle: {target}"]
    assert path in project.findings()[0].message


def test_each_plan_on_a_cycle_reports_it(project):
    waits = {"ui": "api", "api": "db", "db": "ui", "docs": "ui"}
    project.write(
        {f"{a}/PLAN.md": plan(START, depends_on=f"../{b}/PLAN.md") for a, b in waits.items()}
    )
    found = {f.path.parent.name: f for f in project.findings()}
    assert {name: f.rule for name, f in found.items()} == dict.fromkeys(
        ["api", "db", "ui"], "dependency-cycle"
    )
    assert "PLAN.md → ../api/PLAN.md → ../db/PLAN.md → PLAN.md" in found["ui"].message
    assert found["ui"].related[0].path == project.root / "db/PLAN.md"


def test_a_missing_plan_may_yet_be_written(project):
    depends_on = "`../db/PLAN.md`, [the API](../api/PLAN.md) , ../db"
    project.write({"ui/PLAN.md": plan(START, depends_on=depends_on), "db/PLAN.md": plan(START)})
    assert project.report() == [
        "error unknown-dependency: ../api/PLAN.md",
        "error unknown-dependency: ../db",
    ]
    assert [finding.needs_siblings for finding in project.findings()] == [True, False]


def test_a_task_started_before_its_dependency_is_done(project):
    text = MIDWAY.replace("☐ Task 2.2", "⚙️ Task 2.2").replace("☐ Task 2.3", "☑ Task 2.3")
    assert project.write({"PLAN.md": text}).report() == [
        "warning premature-start: Task 2.1",
        "info premature-start: Task 2.1",
    ]


def test_a_plan_started_before_its_dependency_is_done(project):
    project.write({"PLAN.md": MIDWAY.replace("NONE", "db/PLAN.md"), "db/PLAN.md": plan(START)})
    assert project.report() == ["warning premature-start: db/PLAN.md"]
    project.write({"db/PLAN.md": plan(START).replace("☐", "☑")})
    assert project.report() == []


def test_the_search_for_cycles_ends_in_linked_folders(project):
    project.write({"PLAN.md": plan(START, depends_on="a/PLAN.md, b/PLAN.md")})
    for name in "ab":
        (project.root / name).symlink_to(".")
    assert project.report("PLAN.md") == ["error dependency-cycle: a/PLAN.md"]


def test_a_phase_may_list_its_dependencies_below_its_heading(project):
    text = MIDWAY.replace("Query\n", "Query\n\n(depends on: Task 1.1 + Task 1.4)\n")
    assert project.write({"PLAN.md": text}).report() == ["error unknown-dependency: Task 1.4"]


@pytest.mark.parametrize("between", [" ", ": ", ", ", " / "])
def test_a_phase_and_its_task_are_one_reference_without_the_dash(project, between):
    text = MIDWAY.replace("(depends on: Task 2.1)", f"(depends on: Phase 2{between}Task 2.1)")
    assert project.write({"PLAN.md": text}).report() == []


def test_a_phase_and_another_phases_task_are_two(project):
    text = MIDWAY.replace("(depends on: Task 2.1)", "(depends on: Phase 7, Task 2.1)")
    assert project.write({"PLAN.md": text}).report() == ["error unknown-dependency: Phase 7"]


@pytest.mark.parametrize(
    ("written", "left"),
    [
        (" (depends on: Task 1.1 (the words), Task 4.1)", " (depends on: Task 1.1 (the words))"),
        (" (depends on: `Task 4.1`)", ""),
        ("\n  - **Depends on:** **Task 4.1**", ""),
        ("\n  - (depends on: Task 4.1) and mind accents", "\n  - and mind accents"),
        (" (depends on: Task 4.1 (the words))", None),
        ("\n  - Depends on: Task 1.1, since Task 4.1 was dropped", None),
    ],
)
def test_removing_a_dependency_keeps_the_words_around_it(project, written, left):
    project.write({"PLAN.md": plan(f"{START}- ☐ Task 1.2 Store{written}\n")})
    assert project.report() == ["error unknown-dependency: Task 4.1"]
    project.fix(unsafe=True)
    assert project.read("PLAN.md").endswith(f"Store{written if left is None else left}\n")


@pytest.mark.parametrize("remark", [" (tables, then views)", " - the tables", "#phase-1"])
def test_a_remark_after_a_path_is_ignored(project, remark):
    depends_on = f"db/PLAN.md{remark}, api/PLAN.md{remark}"
    project.write({"PLAN.md": plan(START, depends_on=depends_on), "db/PLAN.md": plan(START)})
    assert project.report() == ["error unknown-dependency: api/PLAN.md"]


def test_a_plan_waits_for_one_that_is_not_written_yet(project):
    project.write({"PLAN.md": plan(START, depends_on="db/PLAN.md")})
    assert "Waits for: db/PLAN.md" in DIALECT.overview(project.checked("PLAN.md").plan).notes
