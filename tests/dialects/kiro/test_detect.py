import pytest

from planls.engine.detection import recognise
from planls.workspace import Workspace
from tests.dialects.kiro.samples import FOLDER, REQUIREMENTS, TASKS, lines, spec

WRONG = "    - _Requirements: 9.9_"


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        (TASKS, "kiro"),
        (f"apps/shop/{REQUIREMENTS}", "kiro"),
        (f"{FOLDER}/bugfix.md", "kiro"),
        (".kiro/specs/_archive/2025/cart/tasks.md", "kiro"),
        (f"{FOLDER}/design.md", None),
        (f"{FOLDER}/tasks.legacy.md", None),
        (f"{FOLDER}/notes/tasks.md", None),
        (".kiro/specs/tasks.md", None),
        (".kiro/settings/templates/specs/tasks.md", None),
        ("specs/cart/tasks.md", None),
    ],
)
def test_the_path_decides(project, name, expected):
    project.write({name: "- [ ] 1. Sum the lines\n"})
    assert recognise(Workspace(), project.root / name, named=True) == expected


def test_bugfix_is_not_read_beside_requirements(project):
    project.write(spec() | {f"{FOLDER}/bugfix.md": "1.1 A\n1.1 B\n"})
    assert recognise(Workspace(), project.root / FOLDER / "bugfix.md", named=True) is None


@pytest.mark.parametrize(
    ("tasks", "finished"),
    [
        (["- [ ] 1. A", "  - [x] 1.1 B", "  - [ ]* 1.2 C"], True),
        (["- [x] 1. A", "- [ ]* 2. B", "  - [ ] 2.1 C"], True),
        (["- [x] 1. A", "- [ ] 404 pages load"], True),
        (["- [x] Not numbered"], True),
        (["- [x] 1. A", "- [-] 2. B"], False),
        (["- [ ] 1. A", "  - [ ]* 1.1 B"], False),
        (["- [ ] Not numbered"], False),
    ],
)
def test_a_finished_spec_is_quiet(project, tasks, finished):
    project.write(spec(*tasks, WRONG))
    assert (project.report() == []) is finished
    assert "warning unknown-requirement: 9.9" in project.report(all=True)


def test_an_archived_spec_is_quiet(project):
    project.write({".kiro/specs/archive/cart/tasks.md": lines("* [ ] 1. A")})
    assert project.report() == []
    assert project.report(all=True) == ["error invalid-status: * [ ]"]
