import pytest
from hypothesis import given
from hypothesis import strategies as st

from planls.dialects.emoji.dialect import DIALECT
from planls.findings import ActionKind
from planls.text import Source, Span, apply_edits
from tests.dialects.emoji.plans import (
    FLAVOURS,
    MIDWAY,
    THEN,
    in_flavour,
    parsed,
    plan,
    problems,
    sealed,
    timeless,
)


def at(project, text, place):
    assert place in text
    return project.write({"PLAN.md": text.replace(place, f"{place}‸", 1)}).actions()


def titles(actions, kind):
    return [title for title, action in actions.items() if action.kind is kind]


def act(project, text, place, title):
    (action,) = (a for name, a in at(project, text, place).items() if name.endswith(title))
    project.apply(action.changes())
    return project.read("PLAN.md")


@pytest.mark.parametrize("place", ["Look a word", "**Current Task:**"])
def test_a_running_task_offers_its_moves_likeliest_first(project, place):
    assert titles(at(project, MIDWAY, place), ActionKind.STATUS) == [
        "☑ Finish Task 2.1 (Phase 2 returns to ☐)",
        "☑ Finish Task 2.1 and start the next task, 2.2",
        "❓ Raise a question on Task 2.1",
        "❌ Mark Task 2.1 as failed",
    ]


@pytest.mark.parametrize(
    ("flavour", "mark", "offered"),
    [
        ("colon", "☐", ["⚙️", "❓"]),
        ("colon", "❓", ["⚙️"]),
        ("compact", "❓", ["⚙️"]),
        ("spaced", "❓", ["⚙️", "❌"]),
        ("colon", "❌", ["⚙️", "❓"]),
        ("spaced", "⚙️", ["✅", "❓", "❌"]),
        ("colon", "☑", []),
    ],
)
def test_exactly_the_legal_moves_are_offered_on_a_sub_bullet(project, flavour, mark, offered):
    text = plan(f"## {mark} Phase 1 Index\n\n- {mark} Task 1.1 Split\n  - a note\n", mark)
    found = titles(at(project, in_flavour(text, flavour), "a note"), ActionKind.STATUS)
    assert [title.split()[0] for title in found] == offered


def test_starting_early_and_reopening_are_refactorings(project):
    waiting = at(project, MIDWAY, "Rank")
    assert titles(waiting, ActionKind.STATUS) == ["❓ Raise a question on Task 2.2"]
    assert titles(waiting, ActionKind.REFACTOR) == [
        "Start Task 2.2 early, without waiting for Task 2.1",
        "Add Task 2.4",
    ]
    assert "## ☐ Phase 1 Index\n\n- ☐ Task 1.1" in act(project, MIDWAY, "accents", "(back to ☐)")


def test_notes_offer_nothing(project):
    assert at(project, MIDWAY + "\nA closing note.\n", "closing") == {}


def test_finish_and_start_the_next_is_one_edit(project):
    text = act(project, MIDWAY, "Look a word", "next task, 2.2")
    assert f"**Updated:** {THEN}" not in text
    assert f"**Created:** {THEN}" in text
    expected = MIDWAY.replace("- ⚙️ Task 2.1", "- ☑ Task 2.1").replace(
        "- ☐ Task 2.2", "- ⚙️ Task 2.2"
    )
    assert timeless(text) == expected.replace("** ⚙️ Task 2.1", "** ⚙️ Task 2.2")


@pytest.mark.parametrize(
    ("marks", "current"),
    [
        ("⚙️ ❓ ☐ ⚙️", "⚙️ Task 1.1"),
        ("☐ ☐ ❌ ❓", "❌ Task 2.3"),
        ("☐ ❌ ❓ ☐", "❓ Task 2.3"),
        ("❓ ☑ ☑ ☐", "☐ Task 3.1"),
        ("☐ ☑ ☑ ☑", "☐ Task 1.1"),
        ("☑ ☑ ☑ ☑", "☑ Task 2.1"),
    ],
)
def test_where_the_pointers_go_when_a_task_is_done(marks, current):
    body = (
        "## ☐ Phase 1 A\n- {} Task 1.1 a\n## ☐ Phase 2 B\n- ⚙️ Task 2.1 this\n- {} Task 2.2 b\n"
        "- {} Task 2.3 c\n## ☐ Phase 3 C\n- {} Task 3.1 d\n"
    )
    text = plan(body.format(*marks.split()))
    finish = next(DIALECT.actions(parsed(text), Span(text.index("this"), text.index("this"))))
    after = parsed(apply_edits(text, finish.changes()))
    assert after.doc.fields["Current Task"].value.text == current
    assert after.doc.fields["Current Phase"].value.text.endswith(f"Phase {current[-3]}")
    assert problems(after) == []


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("⚙️ Phase 2 - ⚙️ Task 2.1", "☐ Phase 2 - ☐ Task 2.2"),
        ("⚙️ Task 2.1 Look a word up", "☐ Task 2.2 Rank the hits"),
        ("⚙️ Task 2.1 — Look a word up <!-- keep -->", "☐ Task 2.2 — Rank the hits <!-- keep -->"),
        ("☑ Phase 1 Index - ☑ Task 1.1", "☐ Phase 2 Query - ☐ Task 2.2"),
        ("", "☐ Task 2.2"),
        ("`⚙️ Task 2.1`", "`☐ Task 2.2`"),
        ("**⚙️ Task 2.1** Look a word up", "**☐ Task 2.2** Rank the hits"),
        ("**⚙️ Task 2.1 Look a word up**", "**☐ Task 2.2 Rank the hits**"),
        ("☑ Phase 1 / ☑ Task 1.1", "☐ Phase 2 / ☐ Task 2.2"),
    ],
)
def test_a_pointer_keeps_its_form(project, before, after):
    text = MIDWAY.replace("** ⚙️ Task 2.1", f"** {before}".rstrip())
    assert f"**Current Task:** {after}\n" in act(project, text, "- ⚙️", "returns to ☐)")


def test_a_plan_keeps_its_own_spelling_of_done(project):
    text = in_flavour(MIDWAY, "spaced").replace("✅", "☑")
    text = sealed(text.partition("<!--")[0], "spaced")
    assert "- ☑ Task 2.1" in act(project, text, "Look a word", "returns to ☐)")


@pytest.mark.parametrize("flavour", FLAVOURS)
def test_adding_a_task_or_a_phase_leaves_a_sound_plan(project, flavour):
    done = MIDWAY.replace("⚙️", "☑").replace("☐", "☑")
    text = act(project, in_flavour(done, flavour), "accents", "Add Task 1.2")
    assert "  - keeps accents\n- ☐ Task 1.2 " in text
    assert project.report() == []
    text = act(project, in_flavour(done, flavour), "Search", "Add Phase 3")
    assert "- ☐ Task 3.1 " in text.partition("<!--")[0]
    assert project.report() == []


def test_a_new_phase_goes_above_the_closing_notes(project):
    text = act(project, MIDWAY + "\n## Notes\n", "Query", "Add Phase 3")
    assert text.endswith("2.2)\n\n## ☐ Phase 3 New phase\n\n- ☐ Task 3.1 New task\n\n## Notes\n")


def test_rederive_and_renumber_are_offered_when_they_would_do_something(project):
    assert list(at(project, MIDWAY, "Search")) == ["Add Phase 3"]
    stale = MIDWAY.replace("## ☑", "## ☐")
    assert timeless(act(project, stale, "Search", "Re-derive every mark")) == MIDWAY
    gap = MIDWAY.replace("2.2", "2.7")
    assert timeless(act(project, gap, "Search", "Renumber phases and tasks")) == MIDWAY


def test_the_scaffold_is_a_sound_plan(project):
    (action,) = DIALECT.scaffold(Source(project.root / "search/PLAN.md", ""))
    text = apply_edits("", action.changes())
    assert text.startswith("# ☐ Plan: search\n")
    assert project.write({"PLAN.md": text}).report("PLAN.md") == []


@st.composite
def fresh_plans(draw):
    lines, earlier = [], []
    for phase, size in enumerate(draw(st.lists(st.integers(1, 3), min_size=1, max_size=3)), 1):
        lines.append(f"## ☐ Phase {phase} Stage\n")
        for task in range(1, size + 1):
            needs = (
                draw(st.lists(st.sampled_from(earlier), max_size=2, unique=True)) if earlier else []
            )
            clause = f" (depends on: {' , '.join(needs)})" if needs else ""
            lines.append(f"- ☐ Task {phase}.{task} Step{clause}")
            earlier.append(f"Phase {phase} - Task {phase}.{task}")
        lines.append("")
    task = draw(
        st.sampled_from(["NONE", "☐ Task 1.1", "☐ Phase 1 - ☐ Task 1.1", "☐ Task 1.1 Step"])
    )
    text = plan("\n".join(lines), "☐", "☐ Phase 1", task)
    return in_flavour(text, draw(st.sampled_from(FLAVOURS)))


@given(fresh_plans(), st.lists(st.integers(0, 99), min_size=10, max_size=30))
def test_any_run_of_legal_moves_leaves_a_sound_plan(text, choices):
    subject = parsed(text)
    flavour = subject.doc.flavour
    for choice in choices:
        lines = (subject.doc.entry(task).line for task in subject.doc.structure.tasks)
        offered = (action for line in lines for action in DIALECT.actions(subject, line))
        moves = [a for a in offered if a.kind is ActionKind.STATUS]
        if not moves:
            assert subject.doc.structure.status == "☑"
            break
        subject = parsed(apply_edits(subject.text, moves[choice % len(moves)].changes()))
        assert problems(subject) == []
        assert subject.doc.flavour is flavour
