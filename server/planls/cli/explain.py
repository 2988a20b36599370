"""`planls explain`."""

import argparse
import sys

from planls import dialects
from planls.cli.console import Console, Style, UsageError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rule", nargs="?", metavar="RULE", help="with none, list the rules")
    parser.add_argument("--dialect", choices=dialects.NAMES, help="show only this dialect's rules")


def run(arguments: argparse.Namespace) -> int:
    from planls.engine import rule_docs
    from planls.engine.rule_registry import catalogue
    from planls.engine.settings import require_rules

    console, dialect = Console(sys.stdout), arguments.dialect
    names = [n for n, owners in catalogue().items() if not dialect or {"", dialect} & set(owners)]
    if arguments.rule is None:
        rows = [(name, *rule_docs.summary_row(name, dialect)) for name in names]
        widths = [max(len(row[column]) for row in rows) for column in range(3)]
        for name, owners, levels, summary in rows:
            facts = console.paint(f"{owners:{widths[1]}}  {levels:{widths[2]}}", Style.DIM)
            console.print(f"{console.paint(name.ljust(widths[0]), Style.BOLD)}  {facts}  {summary}")
        return 0
    require_rules([arguments.rule])
    if arguments.rule not in names:
        raise UsageError(f"`{arguments.rule}` is not a rule of {dialect}.")
    title, *lines = rule_docs.entry(arguments.rule, dialect).rstrip().split("\n")
    console.print(console.paint(title, Style.BOLD), *lines)
    return 0
