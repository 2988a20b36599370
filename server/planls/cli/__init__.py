"""The command line. Each command is a module with `configure` and `run`, loaded when it is used."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType
from typing import NoReturn

from planls import __version__
from planls.cli.console import UsageError, complain, discard, printable

COMMANDS = {
    "serve": "run the language server, for an editor",
    "check": "report the mistakes in plans",
    "status": "show what is done, ready and blocked",
    "plan": "read or change an emoji-status plan, in place of plan.sh",
    "explain": "explain a rule, or list them all",
    "schema": "print a format's JSON Schema",
    "hook": "check what a coding agent has just written",
}

_INTERRUPTED = 130
_PIPE_CLOSED = 141
# Start-up and one plan stay under this, so they never wait for the collector. A long run does.
_OBJECTS_BETWEEN_COLLECTIONS = 300_000


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.print_usage(sys.stderr)
        self.exit(self.get_default("failure"), f"{self.prog}: error: {printable(message)}\n")


def main(argv: Sequence[str] | None = None) -> int:
    """With no `argv`, the process is ours, and is tuned for one short run."""
    if argv is not None:
        return _run(list(argv))
    # Or pydantic reads the entry points of every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    if sys.argv[1:2] != ["serve"]:
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        return _run(sys.argv[1:])
    except KeyboardInterrupt:
        return _INTERRUPTED
    finally:
        gc.freeze()  # The process is about to end, so a last collection would be wasted.


def _run(words: list[str]) -> int:
    arguments = _parse(words)
    try:
        status = int(_module(arguments.command).run(arguments))
        if sys.stdout and not sys.stdout.closed:
            sys.stdout.flush()
    except BrokenPipeError:
        discard(sys.stdout)
        return _PIPE_CLOSED
    except Exception as error:
        if os.environ.get("PLANLS_DEBUG"):
            raise
        complain(_explained(error))
        return int(arguments.failure)
    return status


def _module(command: str) -> ModuleType:
    """A command is a module, or a package with a `command` module."""
    module = import_module(f"{__name__}.{command}")
    return import_module(f"{module.__name__}.command") if hasattr(module, "__path__") else module


def _parse(words: list[str]) -> argparse.Namespace:
    parser = _Parser(
        prog="planls",
        description="Check the plan files that coding agents write.",
        epilog="`planls COMMAND --help` describes a command.",
    )
    parser.set_defaults(failure=2)
    parser.add_argument("-V", "--version", action="version", version=f"planls {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        description = f"{summary[0].upper()}{summary[1:]}."
        command = commands.add_parser(name, help=summary, description=description)
        command.set_defaults(command=name, failure=2)
        if words[:1] == [name]:
            _module(name).configure(command)
            # Where a command takes paths, flags may stand between them.
            mixed = command.get_default("paths") is not None and "--" not in words
            return (command.parse_intermixed_args if mixed else command.parse_args)(words[1:])
    if not words:
        parser.print_help(sys.stderr)
        parser.exit(2)
    is_option = words[0].startswith("-") and not words[0].startswith(("-h", "--h", "-V", "--v"))
    if is_option and (named := [word for word in words if word in COMMANDS]):
        parser.error(f"options go after the command: planls {named[0]} {words[0]}")
    return parser.parse_args(words[:1])  # This exits: `--help`, `--version` or a wrong command.


def _explained(error: Exception) -> str:
    if isinstance(error, FileNotFoundError) and error.filename is None:
        return "the working directory no longer exists"
    if isinstance(error, OSError) and error.strerror:
        return error.strerror if error.filename is None else f"{error.filename}: {error.strerror}"
    from planls.config import SettingsError

    if isinstance(error, UsageError | SettingsError):
        return str(error)
    return f"{error!r}. This is a bug in planls. Set PLANLS_DEBUG=1 for a traceback to report."
