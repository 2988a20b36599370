"""An agent runs only with an empty environment, a home of its own, a dummy key and no network."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from planls.cli import main
from tests.agents.programs import PACKAGES

# The process namespace ends whatever an agent leaves running.
UNSHARE = ["unshare", "-rn", "--pid", "--kill-child", "--mount-proc"]
MACHINE_SETTINGS = ("/etc/claude-code", "/etc/codex", "/etc/gemini-cli", "/etc/opencode")


@pytest.fixture(scope="session")
def search_path(tmp_path_factory):
    """A PATH with planls, Node.js and the system's tools. Skips where there is no isolation."""
    if not PACKAGES.is_dir():
        pytest.skip("`make test-agents` installs the agents")
    if present := list(filter(os.path.exists, MACHINE_SETTINGS)):
        pytest.skip(f"an agent would read this machine's settings in {present[0]}")
    folder = tmp_path_factory.mktemp("bin")
    (folder / "planls").symlink_to(Path(sys.executable).with_name("planls"))
    (folder / "node").symlink_to(shutil.which("node"))
    path = f"{folder}:/usr/bin:/bin:/usr/sbin:/sbin"
    probe = [*UNSHARE, "ip", "link", "set", "lo", "up"]
    if not shutil.which("unshare", path=path) or subprocess.call(probe, env={"PATH": path}):
        pytest.skip("needs `unshare -rn` and `ip`, to cut the agents off from the network")
    return path


@pytest.fixture
def run_agent(project, search_path, tmp_path_factory):
    """Play a script to an agent in the project. Returns the requests, by the script's words.

    `set_up` holds commands of the agent's own, to run in place of `planls init`.
    """

    def run(agent, script, *flags, set_up=()):
        environment = {
            "PATH": search_path,
            "HOME": str(tmp_path_factory.mktemp("home")),
            "TMPDIR": str(tmp_path_factory.mktemp("tmp")),
            "PYTHONPATH": str(Path(__file__).parents[2]),
        }
        subprocess.run(["git", "init", "--quiet"], cwd=project.root, env=environment, check=True)
        if not set_up:
            assert main(["init", "--agent", agent]) == 0
        finished = subprocess.run(
            [*UNSHARE, sys.executable, "-m", "tests.agents.isolated_run"],
            input=json.dumps([agent, set_up, flags, script]).encode(),
            stdout=subprocess.PIPE,
            cwd=project.root,
            env=environment,
            check=True,
        )
        return json.loads(finished.stdout)

    return run
