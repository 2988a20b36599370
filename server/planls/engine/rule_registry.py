"""Every rule by name, with the few that the engine itself reports."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from planls import dialects
from planls.dialects.base.rules import Rule, rule
from planls.findings import Fix, Problem, Severity
from planls.limits import InputTooLargeError
from planls.text import Edit, Span
from planls.wording import near_miss, nearest_first, quoted
from planls.workspace import Unreadable

IGNORE_VERBS = ("ignore", "ignore-file")


class BadIgnoreWord(NamedTuple):
    """An unknown word in an ignore comment. It is empty when the rule's name is missing."""

    span: Span
    word: str
    is_verb: bool = False


@rule("unreadable-file", Severity.ERROR)
def unreadable_file(failure: Unreadable) -> Iterator[Problem]:
    """A plan must be a readable file of UTF-8 text.

    This is the only finding for a file that holds a NUL byte, has another encoding or may not be
    read, and for a broken link or a pipe.
    """
    yield Problem(failure.span, failure.reason)


@rule("input-too-large", Severity.ERROR)
def input_too_large(failure: InputTooLargeError) -> Iterator[Problem]:
    """A plan must stay within the limits on size, nesting and count.

    The limits are far above any real plan. Past one, planls reports this and checks nothing else
    in the file. The message names the limit.
    """
    yield Problem(failure.span, f"{failure} Nothing in it was checked.")


@rule("internal-error", Severity.ERROR)
def internal_error(crashes: dict[str, Exception]) -> Iterator[Problem]:
    """planls itself failed on this file.

    This is a bug in planls, not in the plan. The other rules still ran, and the message names
    those that did not. `planls check` exits with 2, and with `PLANLS_DEBUG=1` prints a traceback.
    """
    error = next(iter(crashes.values()))
    yield Problem(
        Span(0, 0),
        f"planls failed in {', '.join(crashes)} ({type(error).__name__}: {error}). "
        "This is a bug in planls, not in the plan. Please report it with this file.",
    )


@rule("unknown-rule", Severity.WARNING)
def unknown_rule(words: list[BadIgnoreWord]) -> Iterator[Problem]:
    """An ignore comment must name rules that exist.

    A misspelt name silences nothing, and neither does a comment with no name, or with another word
    in place of `ignore` or `ignore-file`.

    Wrong:

    ```markdown
    <!-- planls: ignore stale-staus -->
    ```

    Right:

    ```markdown
    <!-- planls: ignore stale-status -->
    ```
    """
    for span, word, is_verb in words:
        if is_verb:
            meant = "ignore-file" if "file" in word.lower() else "ignore"
            message = f"planls does not know {quoted(word)}, so this silences nothing. "
            fix = Fix(f"Change to {meant}", [Edit(span, meant)])
            yield Problem(span, message + f"Write `{meant}`.", [fix])
        elif word:
            meant = nearest_first(word, rule_names())[0]
            message = f"{quoted(word)} is not a rule, so it silences nothing. "
            # The word may be part of the free-text reason, so offer a fix only if it is close.
            likely = "-" in word or near_miss(word, [meant])
            fixes = [Fix(f"Change to {meant}", [Edit(span, meant)])] if likely else []
            yield Problem(span, message + f"Did you mean `{meant}`?", fixes)
        else:
            yield Problem(span, "This comment names no rule, so it silences nothing. Add one.")


ENGINE_RULES: tuple[Rule[Any], ...] = (unreadable_file, input_too_large, internal_error)
"""The rules that say that a file could not be checked."""


@cache
def catalogue() -> dict[str, dict[str, Rule[Any]]]:
    """Rules by name, then by dialect ("" for all). This loads every dialect."""
    found = {rule.name: {"": rule} for rule in (*ENGINE_RULES, unknown_rule)}
    for name in dialects.NAMES:
        for each in dialects.load(name).rules:
            found.setdefault(each.name, {})[name] = each
    return dict(sorted(found.items()))


def rule_names() -> list[str]:
    return list(catalogue())


def is_rule(name: str) -> bool:
    """Looks in the generated rule page first, so that a correct name loads no dialect."""
    return name in _documented_names() or name in catalogue()


@cache
def _documented_names() -> frozenset[str]:
    page = (Path(__file__).parents[1] / "rules.md").read_text("utf-8")
    return frozenset(re.findall(r"\n\| \[([\w-]+)\]\(#", page))
