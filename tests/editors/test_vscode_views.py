"""Real VS Code: the Plans view and the picture."""

from playwright.sync_api import expect

from tests.editors.harness import until
from tests.editors.plans import EMOJI, SOUND_PHASE, gsd, gsd_path, line_of

MARKUP = "<img src=x> $(bug) **bold**"


def arrow(window, start, end):
    return window.picture.locator(f'.arrow[data-from="{start}"][data-to="{end}"]')


def badges(window, *labels):
    """VS Code writes a badge with a style rule, so it is no part of the row's text."""
    read = "label => getComputedStyle(label, '::after').content.replace(/\\D/g, '')"
    return [window.row(label).locator(".monaco-icon-label").evaluate(read) for label in labels]


def test_the_view_lists_waves_and_problems_and_goes_to_a_task(project, vscode):
    project.write(SOUND_PHASE | gsd(4, "Trim the wick", "src/lamp.py"))
    window = vscode(gsd_path(1))
    window.plans_tab.click()

    expect(window.row("Wave 2")).to_be_visible()
    until(lambda: badges(window, "01-01", "01-02", "01-04"), lambda seen: seen == ["1", "", "1"])

    window.row("01-03").locator(".monaco-tl-twistie").click()
    window.row("Write src/log.py").click()
    expect(window.page.locator(".tab.active")).to_contain_text("01-03-PLAN.md")
    line = line_of(SOUND_PHASE[gsd_path(3)], "<task ")
    window.page.get_by_role("button", name=f"Ln {line},").wait_for()

    (project.root / gsd_path(4)).unlink()
    expect(window.row("01-04")).to_have_count(0)
    until(lambda: badges(window, "01-01"), lambda seen: seen == [""])


def test_the_view_changes_a_status_in_a_plan_that_is_not_open(project, vscode):
    project.write({"PLAN.md": EMOJI, "notes.md": "# Notes\n"})
    window = vscode("notes.md")
    window.plans_tab.click()

    def press_pencil():
        window.row("Polish the lens").hover()
        pencil = window.row("Polish the lens").get_by_role("button", name="Change Status")
        pencil.click(timeout=5_000)

    window.pick("Start Task 1.1", after=press_pencil)

    until(lambda: project.read("PLAN.md"), lambda text: "- ⚙️ Task 1.1 Polish" in text)
    expect(window.row("Polish the lens").locator(".codicon-play-circle")).to_be_visible()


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
