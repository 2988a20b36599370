"""The rules' manuals, as `planls explain` prints them and as the page that diagnostics link to."""

import re
from typing import Any

from planls.dialects.base.rules import Rule
from planls.engine.rule_registry import catalogue
from planls.wording import all_of

_INTRODUCTION = """\
# Rules

<!-- Made from the rules' docstrings by `make docs`. Edit those. -->

`planls explain RULE` prints one entry. The level given is the rule's usual one: a milder or graver
case can have another, and `[rules]` in `.planls.toml` overrides both.
"""
# A fence's info string may name the example's file, which Markdown would not show.
_NAMED_FENCE = re.compile(r"^(`{3,}\w+) (\S+)$", re.MULTILINE)


def _rules(name: str, dialect: str | None) -> dict[str, Rule[Any]]:
    owned = catalogue()[name].items()
    return {owner: rule for owner, rule in owned if dialect is None or owner in ("", dialect)}


def summary_row(name: str, dialect: str | None = None) -> tuple[str, str, str]:
    """A rule's dialects, levels and summary."""
    rules = _rules(name, dialect)
    levels = dict.fromkeys(rule.severity for rule in rules.values())
    summary = next(iter(rules.values())).manual.partition("\n")[0]
    return ", ".join(rules) or "all", ", ".join(levels), summary


def entry(name: str, dialect: str | None = None) -> str:
    """One rule's text in Markdown: for each of its dialects, or for one."""
    alike: dict[tuple[str, str], list[str]] = {}
    for owner, rule in _rules(name, dialect).items():
        alike.setdefault((rule.severity, rule.manual), []).append(owner or "every dialect")
    pieces = [f"## {name}"]
    for (level, manual), owners in alike.items():
        pieces.append(f"**{level.capitalize()} in {all_of(owners)}.**")
        pieces.append(_NAMED_FENCE.sub(r"`\2`\n\n\1", manual))
    return "\n\n".join(pieces) + "\n"


def page() -> str:
    rows = [f"| [{name}](#{name}) | {' | '.join(summary_row(name)[:2])} |" for name in catalogue()]
    table = "\n".join(["| Rule | Dialects | Level |", "|---|---|---|", *rows]) + "\n"
    return "\n".join([_INTRODUCTION, table, *map(entry, catalogue())])
