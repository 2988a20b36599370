"""Parsing the command line, and finding the module of the command that it names."""

import argparse
import sys
from importlib import import_module
from types import ModuleType
from typing import NoReturn

from planls import __version__
from planls.cli import COMMANDS
from planls.cli.console import printable


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.print_usage(sys.stderr)
        self.exit(self.get_default("failure"), f"{self.prog}: error: {printable(message)}\n")


def command_module(command: str) -> ModuleType:
    """A command is a module, or a package with a `command` module."""
    module = import_module(f"planls.cli.{command}")
    return import_module(f"{module.__name__}.command") if hasattr(module, "__path__") else module


def parse(words: list[str]) -> argparse.Namespace:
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
            command_module(name).configure(command)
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
