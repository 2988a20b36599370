"""Asking git about a repository. No command here changes the work tree or the index."""

import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from planls.workspace.links import real_path

_FILE_MODES = (b":100644", b":100755")
_SUBMODULE_MODE = b":160000"


class GitError(Exception):
    """git is missing, or refused a command. The message says why."""


class Blob(NamedTuple):
    """One version of a file."""

    repository: Path
    id: str

    def read(self, limit: int) -> bytes:
        """At most `limit` bytes."""
        with _start(self.repository, "cat-file", "blob", self.id) as process:
            assert process.stdout
            content = process.stdout.read(limit)
            if len(content) < limit and process.wait():
                raise GitError(f"git cannot read the object {self.id} in {self.repository}.")
            process.kill()
        return content


def top_folder(folder: Path) -> Path:
    """The real path of the work tree that holds `folder`."""
    return real_path(Path(os.fsdecode(_run(folder, "rev-parse", "--show-toplevel")[:-1])))


def commit_id(repository: Path, reference: str) -> str | None:
    if not reference or reference.startswith("-"):
        return None
    try:
        # In two steps, because a search such as `:/text` would take the suffix for more text.
        found = _run(repository, "rev-parse", "--verify", reference).decode().strip()
        commit = _run(repository, "rev-parse", "--verify", f"{found}^{{commit}}").decode().strip()
    except GitError:
        return None
    return commit if commit.isalnum() else None


def staged_files(repository: Path) -> set[Path]:
    return _paths(repository, "diff", "--cached", "--name-only", "--no-renames", "--no-ext-diff")


def tracked_files(repository: Path) -> set[Path]:
    return _paths(repository, "ls-files", "--cached", "--recurse-submodules")


def changes_since(repository: Path, commit: str) -> Iterator[tuple[Path, Blob | None]]:
    """Each path that may differ from the commit, with its content then, or None if it was absent.

    Ignored files are left out. Where a path comes twice, the later one counts.
    """
    for path in _paths(repository, "ls-files", "--others", "--exclude-standard"):
        yield path, None
    # Unlike `git diff`, this never refreshes the index.
    arguments = ("diff-index", "--raw", "-z", "--no-renames", "--ignore-submodules=none", commit)
    fields = _run(repository, *arguments, "--").split(b"\0")[:-1]
    for facts, name in zip(fields[::2], fields[1::2], strict=True):
        (mode, _, old, _, status), path = facts.split(), repository / os.fsdecode(name)
        if mode in _FILE_MODES:
            yield path, Blob(repository, old.decode())
        elif status == b"A":
            yield path, None
        elif mode == _SUBMODULE_MODE and os.path.lexists(path / ".git"):
            inner = commit_id(path, old.decode())
            yield from changes_since(path, inner) if inner else [(path, None)]


def _paths(repository: Path, *arguments: str) -> set[Path]:
    names = _run(repository, *arguments, "-z").split(b"\0")[:-1]
    return {repository / os.fsdecode(name) for name in names}


def _run(folder: Path, *arguments: str) -> bytes:
    with _start(folder, *arguments) as process:
        output, errors = process.communicate()
    if process.returncode:
        reason = os.fsdecode(errors).strip().partition("\n")[0].removeprefix("fatal: ")
        raise GitError(f"git failed in {folder}: {reason}")
    return output


def _start(folder: Path, *arguments: str) -> "subprocess.Popen[bytes]":
    environment = dict(os.environ)
    if not Path.cwd().is_relative_to(folder):
        # Inside a git hook, these describe the hook's repository, not a submodule or another one.
        for name in ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"):
            environment.pop(name, None)
    options = ("--no-optional-locks", "-c", "core.fsmonitor=false", "-C", folder)
    try:
        return subprocess.Popen(
            [_program(), *options, *arguments],
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )
    except FileNotFoundError:
        raise GitError("This needs git, which is not on PATH.") from None


def _program() -> str:
    if sys.platform != "win32":
        return "git"
    # Given a bare name, Windows would first run a `git.exe` in the project's own folder.
    for folder in filter(os.path.isabs, os.get_exec_path()):
        if os.path.isfile(program := os.path.join(folder, "git.exe")):
            return program
    raise FileNotFoundError
