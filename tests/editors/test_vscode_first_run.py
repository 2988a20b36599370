"""Real VS Code: finding the server, and what happens when there is none."""

import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.editors.harness import PATIENCE, PLANLS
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


def telltale(path):
    """A working `planls` that leaves a file behind when it is run. Returns that file."""
    script(path, f': > "$0.ran"\nexec "{PLANLS}" "$@"')
    return path.with_suffix(".ran")


def accept_offer(window):
    # A toast goes away by itself, but the notification centre keeps it.
    window.run("Notifications: Show Notifications")
    window.notices.filter(has_text=OFFER).get_by_role("button", name="Install", exact=True).click()


def test_the_first_plan_brings_an_offer_that_installs_the_server(project, vscode, bare_path):
    (bare_path / "python3").symlink_to(Path(sys.executable).resolve())
    # Python would take this for its own venv module, if it were let.
    project.write({"PLAN.md": STALE_EMOJI, "venv.py": "raise SystemExit(1)"})
    window = vscode("PLAN.md", path=[bare_path])

    accept_offer(window)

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
    accept_offer(window)
    window.logs("older than 3.11")
    window.run("Notifications: Show Notifications")
    expect(window.notices.filter(has_text="needs Python 3.11 or later")).to_be_visible()


def test_nothing_from_the_workspace_runs_until_it_is_trusted(project, vscode):
    project.write({"PLAN.md": STALE_EMOJI})
    project.write({".vscode/settings.json": '{"planls.path": "tools/planls"}'})
    named, environment = (telltale(project.root / f"{at}/planls") for at in ["tools", ".venv/bin"])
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

    ran = telltale(project.root / ".venv/bin/planls")
    window.run("planls: Restart Server")

    window.logs("from the workspace's environment")
    expect(window.errors).to_have_count(1)
    assert ran.exists()


def test_a_wrong_path_setting_is_reported_and_nothing_stands_in(project, vscode):
    project.write({"PLAN.md": STALE_EMOJI})
    window = vscode("PLAN.md", settings={"planls.path": "gone/planls"})

    window.run("Notifications: Show Notifications")
    expect(window.notices.filter(has_text="planls.path setting names")).to_be_visible()
    assert "Using planls" not in window.logs("Nothing to run")
