"""`planls status`: its arguments. The work is in `views`, so that `--help` loads little."""

import argparse


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", default=["."], help="files and folders (default: .)")
    forms = ("text", "json", "mermaid")
    add("--format", choices=forms, default="text", help="the output's form (default: text)")
    add("--all", action="store_true", help="show finished work in full")


def run(arguments: argparse.Namespace) -> int:
    from planls.cli.views.status import status

    return status(arguments)
