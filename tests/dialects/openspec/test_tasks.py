import pytest

from tests.dialects.kit import cursor
from tests.dialects.openspec.samples import TASKS


@pytest.mark.parametrize(
    ("line", "done"),
    [
        ("- [ ] 1.1 Build", [False]),
        ("    * [X] Build", [True]),
        ("12) [ x ] Build", [True]),
        ("+[x]Build", [True]),
        ("- []", [False]),
        ("- [~] Later", [False]),
        ("- [✅] Build", [False]),
        ("- [ ](not a link)", [False]),
        ("```\n- [x] Fenced\n```", [True]),
        ("<!--\n- [x] Hidden\n-->", [True]),
        ("- [A](a.md)", []),
        ("- [x][ref]", []),
        ("- [WIP] Build", []),
        ("- [🚧] Build", []),
        ("> - [ ] Quoted", []),
    ],
)
def test_tasks_are_counted_as_openspec_counts_them(project, line, done):
    tasks = project.write({TASKS: line}).checked(TASKS).plan.doc.tasks
    assert [task.done for task in tasks] == done


def numbered(*lines):
    return "".join(f"{line}\n" if line[0] in "#`" else f"- [ ] {line} Do\n" for line in lines)


@pytest.mark.parametrize(
    "lines",
    [
        ("## 1. A", "1.1", "1.4", "1.4a", "1.4.1", "Check", "## 02. B", "2.1"),
        ("## Build", "1.1", "1.1"),
        ("## 1. A", "1.1", "## Later", "1.1", "## 1.5 More", "1.1"),
    ],
)
def test_gaps_and_unnumbered_groups_are_fine(project, lines):
    assert project.write({TASKS: numbered(*lines)}).report() == []


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (("1.1", "1.1", "1.1", "1.7"), ("1.1", "1.8", "1.9", "1.7")),
        (("1.1.1", "1.1.1"), ("1.1.1", "1.1.2")),
        (("1.1", "2.1"), ("1.1", "1.2")),
        (("1.1", "```", "# run", "```", "1.1"), ("1.1", "```", "# run", "```", "1.2")),
        (("2.1", "## 2. B", "2.1"), ("1.1", "## 2. B", "2.1")),
    ],
)
def test_numbering(project, before, after):
    project.write({TASKS: numbered("## 1. A", *before)})
    wrong = [old for old, new in zip(before, after, strict=True) if old != new]
    assert project.report() == [f"warning numbering: {number}" for number in wrong]
    assert project.fix() == 0
    project.fix(unsafe=True)
    assert project.read(TASKS) == numbered("## 1. A", *after)


@pytest.mark.parametrize(
    ("before", "expected", "after"),
    [
        ("1. A\n   - how\n2. B\n", "no-tasks: 1. A", "1. [ ] A\n   - how\n2. [ ] B\n"),
        ("[x] A\n[ ] B\n", "no-tasks: [x] A", "- [x] A\n- [ ] B\n"),
        ("- [x] A\n- [WIP] 1.2 B\n", "malformed-line: [WIP]", "- [x] A\n- [ ] 1.2 B\n"),
        ("- [x] A\n- [DONE] 1.2 B\n", "malformed-line: [DONE]", "- [x] A\n- [x] 1.2 B\n"),
        ("- [x] A\n  [ ] B\n", "malformed-line: [ ]", "- [x] A\n  - [ ] B\n"),
    ],
)
def test_lines_that_are_not_counted(project, before, expected, after):
    assert project.write({TASKS: before}).report() == [f"warning {expected}"]
    project.fix(unsafe=True)
    assert project.read(TASKS) == after


@pytest.mark.parametrize(
    "text",
    [
        "",
        "# Tasks\n\nTo be written.\n\n* * *\n\n```\n- code\n```\n<!--\n- idea\n-->\n",
        "- [ ] A\n- [Design](design.md) 1.2\n- [note] see above\n- 1.2 no box\n",
        "- [ ] A\n```\n[x] sample\n```\n",
    ],
)
def test_other_text_is_quiet(project, text):
    assert project.write({TASKS: text}).report() == []


@pytest.mark.parametrize(
    ("line", "title", "after"),
    [
        ("- [ ] 1.1 A‸", "Mark 1.1 as done", "- [x] 1.1 A"),
        ("- [~] 1.1 A‸", "Mark 1.1 as done", "- [x] 1.1 A"),
        ("- [] A‸\n- [X] B", "Mark A as done", "- [X] A\n- [X] B"),
        ("1. [ x ] 1.1 A‸", "Reopen 1.1", "1. [ ] 1.1 A"),
    ],
)
def test_ticking(project, line, title, after):
    assert list(project.write({TASKS: line}).actions()) == [title]
    assert cursor.after_action(project, title) == after


def test_hover_says_that_an_unusual_mark_is_open(project):
    assert cursor.hover(project.write({TASKS: "- [‸~] 1.1 Later"})) == ["[~]", "open"]


def test_the_outline_has_groups_with_their_counts(project):
    project.write({TASKS: "## 1. Build\n- [x] 1.1 A\n  - [ ] B\n"})
    assert cursor.outline(project, TASKS) == [
        ("1. Build", "1/2 done", ("1.1 A", "done", ("B", "open")))
    ]
