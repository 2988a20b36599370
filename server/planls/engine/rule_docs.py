"""The rules' manuals, as `planls explain` prints them and as the page that diagnostics link to."""

import re
from typing import Any

from planls.dialects.base.rules import Rule
from planls.engine.rule_registry import catalogue
from planls.wording import all_of

_INTRODUCTION = """\
# Rules

<!-- Made from the rules' docstrings by `make docs`. Edit those. -->

`planls explain RULE` prints one entry. The level given is the rule's usual one: some cases have
another, and `[rules]` in `.planls.toml` overrides both. A rule that is off by default reports only
with `--select` or `--strict`, or when `[rules]` gives it a level.
"""
# A fence's info string may name the example's file, which Markdown would not show.
_NAMED_FENCE = re.compile(r"^(`{3,}\w+) (\S+)$", re.MULTILINE)


def _rules(name: str, dialect: str | None) -> dict[str, Rule[Any]]:
    owned = catalogue()[name].items()
    return {owner: rule for owner, rule in owned if dialect is None or owner in ("", dialect)}


def summary_row(name: str, dialect: str | None = None) -> tuple[str, str, str]:
    """A rule's dialects, levels and summary."""
    rules = _rules(name, dialect)
    levels = dict.fromkeys(r.severity + " (off)" * r.off_by_default for r in rules.values())
    summary = next(iter(rules.values())).manual.partition("\n")[0]
    return ", ".join(rules) or "all", ", ".join(levels), summary


def entry(name: str, dialect: str | None = None) -> str:
    """One rule's text in Markdown: for each of its dialects, or for one."""
    alike: dict[tuple[str, bool, str], list[str]] = {}
    for owner, rule in _rules(name, dialect).items():
        key = rule.severity, rule.off_by_default, rule.manual
        alike.setdefault(key, []).append(owner or "every dialect")
    pieces = [f"## {name}"]
    for (level, off, manual), owners in alike.items():
        pieces.append(f"**{level.capitalize()} in {all_of(owners)}.**")
        if off:
            pieces[-1] += (
                f" Off by default: turn it on with `--select {name}`, `--strict`,"
                f' or `{name} = "{level}"` under `[rules]`.'
            )
        pieces.append(_NAMED_FENCE.sub(r"`\2`\n\n\1", manual))
    return "\n\n".join(pieces) + "\n"


def page() -> str:
    rows = [f"| [{name}](#{name}) | {' | '.join(summary_row(name)[:2])} |" for name in catalogue()]
    table = "\n".join(["| Rule | Dialects | Level |", "|---|---|---|", *rows]) + "\n"
    return "\n".join([_INTRODUCTION, table, *map(entry, catalogue())])
