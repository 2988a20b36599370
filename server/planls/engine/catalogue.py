"""Every rule by name, with the few that the engine itself reports."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from planls import dialects
from planls.dialects.rules import Rule, rule
from planls.findings import Problem, Severity
from planls.limits import InputTooLargeError
from planls.text import Span
from planls.workspace import Unreadable


@rule("unreadable-file", Severity.ERROR)
def unreadable_file(failure: Unreadable) -> Iterator[Problem]:
    """A plan must be a readable file of UTF-8 text.

    A file with NUL bytes, one in another encoding, one that you may not read, a dead link and a
    pipe all give this finding and no other.
    """
    yield Problem(Span(0, 0), failure.reason)


@rule("input-too-large", Severity.ERROR)
def input_too_large(failure: InputTooLargeError) -> Iterator[Problem]:
    """A plan must stay within the limits on size, nesting and count.

    The limits lie far above any real plan. Past one, planls reports this and checks nothing else
    in the file. The message names the limit.
    """
    yield Problem(failure.span, f"{failure} Nothing in it was checked.")


@rule("internal-error", Severity.ERROR)
def internal_error(crashes: dict[str, Exception]) -> Iterator[Problem]:
    """planls itself failed on this file.

    This is a bug in planls, not in the plan. The other rules still ran, and the message names
    those that did not. `planls check` exits with 2.
    """
    error = next(iter(crashes.values()))
    yield Problem(
        Span(0, 0),
        f"planls failed in {', '.join(crashes)} ({type(error).__name__}: {error}). "
        "This is a bug in planls, not in the plan. Please report it with this file.",
    )


ENGINE_RULES: tuple[Rule[Any], ...] = (unreadable_file, input_too_large, internal_error)


@cache
def catalogue() -> dict[str, dict[str, Rule[Any]]]:
    """Rules by name, then by dialect ("" for all). This loads every dialect."""
    found = {rule.name: {"": rule} for rule in ENGINE_RULES}
    for name in dialects.NAMES:
        for each in dialects.load(name).rules:
            found.setdefault(each.name, {})[name] = each
    return dict(sorted(found.items()))


def rule_names() -> list[str]:
    return list(catalogue())
