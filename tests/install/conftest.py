"""These tests fetch from package registries, so only `make test-install` runs them."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def run():
    """Run a program with nothing of this checkout on Python's path."""
    clean = {k: v for k, v in os.environ.items() if k not in ("PYTHONPATH", "VIRTUAL_ENV")}

    def run(*command, cwd, status=0, env=None):
        done = subprocess.run(
            command, cwd=cwd, env=clean | (env or {}), capture_output=True, text=True, timeout=600
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="session")
def commit(run):
    def commit(folder):
        run("git", "init", "--quiet", cwd=folder)
        run("git", "add", ".", cwd=folder)
        author = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
        run("git", *author, "commit", "--quiet", "--no-gpg-sign", "--message=Test", cwd=folder)

    return commit


@pytest.fixture(scope="session")
def repository(run, commit, tmp_path_factory):
    """The work tree as it is now, committed to a repository of its own."""
    folder = tmp_path_factory.mktemp("repository")
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    commit(folder)
    return folder
