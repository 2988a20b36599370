"""Decides whether the fixes for a file's syntax errors can be applied unread.

After a quote or bracket is lost, the parser takes prose for keys and values, and each fix then
looks right on its own. So fixes stay safe only if every error in the file is understood.
"""

from dataclasses import replace

from planls.findings import Problem
from planls.text import Span

_COMMENT_MARKS = ("//", "/*", "#")


def with_safety_checked(text: str, problems: list[Problem]) -> list[Problem]:
    if all(_is_understood(text, problem) for problem in problems):
        return problems
    return [replace(p, fixes=[replace(fix, safe=False) for fix in p.fixes]) for p in problems]


def _is_understood(text: str, problem: Problem) -> bool:
    if problem.fixes and problem.fixes[0].safe:
        return True
    return _is_comment(text, problem.span)


def _is_comment(text: str, span: Span) -> bool:
    """An unpaired quote shows that the supposed comment is the end of a string."""
    return text.startswith(_COMMENT_MARKS, span.start) and text.count('"', *span) % 2 == 0
