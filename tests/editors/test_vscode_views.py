"""Real VS Code: the Plans view and the picture."""

import re

import pytest
from playwright.sync_api import expect

from tests.editors.checklists import CHECKLISTS
from tests.editors.harness import until
from tests.editors.plans import EMOJI, SOUND_PHASE, gsd, gsd_path, line_of

MARKUP = "<img src=x> $(bug) **bold**"
NEXT_PLAN = ".planning/phases/02-museum/02-01-PLAN.md"
ROADMAP = "### Phase 1: Lighthouse\n\n### Phase 2: Museum\n**Depends on**: Phase 1\n"


def arrow(window, start, end):
    return window.picture.locator(f'.arrow[data-from="{start}"][data-to="{end}"]')


def badges(window, *labels):
    """VS Code writes a badge with a style rule, so it is not part of the row's text."""
    read = "label => getComputedStyle(label, '::after').content.replace(/\\D/g, '')"
    return [window.row(label).locator(".monaco-icon-label").evaluate(read) for label in labels]


def test_the_view_lists_waves_and_problems_and_goes_to_a_task(project, vscode):
    project.write(SOUND_PHASE | gsd(4, "Trim the wick", "src/lamp.py"))
    window = vscode(gsd_path(1))
    window.plans_tab.click()

    expect(window.row("Wave 2")).to_be_visible()
    until(
        lambda: badges(window, "the lamp", "the horn", "the wick"),
        lambda seen: seen == ["1", "", "1"],
    )

    window.row("Keep the log").locator(".monaco-tl-twistie").click()
    window.row("Write src/log.py").click()
    expect(window.page.locator(".tab.active")).to_contain_text("01-03-PLAN.md")
    line = line_of(SOUND_PHASE[gsd_path(3)], "<task ")
    window.page.get_by_role("button", name=f"Ln {line},").wait_for()

    (project.root / gsd_path(4)).unlink()
    expect(window.row("01-04")).to_have_count(0)
    until(lambda: badges(window, "the lamp"), lambda seen: seen == [""])


def test_the_first_status_change_in_a_window_with_no_editor_works(project, vscode):
    running = EMOJI.replace("☐", "⚙️", 5)
    project.write({"PLAN.md": running})
    window = vscode(None)
    window.plans_tab.click()

    expect(window.row_button("Phase 1", "Change Status")).to_have_count(0)
    # No Markdown file has been opened yet, so VS Code may cancel the first request.
    window.press_row_button("Polish the lens", "Change Status")
    window.page.locator(".quick-input-list .monaco-list-row", has_text="Finish Task").first.click()

    until(lambda: project.read("PLAN.md"), lambda text: "- ☑ Task 1.1 Polish" in text)
    expect(window.row("Polish the lens")).to_contain_text("done")
    expect(window.page.locator(".tab.active")).to_contain_text("PLAN.md")
    window.change_status("Polish the lens", "Reopen Task 1.1")
    expect(window.row("Polish the lens")).to_contain_text("ready")


def test_live_work_fills_the_first_screen_and_the_picture_follows_the_open_plan(project, vscode):
    (text,) = gsd(1, "Fit the door", "src/door.py").values()
    archived = {
        f".planning/milestones/v1-phases/{n}-old/{n}-01-PLAN.md": text for n in range(10, 50)
    }
    project.write(archived | SOUND_PHASE | {NEXT_PLAN: text, ".planning/ROADMAP.md": ROADMAP})
    window = vscode(None)
    window.plans_tab.click()

    expect(window.page.locator(".sidebar").get_by_role("treeitem")).to_have_text(
        [
            re.compile(pattern)
            for pattern in [
                "01-lighthouse.*0/3 done · ready",
                *[
                    "Wave 1",
                    "01-01.*ready",
                    "01-02.*ready",
                    "Wave 2",
                    "01-03.*waiting: needs 01-01",
                ],
                "02-museum.*waiting: needs phase 1",
                "Finished.*40",
            ]
        ]
    )
    window.press_row_button("01-lighthouse", "Show Picture")
    window.card("01-03").click()
    expect(window.card("01-03")).to_have_attribute("aria-current", "true")

    width = window.card("01-03").bounding_box()["width"]
    window.picture.get_by_role("button", name="Zoom out").click()
    until(lambda: window.card("01-03").bounding_box()["width"] < width)

    # The picture has the focus now, and the plan must still open in the other group.
    window.open_file("02-01-PLAN.md")
    expect(window.picture.locator("h1")).to_have_text("02-museum")
    expect(window.status).to_contain_text("needs phase 1")

    window.reload(once_stored="Picture: 02-museum")
    expect(window.picture.locator("h1")).to_have_text("02-museum")
    window.expand("Finished", to_show="10-old")
    window.expand("10-old", to_show="10-01")
    expect(window.row("10-01")).to_contain_text("no SUMMARY")


def test_the_picture_has_waves_as_columns_and_shows_a_conflict_as_it_is_typed(project, vscode):
    project.write(SOUND_PHASE)
    window = vscode(gsd_path(2))
    window.status.click()

    expect(arrow(window, "01-01", "01-03")).to_be_attached()
    expect(window.picture.locator(".group")).to_have_text(["Wave 1", "Wave 2"])
    left = {name: window.card(name).bounding_box()["x"] for name in ["01-01", "01-02", "01-03"]}
    assert left["01-01"] == left["01-02"] < left["01-03"]
    expect(window.picture.locator(".conflict")).to_have_count(0)

    window.go_to(line_of(SOUND_PHASE[gsd_path(2)], "files_modified"), len("files_modified: [") + 1)
    window.insert("src/lamp.py, ")
    expect(window.picture.locator(".conflict .name")).to_have_text(["01-01", "01-02"])
    expect(window.picture.locator(".conflicts")).to_contain_text("both write src/lamp.py")

    window.card("01-03").click()
    expect(window.page.locator(".tab.active").first).to_contain_text("01-03-PLAN.md")


def test_the_picture_draws_tasks_and_plans_and_keeps_their_text_as_text(project, vscode):
    later = EMOJI.replace("NONE", "../PLAN.md").replace("Restore the lighthouse", "Open the museum")
    project.write({"PLAN.md": EMOJI.replace("Polish the lens", MARKUP), "museum/PLAN.md": later})
    window = vscode("PLAN.md")
    window.status.click()

    expect(window.picture.locator(".card .title").first).to_have_text(MARKUP)
    expect(window.picture.locator("img")).to_have_count(0)
    expect(window.status).to_contain_text(MARKUP)
    expect(arrow(window, "Task 1.2", "Task 2.1")).to_be_attached()

    window.picture.get_by_role("button", name="Open the museum").click()
    expect(window.picture.locator("h1")).to_have_text("Open the museum")


@pytest.mark.parametrize("checklist", CHECKLISTS, ids=lambda each: each.dialect)
def test_a_checklist_is_listed_ticked_drawn_and_checked(project, vscode, checklist):
    tasks = checklist.copy_to(project)
    window = vscode(None)
    window.plans_tab.click()
    expect(window.row(checklist.title)).to_contain_text("ready")

    window.change_status(checklist.title, "done")
    until(tasks.read_text, checklist.is_ticked_in)

    window.status.click()
    expect(window.card(checklist.task).locator(".state")).to_have_text("done")
    window.text.click()
    window.page.keyboard.press("Control+z")
    expect(window.card(checklist.task).locator(".state")).to_have_text("ready")
    window.run("Problems: Focus on Problems View")
    expect(window.page.locator(".markers-panel")).to_contain_text(checklist.rule)
