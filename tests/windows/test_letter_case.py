"""A disk that ignores letter case, as on Windows and macOS."""

import os

import pytest

from tests.cli.plans import FIRST, NO_ACTION, PHASE, SECOND, gsd
from tests.lsp.driver import Driver
from tests.platforms import CASE_SENSITIVE, needs_case_renames

pytestmark = pytest.mark.skipif(CASE_SENSITIVE, reason="The disk tells upper from lower case")

MISNAMED = f"{PHASE}/01-01-plan.md"


@pytest.mark.parametrize("typed", [FIRST.lower(), FIRST.upper(), PHASE.upper()])
def test_a_path_typed_in_another_case_names_the_same_plan(planls, project, typed):
    project.write({FIRST: NO_ACTION})
    assert planls("check", typed) == planls("check", FIRST if "." in typed[1:] else PHASE)
    assert planls("status", typed) == planls("status", PHASE)


def test_the_hook_judges_a_plan_by_the_name_that_it_has(hook, project):
    project.write({FIRST: gsd()})
    assert hook("PostToolUse", tool_name="Edit", tool_input={"file_path": MISNAMED}) == (0, "", "")


def test_a_rename_that_changes_only_case_is_offered(project):
    project.write({MISNAMED: gsd()})
    titles = [fix.title for finding in project.findings() for fix in finding.fixes]
    assert any("01-01-PLAN.md" in title for title in titles)


@needs_case_renames
def test_a_rename_that_changes_only_case_is_carried_out(planls, project):
    project.write({MISNAMED: gsd()})
    assert planls("check", "--fix", "--unsafe-fixes").status == 0
    assert os.listdir(PHASE) == ["01-01-PLAN.md"]


def test_the_server_follows_a_rename_that_changes_only_case(project):
    project.write({MISNAMED: gsd(), SECOND: gsd(2, wave=2, depends_on='"01-01"')})
    driver, first, second = Driver(project.root), project.root / FIRST, project.root / SECOND
    driver.open(second)
    assert driver.rules(first)
    assert driver.rules(second)
    # In two steps, because Wine ignores a rename that changes only case.
    (project.root / MISNAMED).rename(project.root / "aside").rename(first)
    assert driver.rules(first) == driver.rules(second) == []
