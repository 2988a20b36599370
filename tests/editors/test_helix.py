"""Real Helix, set up with nothing but the block in docs/editors.md."""

import pytest

from tests.editors.harness import EDITORS, documented, until
from tests.editors.plans import MISTYPED, STALE_EMOJI, gsd_path


@pytest.fixture
def helix(terminal, project, home):
    """Opens a plan that has a mistake, and waits for the status line to count it."""
    (home / "helix").mkdir()
    (home / "helix/languages.toml").write_text(documented("docs/editors.md", "Helix", "toml"))

    def start(name):
        terminal.start(EDITORS / "bin/hx", "--working-dir", project.root, project.root / name)
        terminal.shows("● 1")
        return terminal

    return start


def test_explains_a_field_and_fixes_a_value(project, helix):
    project.write(MISTYPED)
    editor = helix(gsd_path(1))

    editor.type("/halogne\r a")
    editor.shows("Change to halogen")
    editor.type("\r")
    editor.shows('auto_select="halogen">')
    editor.stops_showing("● 1")

    editor.type("5gg k")
    editor.shows("same time")


def test_changes_a_status(project, helix):
    project.write({"PLAN.md": STALE_EMOJI})
    editor = helix("PLAN.md")

    editor.type("/Polish\r a")
    editor.shows("Start")
    editor.type("\r")
    editor.shows("[+]")
    editor.type(":write\r")

    until(lambda: project.read("PLAN.md"), lambda text: "- ⚙️ Task 1.1 Polish" in text)
