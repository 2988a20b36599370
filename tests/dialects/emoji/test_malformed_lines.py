"""Lines that resemble a phase, a task or the title: which are fixed, and which are notes."""

import pytest

from tests.dialects.emoji.plans import MIDWAY, THEN, in_flavour, parsed, problems, timeless


def mended(project, text):
    """What was found, and the plan after its fixes."""
    found = project.write({"PLAN.md": text}).report()
    project.fix(unsafe=True)
    assert project.report() == []
    return found, timeless(project.read("PLAN.md"))


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("- ⚙️ Task 2.1", "- **⚙️ Task 2.1**"),
        ("- ⚙️ Task 2.1", "- Task 2.1 ⚙️"),
        ("- ☐ Task 2.2", "- ☐ 2.2"),
        ("- ☑ Task 1.1", "- ☑ 1.1"),
        ("## ⚙️ Phase 2", "## **⚙️ Phase 2**"),
        ("## ⚙️ Phase 2", "## Phase 2: ⚙️"),
        ("## ⚙️ Phase 2", "### Phase 2"),
        ("## ⚙️ Phase 2", "# Phase 2"),
        ("# ⚙️ Plan:", "# Plan: ⚙️"),
    ],
)
def test_a_malformed_line_keeps_its_status(project, right, wrong):
    found = mended(project, MIDWAY.replace(right, wrong))
    assert found == ([f"warning malformed-line: {wrong}"], MIDWAY)


@pytest.mark.parametrize(
    "notes",
    [
        "\nLater:\n\n- Task 2.7 was dropped\n",
        "\n### Notes\n\n- Task 2.4 may follow\n",
        "\n## Notes\n\n- → Task 7.1 was dropped\n- ☑ 2.4 is the oldest version we run on\n",
        "- ☑ 3.12 is supported\n",
        "\n## Phase 3 ideas\n\nNone yet.\n",
        "\n### Phase 3 ideas\n\n- paging by date\n",
    ],
)
def test_notes_under_the_last_phase_are_quiet(project, notes):
    assert project.write({"PLAN.md": MIDWAY + notes}).report() == []


def test_a_heading_in_the_preamble_does_not_decide_the_flavour(project):
    text = in_flavour(MIDWAY, "compact").partition("<!--")[0]
    project.write({"PLAN.md": text.replace("## ☑", "### Phase 1 in short\n\nWords.\n\n## ☑")})
    assert project.checked("PLAN.md").plan.doc.flavour.name == "compact"


def test_an_unmarked_line_is_one_finding_whatever_its_number(project):
    project.write({"PLAN.md": MIDWAY + "- Task 3.1 comes later\n"})
    assert project.report() == ["warning malformed-line: - Task 3.1"]


def test_a_marked_item_in_the_list_is_a_task_even_with_a_repeated_number(project):
    found, text = mended(project, MIDWAY + "* ☐ Task 2.3 Cache\n")
    assert found == ["warning malformed-line: * ☐ Task 2.3", "error numbering: Task 2.3"]
    assert text == MIDWAY + "- ☐ Task 2.4 Cache\n"


@pytest.mark.parametrize("title", ["# Search", "# ⚙️ Plan - Search", "## ⚙️ Plan: Search"])
def test_the_opening_heading_becomes_the_title(project, title):
    found = mended(project, MIDWAY.replace("# ⚙️ Plan: Search", title))
    assert found == ([f"error missing-field: {title}"], MIDWAY)


def test_a_new_title_goes_below_frontmatter(project):
    front = "---\nowner: ada\n---\n\n"
    _, text = mended(project, front + MIDWAY.partition("\n\n")[2])
    assert text == front + MIDWAY.replace("Search", "Title")


def test_bold_bullet_fields_are_of_the_colon_flavour(project):
    _, text = mended(project, MIDWAY.replace("\n**", "\n- **").partition("\n\n")[2])
    assert text == MIDWAY.replace("Search", "Title")


def test_a_checksum_that_is_not_hexadecimal_does_not_match(project):
    right = in_flavour(MIDWAY, "compact")
    found = mended(project, right.replace(right[-21:-5], "TODO"))
    assert found == (["warning checksum-mismatch: TODO"], right)


def test_a_list_of_dependencies_that_is_not_closed_yet_ends_with_its_line(project):
    heading = "## ⚙️ Phase 2 Query"
    typed = f"{heading} (depends on: Phase 1\n\nPhase 2 leaves spelling to Phase 7."
    project.write({"PLAN.md": MIDWAY.replace(heading, typed)})
    assert project.report() == []

    project.write({"PLAN.md": MIDWAY.replace(heading, typed.replace("Phase 1", "Phase 8"))})
    [finding] = project.report()
    assert "Phase 8" in str(finding)


def test_a_title_is_not_added_inside_a_comment(project):
    body = MIDWAY[MIDWAY.index("## ") :]
    _, text = mended(project, f"<!-- a\nnote -->{body}\n**Current Task:** ⚙️ Task 2.1\n")
    assert text.count("Plan: Title") == 1
    assert "<!-- a\nnote -->" in text


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("right", "wrong", "after"),
    [
        ("- ☐ Task 2.2", "<!-- a --> - ☐ Task 2.2", "- ☐ Task 2.2 <!-- a -->"),
        ("- ☐ Task 2.2", "- ☐ <!--a--> Task <!--b--> 2.2", "- ☐ Task 2.2 <!--a--> <!--b-->"),
        ("## ⚙️ Phase 2", "<!-- a\nb -->## ⚙️ Phase 2", "<!-- a\nb -->\n## ⚙️ Phase 2"),
        (f"Created:** {THEN}", f"Created:** on <!--a--> {THEN}", f"Created:** {THEN} <!--a-->"),
        (f"Created:** {THEN}", f"Created:** {THEN}<!--a--><!--", f"Created:** {THEN} <!--a-->"),
    ],
)
def test_a_fix_keeps_the_comments_that_it_covers(project, right, wrong, after, line_end):
    _, text = mended(project, MIDWAY.replace(right, wrong).replace("\n", line_end))
    assert text == MIDWAY.replace(right, after).replace("\n", line_end)


def test_a_pointer_has_no_fix_while_its_target_has_an_invalid_number(project):
    text = MIDWAY.replace("- ⚙️ Task 2.1", "- ⚙️ Task 2,1").replace("** ⚙️ Task 2.1", "** soon")
    titles = [fix.title for _, problem in problems(parsed(text)) for fix in problem.fixes]
    assert "Point at Task 2,1" not in titles
    assert mended(project, text)[1] == MIDWAY
