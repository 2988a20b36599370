import pytest

from planls.engine.detection import recognise
from planls.text import Source
from planls.workspace import Workspace
from tests.dialects.emoji.plans import MIDWAY, in_flavour

UNTITLED = MIDWAY.partition("\n")[2]


def dialect(project, name, text, named=False):
    return recognise(Workspace(), project.write({name: text}).root / name, named=named)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("PLAN.md", MIDWAY),
        ("docs/search-plan.md", in_flavour(MIDWAY, "compact")),
        ("code-review-plan.md", MIDWAY),
        ("PLAN.md", UNTITLED),
        ("PLAN.md", "<!-- a note -->\n```\nx\n```\n# ⚙ Plan: Search\n"),
        (".planning/phases/01-search/01-01-PLAN.md", MIDWAY),
    ],
)
def test_a_walk_finds_it(project, name, text):
    assert dialect(project, name, text) == "emoji"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("PLAN.md", "# Plan\n\n## Phase 1\n- [ ] Sand the door\n"),
        ("PLAN.md", "# 🚀 Plan: Launch\n\n## ✅ Phase 1 Done\n"),
        ("PLAN.md", f"# How plans look\n\n```markdown\n{MIDWAY}```\n"),
        ("PLAN.md", f"<!--\n{MIDWAY}-->\n"),
        ("PLAN.md", "Like so:\n\n    # ☐ Plan: Search\n"),
        ("PLAN-REVIEW.md", MIDWAY),
        ("notes.md", UNTITLED),
        ("plan.txt", MIDWAY),
    ],
)
def test_other_files_are_left_alone_even_when_named(project, name, text):
    assert dialect(project, name, text, named=True) is None


def test_a_gsd_plan_that_shows_one_in_code_stays_gsd(project):
    text = f"---\nplan: 01\nwave: 1\n---\n<action>\n```\n{MIDWAY}```\n</action>\n"
    assert dialect(project, ".planning/phases/01-a/01-01-PLAN.md", text) == "gsd"


def test_any_markdown_name_will_do_when_it_is_named(project):
    assert dialect(project, "todo.md", MIDWAY) is None
    assert dialect(project, "todo.md", MIDWAY, named=True) == "emoji"


def test_an_untitled_buffer_is_known_by_its_title(project):
    files, path = Workspace(), project.root.relative_to(project.root) / "Untitled-1"
    files.set_buffer(Source(path, MIDWAY))
    assert recognise(files, path, named=True) == "emoji"
