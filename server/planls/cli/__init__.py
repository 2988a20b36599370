"""The command line. Each command is a module with `configure` and `run`, loaded when it is used."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module

from planls import __version__

COMMANDS = {
    "check": "report the mistakes in plans",
    "status": "show what is done, ready and blocked",
}


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(prog="planls", description="Check coding agents' plan files.")
    parser.add_argument("-V", "--version", action="version", version=f"planls {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        if arguments[:1] == [name]:
            import_module(f"{__name__}.{name}").configure(command)
    parsed = parser.parse_args(arguments)
    return int(import_module(f"{__name__}.{parsed.command}").run(parsed))
