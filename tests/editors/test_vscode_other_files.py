"""Real VS Code: files that change on disk, and edits that reach other files."""

import shutil

from playwright.sync_api import expect

from tests.editors.harness import REPOSITORY, until
from tests.editors.plans import gsd, gsd_path, line_of


def test_the_old_tab_of_a_renamed_plan_is_not_its_sibling(project, vscode):
    project.write(gsd(1, "Light the lamp", "src/lamp.py") | gsd(2, "Wire it", "src/horn.py"))
    project.write(gsd(3, "Keep the log", "src/log.py", wave=2, after='"01-01"'))
    window = vscode(gsd_path(1))
    expect(window.status).to_be_visible()

    (project.root / gsd_path(1)).unlink()
    project.write(gsd(8, "Light the lamp", "src/lamp.py"))

    window.run("Problems: Focus on Problems View")
    problems = window.page.locator(".markers-panel")
    expect(problems).to_contain_text("unknown-dependency")
    expect(problems).not_to_contain_text("wave-file-conflict")


def test_a_fix_of_other_plans_opens_them_and_one_undo_reverts_them(project, vscode):
    plans = gsd(1, "Light the lamp", "src/lamp.py") | gsd(2, "Wire it", "src/lamp.py")
    plans |= gsd(3, "Keep the log", "src/log.py", wave=2, after='"01-02"')
    project.write(plans)
    window = vscode(gsd_path(1))
    window.go_to(line_of(plans[gsd_path(1)], "files_modified"), 20)

    window.quick_fix("Make 01-02 wait for 01-01")

    expect(window.page.locator(".tab", has_text="01-03-PLAN.md")).to_be_visible()
    expect(window.page.locator(".tab.active")).to_contain_text("01-02-PLAN.md")
    expect(window.text).to_contain_text("01-01")
    window.page.keyboard.press("Control+z")
    expect(window.text).not_to_contain_text("01-01")
    window.run("File: Save All")
    until(lambda: {name: project.read(name) for name in plans}, plans.__eq__)


def test_one_undo_reverts_an_approval_and_its_published_copy(project, vscode):
    shutil.copytree(REPOSITORY / "docs/examples/ghs", project.root, dirs_exist_ok=True)
    [status] = project.root.glob(".ghs/plans/*.json")
    window = vscode(status)
    window.go_to(line_of(status.read_text(), "designing"), 16)

    def published():
        return [path.read_text() for path in project.root.glob("docs/ghs/plans/*")]

    window.quick_fix("Approve the plan")
    until(published, any)
    expect(window.text).to_contain_text("approved")
    window.page.keyboard.press("Control+z")

    expect(window.text).to_contain_text("designing")
    until(published, [].__eq__)
