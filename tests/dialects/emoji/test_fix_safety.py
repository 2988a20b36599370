"""What plain `--fix` changes in an emoji plan, and what it leaves to the author."""

import textwrap

import pytest

from tests.dialects.emoji.plans import MIDWAY, THEN, in_flavour, plan

BELOW = "**Owner:** Ann\n| risk | cost |\n|---|---|\n| tax | 2 |\n"
LAST_FIELD = "**Current Task:** ⚙️ Task 2.1\n"


def fixed(project, text):
    project.write({"PLAN.md": text}).fix()
    return project.read("PLAN.md")


@pytest.mark.parametrize("below", [BELOW, "Written by Ann\nfor the team.\n"])
def test_only_the_line_that_two_fields_share_is_split(project, below):
    sound = MIDWAY.replace(LAST_FIELD, LAST_FIELD + below)
    joined = sound.replace("NONE\n", "NONE ")
    assert fixed(project, joined) == sound.replace("NONE\n", "NONE\n\n")


@pytest.mark.parametrize("width", range(37, 100, 7))
def test_a_header_wrapped_at_any_width_is_restored(project, width):
    header = MIDWAY.split("\n\n")[1].replace("NONE", "a.md , b.md")
    wrapped = textwrap.fill(" ".join(header.split()), width, break_on_hyphens=False)
    text = fixed(project, MIDWAY.replace(MIDWAY.split("\n\n")[1], wrapped))
    assert header in text.replace("\n\n", "\n")
    assert text.count(THEN) == 2


def test_a_title_keeps_its_leading_dot(project):
    sound = MIDWAY.replace("Rank the hits", ".env is read")
    assert fixed(project, sound.replace("- ☐ Task 2.2", "* ☐ Task 2.2")) == sound


def test_comments_around_a_mark_move_behind_the_number(project):
    text = MIDWAY.replace("- ☐ Task 2.2", "- <!-- a --> ☐ <!-- b --> Task 2.2")
    assert fixed(project, text) == MIDWAY.replace("Task 2.2 R", "Task 2.2 <!-- a --> <!-- b --> R")


@pytest.mark.parametrize(
    "text",
    [
        MIDWAY + "- ☐ 2.5 GB of memory is needed\n",
        MIDWAY + "\n## Notes\n\n* ☑ Task 1.7 was dropped\n",
        MIDWAY.replace("- ☐ Task 2.2 Rank", "- Task 2.2 ❌ icons rank"),
        MIDWAY.replace("- ☑ Task 1.1", "- ✗ Task 1.1"),
        MIDWAY.replace("- ☑ Task 1.1", "- [x] Step 1.1"),
        in_flavour(MIDWAY, "spaced").replace("- ⚙️ Task 2.1 ➖", "- Task 2.1 ➖"),
    ],
)
def test_a_line_with_two_readings_changes_nothing(project, text):
    assert fixed(project, text) == text
    assert project.report()


def test_a_stale_mark_is_corrected_without_touching_one_that_is_in_doubt(project):
    doubtful = MIDWAY.replace("accents\n", "accents\n- Task 1.2 is not needed\n")
    assert fixed(project, doubtful.replace("## ⚙️", "## ☐")) == doubtful


def test_a_folder_with_two_plans_is_not_guessed_at(project):
    done = plan("## ☑ Phase 1 Tables\n\n- ☑ Task 1.1 Create them\n", "☑")
    project.write({"db/PLAN.md": done, "db/PLAN-2.md": done})
    text = MIDWAY.replace("NONE", "db")
    assert fixed(project, text) == text
