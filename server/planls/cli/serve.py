"""`planls serve`."""

import argparse
import gc
import sys

from planls import __version__


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--stdio", action="store_true", help="talk over stdin and stdout (default)")
    # VS Code's client library adds this one. The same id comes again with `initialize`.
    parser.add_argument("--clientProcessId", help=argparse.SUPPRESS)


def run(_: argparse.Namespace) -> int:
    if sys.stdin.isatty():
        print("planls serve is for an editor to start. Try `planls check`.", file=sys.stderr)
    # Imports create only objects that live until exit, so the garbage collector can skip them.
    gc.disable()
    from planls.lsp.main import serve

    gc.freeze()
    gc.enable()
    return serve(__version__)
