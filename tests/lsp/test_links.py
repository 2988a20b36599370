"""The server and symbolic links that lead outside the workspace."""

import shutil

from tests.cli.plans import FIRST, NO_ACTION, SECOND, gsd
from tests.lsp.driver import Driver
from tests.support import Project


def test_an_outside_file_is_skipped_and_logged_until_it_is_opened(
    project, tmp_path_factory, caplog
):
    outside = Project(tmp_path_factory.mktemp("outside")).write({"private": NO_ACTION})
    link = project.write({SECOND: gsd(2)}).root / FIRST
    link.symlink_to(outside.root / "private")
    driver = Driver(project.root)
    assert driver.rules(link) == []
    assert caplog.text.count("leads outside the project") == 1
    driver.open(link)
    assert "error missing-task-element" in driver.rules(link)


def test_a_workspace_and_a_planning_folder_behind_links_are_checked(project, tmp_path_factory):
    outside = Project(tmp_path_factory.mktemp("outside")).write({FIRST: NO_ACTION})
    (project.root / ".planning").symlink_to(outside.root / ".planning")
    root = tmp_path_factory.mktemp("home") / "work"
    root.symlink_to(project.root)
    assert "error missing-task-element" in Driver(root).rules(root / FIRST)


def test_a_folder_that_is_replaced_by_a_link_is_no_longer_read(project, tmp_path_factory):
    outside = Project(tmp_path_factory.mktemp("outside")).write({FIRST: NO_ACTION})
    driver, plan = Driver(project.write({FIRST: gsd()}).root), project.root / FIRST
    driver.settle()
    shutil.rmtree(plan.parent)
    plan.parent.symlink_to((outside.root / FIRST).parent)
    driver.session.notice([plan.parent, plan])
    assert driver.rules(plan) == []
    assert driver.session.files.source(plan) is None
