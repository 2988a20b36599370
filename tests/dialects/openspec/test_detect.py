import subprocess
import sys

import pytest

from planls.engine.detection import recognise
from planls.workspace import Workspace
from tests.dialects.openspec import samples as s

DELTA_TEXT = s.added(s.TAX)


def dialect(project, name, *, named=False):
    return recognise(Workspace(), project.root / name, named=named)


@pytest.mark.parametrize(
    "name",
    [
        s.DELTA,
        s.TASKS,
        s.PROPOSAL,
        s.METADATA,
        f"apps/web/{s.DELTA}",
        f"{s.CHANGE}/specs/shop/cart/spec.md",
        f"{s.CHANGE}/specs/spec.md",
        f"{s.ARCHIVED}/tasks.md",
        "openspec/changes/openspec/specs/cart/spec.md",
        f"openspec/{s.TASKS}",
    ],
)
def test_the_path_decides(project, name):
    assert dialect(project.write({name: ""}), name) == "openspec"


@pytest.mark.parametrize(
    "name",
    [
        "tasks.md",
        "specs/cart/spec.md",
        "changes/add-tax/specs/cart/spec.md",
        "openspec/project.md",
        "openspec/changes/tasks.md",
        "openspec/changes/archive/tasks.md",
        "openspec/changes/.draft/tasks.md",
        "openspec/schemas/mine/templates/spec.md",
        "openspec/specs/cart/notes.md",
        f"{s.CHANGE}/design.md",
        f"{s.CHANGE}/notes/tasks.md",
        f"{s.CHANGE}/specs/.old/spec.md",
    ],
)
def test_other_files_are_left_alone(project, name):
    assert dialect(project.write({name: DELTA_TEXT}), name, named=True) is None


@pytest.mark.parametrize("name", ["spec.md", "specs/cart.md", "specs/cart/notes.md"])
def test_a_file_near_a_delta_counts_only_if_it_has_a_delta_section(project, name):
    name = f"{s.CHANGE}/{name}"
    assert dialect(project.write({name: f"```\n{DELTA_TEXT}```\n"}), name, named=True) is None
    assert dialect(project.write({name: DELTA_TEXT}), name) == "openspec"


def test_a_walk_checks_a_main_spec_only_while_a_live_change_has_a_delta_for_it(project):
    project.write({s.MAIN: DELTA_TEXT, f"{s.ARCHIVED}/specs/cart/spec.md": DELTA_TEXT})
    assert project.report(all=True) == []
    assert project.report(s.MAIN) == ["error malformed-spec: ## ADDED Requirements"]
    assert len(project.write({s.DELTA: DELTA_TEXT}).report()) == 2


def test_an_archived_change_is_quiet_and_never_compared_with_other_files(project):
    delta = s.modified(s.requirement("Long gone"), "### Requirement: Cart total\nIt SHALL.\n")
    project.write(s.shop(s.modified(s.total())) | {f"{s.ARCHIVED}/specs/cart/spec.md": delta})
    project.write({f"{s.ARCHIVED}-too/proposal.md": "## Why\n"})
    assert project.report() == []
    assert project.report(all=True) == ["error incomplete-requirement: Cart total"]


def test_a_change_with_every_task_ticked_is_still_checked(project):
    project.write(s.shop(s.modified(s.TAX)) | {s.TASKS: "- [x] 1.1 Build it\n"})
    assert project.report() == ["error unknown-requirement: Tax line"]


def test_a_file_outside_openspec_gets_the_rules_that_need_no_other(project):
    project.write({"draft.md": s.modified("### Requirement: Tax line\n")})
    assert project.report("draft.md", dialect="openspec") == [
        "error incomplete-requirement: Tax line"
    ]


def test_a_project_without_openspec_imports_only_the_detector(project):
    project.write({"tasks.md": "- [ ] 1.1 Build it\n", "specs/cart/spec.md": DELTA_TEXT})
    code = (
        "import planls, sys; planls.check('.'); print(*[m for m in sys.modules if 'opensp' in m])"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert set(done.stdout.split()) == {
        "planls.dialects.openspec",
        "planls.dialects.openspec.detect",
    }
