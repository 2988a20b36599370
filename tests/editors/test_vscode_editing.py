"""Real VS Code: what happens in the text."""

import json

from playwright.sync_api import expect

from tests.editors.harness import documented, retry, until
from tests.editors.plans import EMOJI, MISTYPED, STALE_EMOJI, gsd_path, line_of


def test_a_mistake_is_underlined_explained_and_fixed(project, vscode):
    project.write(MISTYPED)
    window = vscode(gsd_path(1))
    expect(window.errors).to_have_count(1)

    window.hover(window.text.get_by_text("wave", exact=True), "same time")
    window.hover(window.errors, "unknown-auto-select")
    text = MISTYPED[gsd_path(1)]
    window.go_to(line_of(text, "halogne"), 62)
    window.quick_fix("halogen")

    expect(window.text).to_contain_text('auto_select="halogen">')
    expect(window.errors).to_have_count(0)
    # Markdown's own grammar gives every tag the same colour.
    task, child = (window.text.get_by_text(tag, exact=True).first for tag in ["task", "options"])
    expect(task).not_to_have_class(child.get_attribute("class"))


def test_a_status_change_is_one_step_to_undo(project, vscode):
    project.write({"PLAN.md": EMOJI})
    window = vscode("PLAN.md")
    expect(window.status).to_contain_text("0/3 done")

    window.go_to(line_of(EMOJI, "Polish"))
    window.pick("Start Task 1.1", after=lambda: window.run("planls: Change Status"))
    expect(window.text).to_contain_text("⚙️ Task 1.1 Polish")
    expect(window.text).to_contain_text("⚙️ Plan: Restore")
    expect(window.status).to_contain_text("Polish the lens")

    window.page.keyboard.press("Control+z")
    expect(window.text).not_to_contain_text("⚙️")


def test_a_plan_pasted_into_a_new_tab_is_checked(project, vscode):
    project.write({"notes.txt": "Buy lamp oil."})
    window = vscode("notes.txt", settings={"workbench.editor.languageDetection": False})

    window.run("File: New Untitled Text File")
    expect(window.page.locator(".tab.active")).to_contain_text("Untitled")
    window.text.click()
    window.insert(STALE_EMOJI)

    window.hover(window.errors.first, "stale-status")
    expect(window.status).to_contain_text("0/3 done")


def test_a_json_plan_is_checked(project, vscode):
    project.write({"plan.json": '{"doc_type": "paqad.plan"}\n'})
    window = vscode("plan.json")

    window.hover(window.errors.first, "missing-field")


def test_settings_reach_the_server_at_the_start_and_when_they_change(project, vscode):
    settings = ".vscode/settings.json"
    project.write({"PLAN.md": STALE_EMOJI})
    project.write({settings: json.dumps({"planls.rules": {"stale-status": "warning"}})})
    window = vscode("PLAN.md")
    warnings = window.editor.locator(".squiggly-warning")
    expect(warnings).to_have_count(1)

    window.open_file("settings.json")
    window.text.get_by_text("planls.rules").click()
    window.page.keyboard.press("Control+a")
    window.insert(json.dumps({"planls.perPathIgnores": {"PLAN.md": ["stale-status"]}}))
    window.page.keyboard.press("Control+s")

    window.page.get_by_role("button", name="No Problems").wait_for()


def test_the_documented_setting_fixes_on_save(project, vscode):
    project.write({"PLAN.md": STALE_EMOJI})
    window = vscode(
        "PLAN.md", settings=json.loads(documented("docs/editors.md", "VS Code", "json"))
    )
    expect(window.errors).to_have_count(1)

    window.go_to(1)

    def save():
        window.page.keyboard.press("Control+s")
        until(lambda: project.read("PLAN.md"), lambda text: "## ☐ Phase 2" in text, seconds=5)

    # While it starts, VS Code may save without asking for fixes, or cancel the save.
    retry(save)
