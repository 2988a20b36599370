import pytest
from hypothesis import given
from hypothesis import strategies as st

from planls.dialects.emoji.model import lines
from planls.dialects.emoji.model.document import FLAVOUR
from planls.limits import MAX_TASKS
from planls.syntax.blocks import BlockCache
from planls.text import apply_edits
from planls.workspace import Workspace
from tests.dialects.emoji.plans import FLAVOURS, MIDWAY, in_flavour, parsed, plan, problems
from tests.dialects.properties.test_half_typed import (
    assert_editor_features_work,
    assert_findings_are_sound,
    check,
)

EXAMPLE = MIDWAY + "\n<!-- a\n- ☐ Task 8.1 b\n-->\n\n```\n## ☐ Phase 9 c\n```\n* Task 2.9 d\n"
TYPED = [
    "```\n",
    "<!--",
    "-->",
    "\n",
    "\r\n",
    "- ",
    "## ",
    "☐ ",
    "✅",
    "⚙",
    " ",
    "**",
    "➖",
    "⚓ ",
    ",",
]
TYPED += [
    "Task 2.2",
    "Phase 1",
    "(depends on: ",
    ")",
    "\n- ❓ Task 1.10 x\n",
    "\n## ☐ Phase 2\n",
    "\u2028",
]
TYPED += ["\n# ☐ Plan:", "\n**Updated:**", "\n- Current Task: ", "<!-- checksum: 0 -->", "\t"]
EDITS = st.lists(
    st.tuples(st.integers(0, 600), st.integers(0, 12), st.sampled_from(["", *TYPED])), max_size=8
)


def chain(length):
    tasks = (f"- ☐ Task 1.{n} Step (depends on: Task 1.{n - 1})\n" for n in range(2, length + 1))
    return plan("## ☐ Phase 1 Long\n\n- ☐ Task 1.1 Step\n" + "".join(tasks))


def edited(text, edit):
    start = edit[0] % (len(text) + 1)
    return text[:start] + edit[2] + text[start + edit[1] :]


@given(st.sampled_from(["compact", "spaced"]), EDITS)
def test_half_typed_text_in_the_flavours_that_have_no_example(flavour, edits):
    text, files = in_flavour(EXAMPLE, flavour), Workspace()
    for edit in edits:
        text = edited(text, edit)
        checked = check(files, "emoji/PLAN.md", text)
        assert_findings_are_sound(checked, files)
        assert_editor_features_work(checked, files, edit[0] % (len(text) + 1))


@given(st.sampled_from(FLAVOURS), EDITS)
def test_after_any_edits_the_findings_are_those_of_a_fresh_parse(flavour, edits):
    text, cache = in_flavour(EXAMPLE, flavour), BlockCache()
    parsed(text, cache)
    for edit in edits:
        text, fresh = edited(text, edit), BlockCache()
        fresh.set(FLAVOUR, cache.get(FLAVOUR))
        assert problems(parsed(text, cache)) == problems(parsed(text, fresh))


@given(st.sampled_from(FLAVOURS), EDITS)
def test_fixes_converge(flavour, edits):
    text, cache = in_flavour(EXAMPLE, flavour), BlockCache()
    for edit in edits:
        text = edited(text, edit)
    for _ in range(40):
        fixes = [problem.fixes[0] for _, problem in problems(parsed(text, cache)) if problem.fixes]
        if not fixes:
            return
        text = apply_edits(text, fixes[0].changes())
    pytest.fail(f"{fixes[0].title} is still offered for:\n{text}")


@given(st.sampled_from(FLAVOURS), EDITS, st.integers(0, 600))
def test_no_fix_drops_a_comment(flavour, edits, at):
    text = in_flavour(MIDWAY, flavour)
    for edit in edits:
        text = edited(text, edit)
    text = edited(text, (at, 0, " <!-- why --> "))
    for _, problem in problems(parsed(text)):
        for fix in problem.fixes:
            assert "<!-- why -->" in apply_edits(text, fix.changes()), fix.title


def test_a_keystroke_parses_ten_tasks_and_keeps_the_structure(monkeypatch):
    text, cache, seen, read = chain(200), BlockCache(), [], lines.read_markdown
    before = parsed(text, cache)
    monkeypatch.setattr(lines, "read_markdown", lambda block: seen.append(block) or read(block))
    after = parsed(text.replace("1.55 Step", "1.55 Steps"), cache)
    assert [block.count("\n") for block in seen] == [10]
    assert after.doc.structure is before.doc.structure


def test_an_open_buffer_keeps_its_flavour():
    text, cache = in_flavour(MIDWAY, "compact"), BlockCache()
    parsed(text, cache)
    typed = text.replace("Index\n", "Index\n\n")
    assert parsed(typed, cache).doc.flavour.name == "compact"
    assert parsed(typed).doc.flavour.name == "spaced"


def test_the_longest_chain_is_checked_and_one_task_more_is_refused(project):
    looped = chain(MAX_TASKS).replace("1.1 Step", f"1.1 Step (depends on: Task 1.{MAX_TASKS})")
    assert project.write({"PLAN.md": looped}).report() == [
        f"error dependency-cycle: Task 1.{MAX_TASKS}"
    ]
    assert project.write({"PLAN.md": chain(MAX_TASKS + 1)}).report() == ["error input-too-large: "]
