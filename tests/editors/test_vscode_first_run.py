"""Real VS Code: finding the server, and what happens when there is none."""

import json
import os
import signal
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.editors.harness import PATIENCE, PLANLS, until
from tests.editors.plans import STALE_EMOJI

OFFER = "Install the planls server"


@pytest.fixture
def bare_path(home):
    """The only folder on the editor's PATH."""
    (home / "bin").mkdir()
    return home / "bin"


def script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


def recording_server(path):
    """A working `planls` that leaves a file behind when it is run. Returns that file."""
    script(path, f': > "$0.ran"\nexec "{PLANLS}" "$@"')
    return path.with_suffix(".ran")


def press(window, notice, button):
    # A toast goes away by itself, but the notification centre keeps it.
    window.run("Notifications: Show Notifications")
    window.notices.filter(has_text=notice).get_by_role("button", name=button, exact=True).click()


def test_the_first_plan_brings_an_offer_that_installs_the_server(project, vscode, bare_path):
    (bare_path / "python3").symlink_to(Path(sys.executable).resolve())
    # Python would take this for its own venv module, if it were let.
    project.write({"PLAN.md": STALE_EMOJI, "venv.py": "raise SystemExit(1)"})
    window = vscode("PLAN.md", path=[bare_path])

    press(window, OFFER, "Install")

    expect(window.errors).to_have_count(1, timeout=5 * PATIENCE * 1000)
    window.logs("from the extension's environment")


def test_ordinary_markdown_brings_no_offer_and_old_python_is_named(project, vscode, bare_path):
    script(bare_path / "python3", "echo False")
    project.write({"PLAN.md": "# Plan\n\n- Buy oil\n", "real-plan.md": STALE_EMOJI})
    window = vscode("PLAN.md", path=[bare_path])
    window.logs("No server on PATH")

    window.run("Notifications: Show Notifications")
    expect(window.page.locator(".notifications-center")).to_be_visible()
    expect(window.notices.filter(has_text="planls")).to_have_count(0)
    expect(window.plans_tab).to_have_count(0)

    window.open_file("real-plan.md")
    press(window, OFFER, "Install")
    window.logs("older than 3.11")
    window.run("Notifications: Show Notifications")
    expect(window.notices.filter(has_text="needs Python 3.11 or later")).to_be_visible()


def test_nothing_from_the_workspace_runs_until_it_is_trusted(project, vscode):
    project.write({"PLAN.md": STALE_EMOJI})
    project.write({".vscode/settings.json": '{"planls.path": "tools/planls"}'})
    named, environment = (
        recording_server(project.root / f"{at}/planls") for at in ["tools", ".venv/bin"]
    )
    window = vscode("PLAN.md", path=[environment.parent, PLANLS.parent], trusted=False)

    expect(window.errors).to_have_count(1)
    window.logs(f"from PATH: {PLANLS}")
    assert not named.exists()
    assert not environment.exists()

    window.page.locator(".statusbar").get_by_text("Restricted Mode").click()
    window.page.get_by_role("button", name="Trust", exact=True).click()
    window.logs("from the planls.path setting")
    assert named.exists()


def test_the_workspaces_environment_comes_before_path_after_a_restart(project, vscode):
    project.write({"PLAN.md": STALE_EMOJI})
    window = vscode("PLAN.md")
    expect(window.errors).to_have_count(1)

    ran = recording_server(project.root / ".venv/bin/planls")
    window.run("planls: Restart Server")

    window.logs("from the workspace's environment")
    expect(window.errors).to_have_count(1)
    assert ran.exists()


def test_a_wrong_path_setting_is_named_and_can_be_opened_and_cleared(project, vscode):
    project.write({"PLAN.md": STALE_EMOJI})
    script(project.root / "tools/other", "echo other 1.0")
    window = vscode("PLAN.md", settings={"planls.path": "tools/other"})

    press(window, "planls.path setting names", "Open Setting")
    assert "Using planls" not in window.logs("is not planls")
    expect(window.page.get_by_role("textbox", name="planls.path")).to_have_value("tools/other")
    window.page.keyboard.press("Escape")

    window.run("Focus on Plans View")
    window.page.locator(".sidebar").get_by_role("button", name="Clear Setting").click()
    window.logs("from PATH")


def test_changing_the_path_is_quiet_and_a_broken_one_keeps_the_old_server(project, vscode):
    project.write({"PLAN.md": STALE_EMOJI})
    recording_server(project.root / "tools/planls")
    script(project.root / "tools/broken", '[ "$1" = --version ] && echo planls 9')
    project.write({".vscode/settings.json": "{}"})
    window = vscode("PLAN.md")
    expect(window.errors).to_have_count(1)

    def set_path(path, starts):
        project.write({".vscode/settings.json": json.dumps({"planls.path": path})})
        return until(window.log, lambda log: log.count("The server is running") == starts)

    assert "[error]" not in set_path("tools/planls", starts=2)
    set_path("tools/broken", starts=3)
    expect(window.errors).to_have_count(1)
    window.run("Notifications: Show Notifications")
    [notice] = until(window.notices.filter(has_text="planls").all_inner_texts)
    assert "previous server is still in use" in notice


# Makes an environment without pip. Its install never ends while the file `slow` exists.
FAKE_PYTHON = f"""\
case "$*" in
*version_info*) echo True ;;
*"-m venv"*) /bin/mkdir "$4/bin"; /bin/ln -s "$0" "$4/bin/python"; /bin/ln -s {PLANLS} "$4/bin" ;;
*) if [ -e slow ]; then exec /bin/sleep 600; fi ;;
esac"""


def test_a_cancelled_reinstall_leaves_the_working_server(project, vscode, bare_path):
    script(bare_path / "python3", FAKE_PYTHON)
    project.write({"PLAN.md": STALE_EMOJI})
    window = vscode("PLAN.md", path=[bare_path])
    press(window, OFFER, "Install")
    expect(window.errors).to_have_count(1)

    project.write({"slow": ""})
    window.run("planls: Install Server")
    window.run("planls: Install Server")
    until(window.log, lambda log: log.count("Installing into") > 1)
    press(window, "Installing planls", "Cancel")
    window.logs("was cancelled")

    window.run("planls: Restart Server")
    log = until(window.log, lambda log: log.count("The server is running") == 2)
    assert log.count("Installing into") == 2
    expect(window.errors).to_have_count(1)


def test_the_view_stays_through_crashes_and_the_notice_restarts_the_server(project, vscode):
    project.write({"PLAN.md": STALE_EMOJI})
    script(project.root / "tools/planls", f'[ "$1" = serve ] && echo $$ > pid\nexec {PLANLS} "$@"')
    window = vscode("PLAN.md", settings={"planls.path": "tools/planls"})
    window.plans_tab.click()

    for _ in range(5):
        expect(window.row("Polish the lens")).to_be_visible()
        crashed = project.read("pid")
        os.kill(int(crashed), signal.SIGKILL)
        until(lambda pid=crashed: project.read("pid") not in ("", pid) or "crashed" in window.log())

    expect(window.page.locator(".sidebar")).to_contain_text("The planls server has stopped")
    press(window, "crashed several times", "Restart")
    expect(window.row("Polish the lens")).to_be_visible()
    expect(window.errors).to_have_count(1)
