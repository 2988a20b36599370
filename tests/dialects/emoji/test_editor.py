import pytest

from planls.dialects.base.overview import State
from planls.dialects.emoji.dialect import DIALECT
from planls.text import apply_edits, insert
from tests.dialects.emoji.plans import MIDWAY, in_flavour, parsed, plan, problems


def hover(place, text=MIDWAY):
    return DIALECT.describe(parsed(text), text.index(place))


def completed(project, text):
    """What the cursor's line becomes with each completion."""
    project.write({"search/PLAN.md": text})
    subject, offset = project.checked().plan, project.cursor[1]
    line = subject.text.count("\n", 0, offset)
    return [
        (subject.text[: c.span.start] + (c.text or c.label) + subject.text[c.span.end :]).split(
            "\n"
        )[line]
        for c in DIALECT.complete(subject, offset)
    ]


@pytest.mark.parametrize(
    "name", ["Depends On", "Created", "Updated", "Current Phase", "Current Task"]
)
def test_hover_on_a_field_gives_an_example_in_the_plans_flavour(name):
    found = hover(name, in_flavour(MIDWAY, "compact"))
    assert (found.title, found.facts[-1]) == (name, "required")
    assert found.doc
    assert found.example.startswith(f"- {name}: ")


def test_hover_explains_a_mark():
    assert hover("⚙️ Plan").notes == ["The plan is ⚙️ because Phase 2 is ⚙️."]
    assert hover("☑ Phase 1").notes == ["Phase 1 is ☑ because every task is done."]
    assert hover("⚙️ Phase 2", MIDWAY.replace("☐ Task 2.3", "❌ Task 2.3")).notes == [
        "Phase 2 is ⚙️ because Task 2.1 is ⚙️, which takes priority over ❌."
    ]
    assert hover("⚙️ Phase 2 Q", MIDWAY.replace("- ⚙️", "- ☑")).notes == [
        "Phase 2 is ☐ because Task 2.2 and Task 2.3 are ☐ and nothing is running, "
        "even with 1/3 done."
    ]
    assert hover("☐ Task 2.2").notes == [
        "It may go to ⚙️ doing or ❓ question.",
        "It waits for Task 2.1.",
    ]
    assert hover("accents") is None


@pytest.mark.parametrize(
    ("typed", "endings"),
    [
        ("(depends on: Task 2.1, ‸", ["Phase 1 - Task 1.1", "Task 2.2", "Task 2.3"]),
        ("(depends on: Task 2.1 , Ta‸", ["Phase 1 - Task 1.1", "Task 2.2", "Task 2.3"]),
        ("(dep‸", ["(depends on: "]),
        ("(depends on: Task 2.1) ‸", []),
    ],
)
def test_completes_dependencies(project, typed, endings):
    lines = completed(project, f"{MIDWAY}- ☐ Task 2.4 Cache {typed}\n")
    assert len(lines) == len(endings)
    assert all(map(str.endswith, lines, endings))


def test_completes_header_fields_and_pointers(project):
    assert completed(project, MIDWAY.replace("**Depends On:** NONE", "**Dep‸")) == [
        "**Depends On:** "
    ]
    assert completed(project, MIDWAY.replace("** ⚙️ Phase 2", "**‸")) == [
        "**Current Phase:** ☑ Phase 1",
        "**Current Phase:** ⚙️ Phase 2",
    ]


def test_completes_plan_paths(project):
    project.write({"db/PLAN.md": MIDWAY, "db/schema.sql": ""})
    assert completed(project, MIDWAY.replace("NONE", "../db/‸")) == [
        "**Depends On:** ../db/PLAN.md"
    ]


def test_a_backslash_ends_a_folders_name_too(project):
    project.write({"db/PLAN.md": MIDWAY})
    found = completed(project, MIDWAY.replace("NONE", "..\\db\\‸"))
    assert found == ["**Depends On:** ..\\db\\PLAN.md"]


def test_completes_marks_and_new_lines(project):
    assert completed(project, MIDWAY + "- ‸\n")[:2] == ["- ☐ Task 2.4 ", "- ❓ Task 2.4 "]
    assert completed(project, MIDWAY + "\n## ‸") == ["## ☐ Phase 3 "]
    assert completed(project, MIDWAY.replace("## ☑", "## ☐‸")) == ["## ☑ Phase 1 Index"]
    assert completed(project, MIDWAY + "```\n- ‸\n```\n") == []


def test_a_task_is_declared_once_and_mentioned_wherever_it_is_named():
    subject = parsed(MIDWAY)
    found = [m for m in DIALECT.mentions(subject) if m.span.of(MIDWAY) == "Task 2.1"]
    assert [mention.declares for mention in found] == [False, True, False, False]
    assert len({mention.id for mention in found}) == 1
    assert found[-1].hover().title == "Task 2.1 Look a word up"


def test_depends_on_links_to_the_other_plans_title(project):
    project.write({"ui/PLAN.md": MIDWAY.replace("NONE", "../db/PLAN.md"), "db/PLAN.md": MIDWAY})
    ui, db = project.checked("ui/PLAN.md").plan, project.checked("db/PLAN.md").plan
    (link,) = (mention for mention in DIALECT.mentions(ui) if mention.link)
    assert link.definition().path == db.path
    assert link.hover().facts == ["⚙️ doing", "1/4 done"]
    assert [m.declares for m in DIALECT.mentions(db) if m.id == link.id] == [True]
    assert list(DIALECT.neighbours(db)) == [ui.path]


def test_outline_lenses_and_hints():
    subject = parsed(MIDWAY + "\n## Notes\n")
    *_, query = DIALECT.outline(subject)
    assert (query.name, len(query.children)) == ("⚙️ Phase 2 Query", 3)
    assert query.span.of(subject.text).endswith("Task 2.2)")
    assert [lens.title for lens in DIALECT.lenses(subject)] == [
        "☑ Finish Task 2.1 (Phase 2 returns to ☐)"
    ]
    assert [hint.label for hint in DIALECT.hints(subject)] == ["1/4 done", "1/1 done", "0/3 done"]


def test_amend_keeps_the_checksum_valid():
    subject = parsed(in_flavour(MIDWAY, "spaced"))
    edits = DIALECT.amend(subject, [insert(subject.text.index("## "), "<!-- a note -->\n")])
    assert problems(parsed(apply_edits(subject.text, edits))) == []


@pytest.mark.parametrize(("mark", "state"), [("⚙️", State.WAITING), ("☑", State.READY)])
def test_a_phase_waits_for_the_phase_that_it_names(project, mark, state):
    first = f"## {mark} Phase 1 Index\n\n- {mark} Task 1.1 Split\n\n"
    second = "## ☐ Phase 2 Query (depends on: Phase 1)\n\n- ☐ Task 2.1 Rank\n"
    project.write({"PLAN.md": plan(first + second)})
    assert DIALECT.overview(project.checked("PLAN.md").plan).parts[1].state is state


def test_the_overview_says_what_runs_and_what_waits(project):
    text = MIDWAY.replace("NONE", "db/PLAN.md") + "- ☐ Task 2.4 Cache\n- ❌ Task 2.5 Log\n"
    project.write({"PLAN.md": text, "db/PLAN.md": MIDWAY})
    found = DIALECT.overview(project.checked("PLAN.md").plan)
    assert (found.state, found.current) == (State.RUNNING, "Task 2.1 running: Look a word up")
    assert found.depends_on == [project.root / "db/PLAN.md"]
    assert [part.state for part in found.parts[1].parts] == [
        "running",
        "waiting",
        "waiting",
        "waiting",
        "blocked",
    ]
    assert found.notes == [
        "Waits for: db/PLAN.md",
        "Running: Task 2.1",
        "Blocked: Task 2.5",
    ]


def test_a_finished_plan_has_a_completion_report(project):
    body = "## ☑ Phase 1 Index\n\n- ☑ Task 1.1 Split\n  - **Blocker:** no locale, since fixed\n"
    found = DIALECT.overview(project.write({"PLAN.md": plan(body, "☑")}).checked("PLAN.md").plan)
    assert found.notes == [
        "Completed: 1 task in 1 phase.",
        "  Phase 1 Index",
        "Blockers and errors:",
        "  Task 1.1: no locale, since fixed",
        "Left open: none noted.",
        f"Plan file: {project.root / 'PLAN.md'}",
    ]
