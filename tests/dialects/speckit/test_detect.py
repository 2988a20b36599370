import pytest

from planls.engine.detection import recognise
from planls.text import Source
from planls.workspace import Workspace
from tests.dialects.speckit.samples import PLAN, SPEC, SPEC_TEXT, TASKS, feature

TASK = "- [ ] T001 Sum the lines\n"
CONFLICT = ("- [x] T001 [P] Edit src/a.py", "- [x] T002 [P] Edit src/a.py")


def dialect(project, files, named=False):
    project.write(files)
    return recognise(Workspace(), project.root / next(iter(files)), named=named)


@pytest.mark.parametrize(
    "files",
    [
        {"work/tasks.md": TASK, "work/spec.md": "Notes"},
        {"docs/specs/cart/tasks.md": TASK, "docs/specs/cart/plan.md": "Notes"},
        {"specs/features/cart/spec.md": SPEC_TEXT},
        {".specify/specs/cart/spec.md": "# Cart\n\n**Feature Branch**: `cart`\n"},
        {PLAN: "# Implementation Plan: Cart\n", SPEC: SPEC_TEXT},
        {"templates/shop/" + SPEC: SPEC_TEXT, "templates/shop/.specify/feature.json": "{}"},
    ],
)
def test_features(project, files):
    assert dialect(project, files) == "speckit"


@pytest.mark.parametrize(
    "files",
    [
        {"tasks.md": TASK},
        {"work/tasks.md": TASK, "work/plan.md": "Notes"},
        {"work/spec.md": SPEC_TEXT},
        {TASKS: "- [ ] Buy paint\n", SPEC: "# The HTTP API\n"},
        {TASKS: f"```\n{TASK}```\n<!--\n{TASK}-->\n", SPEC: "Notes"},
        {"specs/templates/spec.md": SPEC_TEXT},
        {".claude/commands/tasks.md": TASK, ".claude/commands/spec.md": SPEC_TEXT},
        {"specs/cart/checklists/tasks.md": TASK, "specs/cart/checklists/spec.md": ""},
    ],
)
def test_other_files(project, files):
    assert dialect(project, files) is None


def test_a_named_file_or_a_new_buffer_needs_only_a_task(project):
    assert dialect(project, {"tasks.md": TASK}, named=True) == "speckit"
    files, path = Workspace(), project.root.relative_to(project.root) / "Untitled-1"
    files.set_buffer(Source(path, TASK))
    assert recognise(files, path, named=True) == "speckit"


def test_a_finished_feature_is_quiet_in_every_file(project):
    spec = SPEC_TEXT + "[NEEDS CLARIFICATION: which currency?]\n"
    project.write(feature(*CONFLICT, "- [~] T003 Put off", spec=spec, plan="# Plan\n"))
    assert project.report() == []
    assert {f.rule for f in project.findings(all=True)} == {"open-questions", "wave-file-conflict"}


def test_a_malformed_open_task_keeps_a_feature_live(project):
    project.write(feature(*CONFLICT, "-[ ] T003 Left"))
    assert project.report() == ["warning malformed-line: -[ ] T003"]
