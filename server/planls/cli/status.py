"""The arguments of `planls status`. The rest is in `views`, so that `--help` starts quickly."""

import argparse


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    targets = "files, folders, or phase numbers such as 29 (default: .)"
    add("paths", nargs="*", metavar="PATH|PHASE", default=["."], help=targets)
    formats = ("text", "json", "mermaid")
    add("--format", choices=formats, default="text", help="the output format (default: text)")
    add("--all", action="store_true", help="show finished work in full")


def run(arguments: argparse.Namespace) -> int:
    from planls.cli.views.status import status

    return status(arguments)
