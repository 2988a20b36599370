"""`planls init`: find the project's agents, work out every change, and only then write."""

import argparse
import os
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from planls.cli.console import Console, UsageError, printable
from planls.cli.fixes import save
from planls.cli.init import entries
from planls.cli.init.agents import AGENTS, Agent
from planls.cli.init.settings_file import SettingsFile, SettingsFileError
from planls.cli.patch import print_patch
from planls.cli.paths import shown
from planls.engine.changes import Rewrite
from planls.limits import MAX_PLAN_BYTES
from planls.text import Source
from planls.wording import all_of
from planls.workspace import Unreadable, disk
from planls.workspace.links import real_path
from planls.workspace.writing import WriteError

_BUILT_IN_SERVERS = (
    "An `lsp` object also turns on all of OpenCode's built-in language servers, and OpenCode may "
    "download them."
)


class _Outcome(NamedTuple):
    """What `init` has to do for one agent."""

    agent: Agent
    path: Path
    added: str = ""
    """What it adds, in words. Empty if the file stays as it is."""
    note: str = ""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--agent",
        action="append",
        choices=list(AGENTS),
        help="set up this agent; may be repeated (default: those that the project uses)",
    )
    parser.add_argument("--diff", action="store_true", help="show the changes, and write nothing")


def run(arguments: argparse.Namespace) -> int:
    project = _Project(_project_root(Path.cwd()))
    names = list(dict.fromkeys(arguments.agent or _agents_in(project.root)))
    if not names:
        raise UsageError(
            f"found no coding agent's settings in {project.root}. "
            f"Name one with `--agent {'|'.join(AGENTS)}`."
        )
    outcomes = [project.set_up(AGENTS[name], named=bool(arguments.agent)) for name in names]
    rewrites = list(project.rewrites.values())
    if arguments.diff:
        print_patch(Console(sys.stdout), rewrites)
    else:
        try:
            save(rewrites)
        except WriteError as error:
            raise UsageError(f"{error}. No file was changed.") from error
    # With `--diff`, standard output holds the patch alone.
    report = Console(sys.stderr if arguments.diff else sys.stdout)
    for outcome in outcomes:
        report.print(printable(_summary(outcome, "would add" if arguments.diff else "added")))
    if not shutil.which("planls"):
        report.print("`planls` is not on your PATH. An agent can run it only once it is.")
    return 0


def _summary(outcome: _Outcome, verb: str) -> str:
    agent, path, added, note = outcome
    if added:
        return f"{agent.title}: {verb} {added} in {shown(path)}. {note}".rstrip()
    return f"{agent.title}: {note or f'already set up in {shown(path)}.'}"


def _agents_in(folder: Path) -> list[str]:
    def is_used(agent: Agent) -> bool:
        return any(os.path.lexists(folder / sign) for sign in agent.signs)

    return [name for name, agent in AGENTS.items() if is_used(agent)]


def _project_root(here: Path) -> Path:
    """In a git checkout, the nearest folder with an agent's files, or else its top."""
    # The agents' folders in a home folder hold the user's own settings, not a project's.
    home, folders = real_path(Path(os.path.expanduser("~"))), list[Path]()
    for folder in (here, *here.parents):
        if real_path(folder) == home:
            break
        folders.append(folder)
        if (folder / ".git").exists():
            return next(filter(_agents_in, folders), folder)
    return here


class _Project:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.rewrites: dict[Path, Rewrite] = {}
        """By real path, since two agents' settings may be links to one file."""

    def set_up(self, agent: Agent, *, named: bool) -> _Outcome:
        paths = [self.root / name for name in agent.settings]
        files = [self._open(path) for path in list(filter(os.path.lexists, paths)) or paths[:1]]
        settings = next((file for file in files if isinstance(file.get("lsp"), dict)), files[0])
        path = settings.source.path
        try:
            if agent.hooks:
                added, note = _set_up_hooks(agent, settings)
            elif any(map(entries.has_server, files)):
                added, note = "", ""
            else:
                added, note = _set_up_server(settings, named=named)
        except SettingsFileError as error:
            raise _refusal(path, str(error)) from error
        if added:
            earlier = self.rewrites.get(real_path(path))
            before = earlier.before if earlier else self._read(path)
            self.rewrites[real_path(path)] = Rewrite(before, settings.source)
        return _Outcome(agent, path, added, note)

    def _open(self, path: Path) -> SettingsFile:
        root, real = real_path(self.root), real_path(path)
        if not real.is_relative_to(root) or real.is_relative_to(root / ".git"):
            raise _refusal(path, f"a link leads out of the project, to {real}")
        earlier = self.rewrites.get(real)
        source = Source.of(path, earlier.after.raw) if earlier else self._read(path)
        try:
            return SettingsFile(source or Source(path, ""))
        except SettingsFileError as error:
            raise _refusal(path, str(error)) from error

    def _read(self, path: Path) -> Source | None:
        source = disk.read(path, MAX_PLAN_BYTES)
        if isinstance(source, Unreadable):
            raise _refusal(path, source.reason[0].lower() + source.reason[1:].removesuffix("."))
        return source


def _refusal(path: Path, reason: str) -> UsageError:
    return UsageError(f"cannot change {shown(path)}: {reason}. No file was changed.")


def _set_up_hooks(agent: Agent, settings: SettingsFile) -> tuple[str, str]:
    """What was added, and a note for the user."""
    if entries.has_plugin(settings):
        return "", "already set up, by the planls plug-in."
    events = entries.add_hooks(settings, agent.hooks)
    if not events:
        return "", ""
    is_off = settings.get("disableAllHooks") is True
    note = "It will not run while `disableAllHooks` is true." if is_off else agent.next_step
    return f"`planls hook` for {all_of(events)}", note


def _set_up_server(settings: SettingsFile, *, named: bool) -> tuple[str, str]:
    """What was added, and a note for the user."""
    has_servers = isinstance(settings.get("lsp"), dict)
    if not has_servers and not named:
        how = "To add one with planls, run `planls init --agent opencode`."
        return "", f"not set up, because it has no `lsp` object. {_BUILT_IN_SERVERS} {how}"
    entries.add_server(settings)
    return "`planls serve` to `lsp`", "" if has_servers else _BUILT_IN_SERVERS
