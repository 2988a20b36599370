"""Real Neovim, set up with nothing but what our own pages tell people to paste."""

import re

import pytest

from tests.editors.checklists import CHECKLISTS
from tests.editors.harness import EDITORS, documented, until
from tests.editors.plans import EMOJI, MISTYPED, SOUND_PHASE, STALE_EMOJI, gsd, gsd_path

README = documented("README.md", "Neovim", "lua")
FULLER = documented("docs/editors.md", "Neovim", "lua")
# Each finding's rule goes on the screen, where a test can wait for it.
SHOW_RULES = "lua vim.diagnostic.config{virtual_text={format=function(d) return d.code end}}"


@pytest.fixture
def neovim(terminal, project, home):
    def start(setup, name):
        (home / "init.lua").write_text(setup)
        options = ["-n", "-i", "NONE", "-u", home / "init.lua", "-c", SHOW_RULES]
        return terminal.start(EDITORS / "bin/nvim", *options, project.root / name)

    return start


def choose(editor, title):
    menu = editor.shows("Type number")
    editor.type(re.search(rf"^(\d+): .*{title}", menu, re.MULTILINE)[1] + "\r")
    editor.stops_showing("Type number")


def test_the_readme_snippet_changes_a_status(project, neovim):
    project.write({"PLAN.md": STALE_EMOJI})
    editor = neovim(README, "PLAN.md")
    editor.shows("stale-status")

    editor.type("/Task 1.1 Polish\rgra")
    choose(editor, "Start")
    editor.stops_showing("☐ Task 1.1 Polish")
    editor.type(":write\r")

    saved = until(lambda: project.read("PLAN.md"), lambda text: "- ⚙️ Task 1.1 Polish" in text)
    assert saved.startswith("# ⚙️ Plan: Restore the lighthouse\n")
    assert "## ⚙️ Phase 1 Lamp" in saved


def test_the_readme_snippet_explains_a_field_and_fixes_a_value(project, neovim):
    project.write(MISTYPED)
    editor = neovim(README, gsd_path(1))
    editor.shows("unknown-auto-select")

    editor.type("/^wave\rK")
    editor.shows("same time")
    editor.type("/halogne\rgra")
    choose(editor, "halogen")

    editor.stops_showing("unknown-auto-select")
    editor.shows('auto_select="halogen">')


def test_the_readme_snippet_shows_lenses_and_runs_one(project, neovim):
    project.write({"PLAN.md": EMOJI})
    editor = neovim(README + FULLER, "PLAN.md")
    editor.shows("Start")

    editor.type("/Task 1.1 Polish\rgrx")

    editor.stops_showing("☐ Task 1.1 Polish")


def test_a_hover_shows_a_plans_text_without_backslashes(project, neovim):
    project.write(SOUND_PHASE | gsd(1, "Light [id]/*_lamp_* now", "src/lamp.py"))
    editor = neovim(README, gsd_path(3))
    editor.shows("Wave 2")

    editor.type("/01-01\rK")

    assert "\\" not in editor.shows("[id]/*_lamp_*")


def test_the_fuller_setup_has_a_key_for_status_changes_only(project, neovim):
    project.write({"PLAN.md": STALE_EMOJI})
    editor = neovim(README + FULLER, "PLAN.md")
    editor.shows("stale-status")

    editor.type("/Task 1.1 Polish\r\\s")
    assert len(re.findall(r"^\d+: ", editor.shows("Type number"), re.MULTILINE)) == 2
    choose(editor, "Start")

    editor.stops_showing("☐ Task 1.1 Polish")
    editor.type(":write\r")
    until(lambda: project.read("PLAN.md"), lambda text: "- ⚙️ Task 1.1 Polish" in text)


def test_the_fuller_setup_fixes_on_save(project, neovim):
    project.write({"PLAN.md": STALE_EMOJI})
    editor = neovim(README + FULLER, "PLAN.md")
    editor.shows("stale-status")

    editor.type(":write\r")

    until(lambda: project.read("PLAN.md"), lambda text: "## ☐ Phase 2 Tower" in text)
    assert project.report("PLAN.md") == []


@pytest.mark.parametrize("checklist", CHECKLISTS, ids=lambda each: each.dialect)
def test_a_checklist_gets_findings_and_a_task_is_ticked(project, neovim, checklist):
    tasks = checklist.copy_to(project)
    editor = neovim(README + FULLER, next(project.root.rglob(checklist.faulty)))
    editor.shows(checklist.rule)
    editor.type(f":edit {tasks}\r")
    editor.shows(" done")  # A lens, so the server has this file too.

    editor.type(f"/{checklist.title}\r\\s")
    choose(editor, "done")
    until(editor.screen, checklist.is_ticked_in)
    editor.type(":write\r")

    until(tasks.read_text, checklist.is_ticked_in)
