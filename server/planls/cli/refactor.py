"""`planls refactor`: split, supersede or rename a plan, as one change across files."""

import argparse


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Exit status: 0 when it was done, 2 when it was refused and nothing changed."
    actions = parser.add_subparsers(title="refactorings", metavar="REFACTORING", required=True)

    def add(name: str, summary: str) -> argparse.ArgumentParser:
        action = actions.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        action.set_defaults(refactoring=name, failure=2)
        action.add_argument("file", metavar="FILE", help="the plan")
        action.add_argument("--diff", action="store_true", help="print a patch, and write nothing")
        return action

    add("split", "move a task and those after it to a new plan").add_argument(
        "--at",
        type=int,
        required=True,
        metavar="N",
        help="the first task to move, counted from 1 with checkpoints included",
    )
    add("supersede", "replace a plan by another, which its dependents then wait for").add_argument(
        "--by", required=True, metavar="ID", help="the plan that takes its place"
    )
    add("rename", "give a plan another number, wherever it is mentioned").add_argument(
        "id", metavar="ID", help="the new id or number, such as 03-05 or 05"
    )


def run(arguments: argparse.Namespace) -> int:
    from planls.cli.refactoring import refactor

    return refactor(arguments)
