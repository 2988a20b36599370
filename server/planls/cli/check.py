"""`planls check`: its arguments. The work is in `checking`, so that `--help` loads little."""

import argparse

from planls import dialects
from planls.cli.reports import FORMATS


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Exit status: 0 with no errors, 1 with errors, 2 for bad usage or a failure of planls."
    )
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", default=["."], help="files and folders (default: .)")
    add("--format", choices=FORMATS, default="text", help="the report's format (default: text)")
    add(
        "--level",
        choices=("error", "warning", "info", "hint"),
        help="the lowest level to show (default: all, but text only counts a folder's advice)",
    )
    add("--exit-zero", action="store_true", help="exit with 0 even when there are errors")

    add = parser.add_argument_group("what is checked").add_argument
    add("--all", action="store_true", help="check finished plans as if they were live")
    add("--strict", action="store_true", help="report warnings and spec violations as errors")
    add("--since", metavar="REF", help="report only findings that are new since this git commit")
    add(
        "--dialect",
        choices=dialects.NAMES,
        help="read named files as this dialect, and check only its plans in folders",
    )
    for flag, what in (("--select", "run only these rules"), ("--ignore", "leave these rules out")):
        add(flag, action="extend", type=_names, default=[], metavar="RULE[,RULE]", help=what)

    add = parser.add_argument_group("fixes").add_argument
    add("--fix", action="store_true", help="apply the fixes that have one right answer")
    add("--diff", action="store_true", help="print those fixes as a patch, and write nothing")
    add("--unsafe-fixes", action="store_true", help="also apply fixes that guess at your intent")
    add("--only-fix-staged", action="store_true", help="change only files that are staged in git")


def _names(listed: str) -> list[str]:
    return [name.strip() for name in listed.rstrip(",").split(",")]


def run(arguments: argparse.Namespace) -> int:
    from planls.cli.checking import check

    return check(arguments)
