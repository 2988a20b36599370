import io
import json
import os
import subprocess
import sys
from typing import NamedTuple

import pytest

from planls.cli import main
from tests.platforms import require_git


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture(autouse=True)
def _plain_environment(monkeypatch, tmp_path_factory):
    for name in ("NO_COLOR", "FORCE_COLOR", "PLANLS_DEBUG", "CLAUDE_PROJECT_DIR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture
def planls(project, capsys, monkeypatch):
    """Run the command line in this process, in the project's folder."""

    def run(*words, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        try:
            status = main(words)
        except SystemExit as stop:
            status = stop.code
        return Outcome(status, *capsys.readouterr())

    return run


@pytest.fixture
def process(project):
    """Start the command line as a process, after any lines of `setup`."""

    def start(*words, setup="", env=None, **streams):
        program = f"{setup}\nfrom planls.cli import main\nraise SystemExit(main())"
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | streams
        command = [sys.executable, "-c", program, *words]
        return subprocess.Popen(command, env=os.environ | (env or {}), **streams)

    return start


@pytest.fixture
def finished(process):
    """Like `process`, to its end."""

    def run(*words, stdin=b"", **more):
        with process(*words, **more) as running:
            out, err = running.communicate(stdin, timeout=120)
        return Outcome(running.returncode, (out or b"").decode(), (err or b"").decode())

    return run


@pytest.fixture
def git(project, monkeypatch):
    """Make the project a repository, and run git in it without the user's own settings."""
    require_git()
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")

    def run(*words, cwd=project.root):
        author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        subprocess.run(["git", *author, *words], cwd=cwd, check=True, capture_output=True)

    run("init")
    return run
