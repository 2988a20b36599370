from pathlib import Path

import pytest

from planls.config import Options
from planls.engine.checking import CheckReason, check_file
from planls.text import Source
from planls.workspace import Workspace
from tests.dialects.emoji.plans import FLAVOURS, MIDWAY, THEN, in_flavour, plan, sealed, timeless

ONE_TASK = "## ☐ Phase 1 Index\n\n- ☐ Task 1.1 Split titles\n"


def report(project, text):
    return project.write({"PLAN.md": text}).report()


def fixed(project, unsafe=False):
    project.fix(unsafe=unsafe)
    assert project.report() == []
    return timeless(project.read("PLAN.md"))


@pytest.mark.parametrize("flavour", FLAVOURS)
def test_a_sound_plan_is_quiet(project, flavour):
    assert report(project, in_flavour(MIDWAY, flavour)) == []
    assert project.checked("PLAN.md").plan.doc.flavour.name == flavour


def test_notes_examples_and_comments_are_ordinary_text(project):
    body = """\
## ☐ Phase 1 — Index <!-- why -->

### Phase 1A — words

- ☐ Task 1.1 Split titles (not `(depends on: Task 7.7)`)
  - Task 1.9 may follow
  - see whether it depends on Task 8.8
- Task 1.1 is the hard one
- a plain bullet

<!--
## ☑ Phase 5 Dropped
- ☑ Task 5.1 Dropped
-->

## ☐ Phase 2 Query (depends on: Phase 1)

- ☐ Task 2.1 Look up (depends on: Task 1.1, the vendor's reply)

## Thoughts on Phase 2

- Task 2.5 was never needed

~~~
## ☑ Phase 9 Example
- ☑ Task 9.1 Example
~~~

## Phase 1 in hindsight
"""
    assert report(project, plan(body)) == []


def test_half_done_work_with_nothing_running_is_to_do(project):
    body = "## ☐ Phase 1 Index\n\n- ☑ Task 1.1 Split\n- ☐ Task 1.2 Store\n"
    assert report(project, plan(body, "☐", "☐ Phase 1", "☐ Task 1.2")) == []


@pytest.mark.parametrize(
    ("flavour", "wins"), [("colon", "❓"), ("compact", "❓"), ("spaced", "❌")]
)
def test_a_question_or_an_error_wins_by_flavour(project, flavour, wins):
    body = f"## {wins} Phase 1 Index\n\n- ❌ Task 1.1 Split\n- ❓ Task 1.2 Store\n"
    assert report(project, in_flavour(plan(body, wins), flavour)) == []


@pytest.mark.parametrize("flavour", FLAVOURS)
def test_stale_marks_are_rederived_and_the_checksum_stays_valid(project, flavour):
    stale = MIDWAY.replace("# ⚙️ Plan", "# ☐ Plan").replace("## ⚙️", "## ❓")
    assert report(project, in_flavour(stale, flavour)) == [
        "error stale-status: ☐",
        "error stale-status: ❓",
    ]
    assert fixed(project) == in_flavour(MIDWAY, flavour)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("- ⚙️ Task", "- ⚙ Task"),
        ("- ☑ Task", "- ☑\ufe0f Task"),
        ("- ☑ Task", "- ✅ Task"),
        ("- ☑ Task", "- [x] Task"),
        ("## ⚙️ Phase", "## 🚧 Phase"),
        ("# ⚙️ Plan", "# ⚙ Plan"),
        ("** ⚙️ Task", "** ⚙ Task"),
    ],
)
def test_a_misspelt_mark_is_read_as_meant(project, right, wrong):
    mark = wrong.split()[1]
    assert report(project, MIDWAY.replace(right, wrong)) == [f"error invalid-status: {mark}"]
    assert fixed(project) == MIDWAY


def test_an_unknown_task_mark_is_one_finding_and_is_not_guessed_at(project):
    assert report(project, MIDWAY.replace("- ⚙️", "- 🚧")) == ["error invalid-status: 🚧"]
    assert project.fix() == 0


def test_an_unknown_task_mark_leaves_the_marks_above_it_as_they_are(project):
    unknown = MIDWAY.replace("- ⚙️", "- 🚧")
    project.write({"PLAN.md": unknown.replace("## ☑", "## ☐")}).fix()
    assert project.read("PLAN.md") == unknown
    assert fixed(project, unsafe=True) == MIDWAY


@pytest.mark.parametrize("time", ["2019/3/4 5:06 UTC", "`2019-03-04T05:06:00Z`"])
def test_the_fix_for_a_time_keeps_its_value(project, time):
    assert report(project, MIDWAY.replace(THEN, time, 1)) == [f"warning invalid-value: {time}"]
    project.fix(unsafe=True)
    assert project.read("PLAN.md") == MIDWAY.replace(THEN, "2019-03-04T05:06:00Z", 1)


def test_the_spaced_flavour_takes_either_tick_and_no_mark(project):
    text = in_flavour(MIDWAY, "spaced").partition("<!--")[0].replace("- ✅", "- ☑")
    assert report(project, sealed(text.replace("- ☐ ", "- "), "spaced")) == []


@pytest.mark.parametrize(
    ("task", "found"),
    [
        ("☐ Task 2.1", ["☐"]),
        ("☐ Task 2.1 Look a word up", ["☐"]),
        ("☑ Phase 2 - ⚙️ Task 2.1", ["☑"]),
        ("⚙️ Phase 2 - ❓ Task 2.1", ["❓"]),
        ("⚙️ Task 4.1", ["Task 4.1"]),
        ("the next one", ["the next one"]),
        ("☐ Task 2.2", []),
        ("NONE", []),
        ("None (between tasks)", []),
        ("⚙️ Phase 2 / ⚙️ Task 2.1", []),
        ("`☐ Task 2.1`", ["☐"]),
        ("☑ Phase 1 - ⚙️ Task 2.1", ["Phase 1"]),
    ],
)
def test_a_pointer_must_match_its_target(project, task, found):
    text = MIDWAY.replace("** ⚙️ Task 2.1", f"** {task}")
    assert report(project, text) == [f"error stale-pointer: {each}" for each in found]
    fixed(project, unsafe=True)
    assert report(project, in_flavour(text, "compact")) == [
        f"hint stale-pointer: {x}" for x in found
    ]


@pytest.mark.parametrize(
    ("right", "wrong", "safe"),
    [
        ("- ☐ Task 2.2 ", "* ☐ Task 2.2 ", True),
        ("- ☐ Task 2.2 ", "-☐ task 2.2 ", True),
        ("# ⚙️ Plan: ", "#\xa0⚙️\xa0Plan: ", True),
        ("- ☐ Task 2.2 ", "2. ☐ Task 2.2: ", True),
        ("- ☐ Task 2.2 ", "- ☐ **Task 2.2** ", True),
        ("- ☐ Task 2.2 Rank the hits", "- ☐ **Task 2.2 Rank the hits**", True),
        ("- ☐ Task 2.2 ", "  - ☐ Task 2.2 ", False),
        ("- ☐ Task 2.2 ", "- Task 2.2 ", False),
        ("## ⚙️ Phase 2 ", "# ⚙️ Phase 2 ", True),
        ("## ⚙️ Phase 2 ", "## Phase 2 ", False),
    ],
)
def test_a_malformed_line_is_one_finding(project, right, wrong, safe):
    (finding,) = project.write({"PLAN.md": MIDWAY.replace(right, wrong)}).findings()
    assert (finding.rule, finding.fixes[0].safe) == ("malformed-line", safe)
    assert fixed(project, unsafe=True) == MIDWAY


def test_a_dashed_plan_needs_the_dash(project):
    right = in_flavour(MIDWAY, "compact")
    wrong = sealed(right.partition("<!--")[0].replace("2.2 ➖", "2.2"), "compact")
    assert report(project, wrong) == ["warning malformed-line: - ☐ Task 2.2"]
    assert fixed(project) == right


@pytest.mark.parametrize("opening", ["```", "<!--"])
def test_an_unclosed_fence_or_comment_that_hides_tasks_is_the_only_finding(project, opening):
    text = MIDWAY.replace("## ⚙️", f"{opening}\n## ⚙️")
    assert report(project, text) == [f"warning malformed-line: {opening}"]


def test_a_gap_is_one_finding_and_the_fix_rewrites_references(project):
    right = MIDWAY + "\nTask 2.2 needs care.\n\n```\nTask 3.5\n```\n"
    wrong = right.replace("Phase 2", "Phase 3").replace("2.1", "3.1").replace("2.2", "3.5")
    assert report(project, wrong.replace("2.3", "3.6")) == ["error numbering: Phase 3"]
    assert project.fix() == 0
    assert fixed(project, unsafe=True) == right


@pytest.mark.parametrize(
    ("number", "mistake"), [("2.2", "twice"), ("1.2", "under Phase 2"), ("9" * 5000, "sequence")]
)
def test_a_repeated_or_misplaced_number(project, number, mistake):
    project.write({"PLAN.md": MIDWAY.replace("Task 2.3", f"Task {number}")})
    (finding,) = project.findings()
    assert finding.rule == "numbering"
    assert mistake in finding.message
    assert fixed(project, unsafe=True) == MIDWAY


def test_a_dependency_on_a_mistyped_tasks_right_number_is_kept(project):
    wrong = MIDWAY.replace("- ☐ Task 2.2", "- ☐ Task 1.1")
    assert report(project, wrong) == ["error numbering: Task 1.1"]
    assert fixed(project, unsafe=True) == MIDWAY


def test_renumbering_never_points_a_lost_dependency_at_another_task(project):
    body = ONE_TASK + "- ☐ Task 1.3 Store\n- ☐ Task 1.4 Test (depends on: Task 1.2)\n"
    assert report(project, plan(body)) == [
        "error numbering: Task 1.3",
        "error unknown-dependency: Task 1.2",
    ]
    assert fixed(project, unsafe=True).endswith("- ☐ Task 1.2 Store\n- ☐ Task 1.3 Test\n")


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (plan(ONE_TASK + "\n## ☐ Phase 2 Query\n"), "warning empty-phase: Phase 2"),
        (plan("## ☐ Phase 1 Index\n"), "error missing-field: Phase 1"),
        (plan("## ☐ Phase 1 Index\n", phase="⚙️ Phase 1"), "error missing-field: Phase 1"),
        (plan("Some thoughts.\n"), "error missing-field: # ☐ Plan: Search"),
        (plan("", phase="", task="☐ Task 1.1"), "info empty-plan: # ☐ Plan: Search"),
        (plan(ONE_TASK).partition("\n\n")[2], "error missing-field: **Depends On:** NONE"),
        (plan(ONE_TASK).replace("# ☐ Plan", "# Plan"), "error invalid-status: Plan"),
        (
            plan(ONE_TASK).replace("**Created:**", "**Created**:"),
            "error missing-field: **Created**:",
        ),
        ("# ☐ Plan: Search\n\n" + ONE_TASK, "error missing-field: # ☐ Plan: Search"),
        (plan(ONE_TASK, "☐", "", "...", "..."), "warning invalid-value: ..."),
        (plan(ONE_TASK).replace(THEN, "2020-13-01", 1), "warning invalid-value: 2020-13-01"),
    ],
)
def test_what_is_missing_is_one_finding_with_a_fix(project, text, found):
    assert report(project, text) == [found]
    fixed(project, unsafe=True)


def test_the_plan_and_its_phases_need_titles(project):
    text = plan(ONE_TASK).replace(" Search", "").replace(" Index", "")
    assert report(project, text) == ["error missing-field: Plan", "error missing-field: Phase 1"]


def test_a_header_template_in_a_new_tab_is_one_info():
    names = ["Depends On", "Created", "Updated", "Current Phase", "Current Task"]
    fields = "".join(f"<!-- [mark] Phase X - [mark] Task X.Y -->\n**{n}:** ...\n\n" for n in names)
    files, path = Workspace(), Path("Untitled-1")
    files.set_buffer(Source(path, f"<!-- title -->\n# ☐ Plan: Title\n\n{fields}<!-- phases -->"))
    findings = check_file(files, path, Options(), CheckReason.OPENED).findings()
    assert [(f.severity, f.rule) for f in findings] == [("info", "empty-plan")]


@pytest.mark.parametrize("flavour", ["compact", "spaced"])
def test_an_edit_after_sealing_is_resealed_in_the_same_flavour(project, flavour):
    text = in_flavour(MIDWAY, flavour).replace("Search", "Find")
    assert report(project, text) == [f"warning checksum-mismatch: {text[-21:-5]}"]
    assert project.fix() == 0
    assert fixed(project, unsafe=True) == in_flavour(MIDWAY.replace("Search", "Find"), flavour)


def test_the_checksum_decides_the_flavour_before_the_layout_does(project):
    text = sealed(in_flavour(plan(ONE_TASK), "spaced").partition("<!--")[0], "compact")
    assert report(project, text) == []
    assert project.checked("PLAN.md").plan.doc.flavour.name == "compact"


SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: "\ufeff" + text,
    "no final newline": str.rstrip,
}


@pytest.mark.parametrize("flavour", FLAVOURS)
@pytest.mark.parametrize("form", SAVED)
def test_files_as_people_save_them(project, flavour, form):
    save, stale = SAVED[form], MIDWAY.replace("## ⚙️", "## ☐")
    assert report(project, save(in_flavour(stale, flavour))) == ["error stale-status: ☐"]
    assert fixed(project) == save(in_flavour(MIDWAY, flavour))


def test_trailing_spaces_and_wrapped_lines_change_nothing(project):
    text = MIDWAY.replace(" , Task 2.2", " ,\n    Task\n    2.9").replace("\n", "  \n")
    assert report(project, text) == ["error unknown-dependency: Task  "]


def test_after_prettier_only_the_checksum_is_off(project):
    text = in_flavour(MIDWAY, "compact").replace("Search\n", "Search\n\n")
    text = text.replace("Index\n", "Index\n\n").replace("\n<!--", "\n\n<!--")
    (finding,) = project.write({"PLAN.md": text}).findings()
    assert "reformatted" in finding.message
    fixed(project, unsafe=True)


@pytest.mark.parametrize("mark", ["DONE", "X", "[~]", "[x] ☑", "⚙️ ☑"])
def test_a_task_with_any_stray_mark_is_still_a_task(project, mark):
    text = MIDWAY.replace("- ☑ Task", f"- {mark} Task")
    assert report(project, text) == [f"error invalid-status: {mark}"]


@pytest.mark.parametrize("note", ["→ Task 2.1 is slow", "[ ] Task 2.2 by May", "Done Task 1.1"])
def test_a_note_about_a_task_is_not_a_second_task(project, note):
    assert report(project, f"{MIDWAY}\n## Notes\n\n- {note}\n") == []


@pytest.mark.parametrize("number", ["1", "3"])
def test_a_mistyped_phase_number_leaves_the_pointers_alone(project, number):
    text = MIDWAY.replace("## ⚙️ Phase 2", f"## ⚙️ Phase {number}")
    assert report(project, text) == [f"error numbering: Phase {number}"]
    assert fixed(project, unsafe=True) == MIDWAY


@pytest.mark.parametrize("value", ["None (new, and small)", "none - the first plan", "N/A."])
def test_a_remark_after_none_names_no_plan(project, value):
    assert report(project, plan(ONE_TASK, depends_on=value)) == []


def test_fields_with_no_space_between_them_are_separated(project):
    assert len(report(project, MIDWAY.replace("NONE\n", "NONE"))) == 1
    assert "NONE\n\n**Created:**" in fixed(project)


def test_a_header_that_a_formatter_rewrapped_is_one_finding(project):
    text = (
        MIDWAY.replace("\n**", " **")
        .replace("\n **", "\n\n**")
        .replace(f"d:** {THEN}", f"d:**\n{THEN}")
    )
    assert report(project, text) == ["error missing-field: NONE **Created:**"]
    assert fixed(project).replace("\n\n", "\n") == MIDWAY.replace("\n\n", "\n")
