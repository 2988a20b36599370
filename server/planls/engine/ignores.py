"""Applying a plan's ignore comments, and adding one."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from planls.dialects.base.protocol import Dialect, Plan
from planls.engine.comment_scope import CommentScope
from planls.engine.rule_registry import IGNORE_VERBS, BadIgnoreWord, is_rule, unknown_rule
from planls.findings import Diagnostic, Fix
from planls.limits import MAX_FINDINGS_PER_RULE
from planls.text import Edit, Span
from planls.wording import near_miss

_VERB = re.compile(r"(?:<!--|#)\s*+planls:\s*+([\w-]++)")
_WORD = re.compile(r"""[\s:`'"\[]*+([,;]?)[\s`'"]*+(\w++(?:-\w++)*+)""")
_JSON = re.compile(r"\s*+\{")


class _Name(NamedTuple):
    """A rule's name in a comment. It is empty where the comment has none."""

    span: Span
    comment: Span
    verb: Span


def without_ignored(
    found: list[Diagnostic], dialect: Dialect[Any], plan: Plan[Any]
) -> list[Diagnostic]:
    """Drop what the plan's comments silence, and add a finding for each wrong rule name in them."""
    if "planls:" not in plan.text or _is_data_file(plan):
        return found
    scope, text = CommentScope(dialect, plan), plan.text
    own = {rule.name for rule in dialect.rules}
    silenced: dict[str, set[Span]] = {diagnostic.rule: set() for diagnostic in found}
    wrong: dict[Span, BadIgnoreWord] = {}
    for span, comment, verb in _names(text, scope.comments, own):
        name, word = span.of(text), verb.of(text)
        if word not in IGNORE_VERBS:
            if name in own:  # Otherwise it is an ordinary comment that mentions planls.
                wrong[verb] = BadIgnoreWord(verb, word, is_verb=True)
        elif name in silenced:
            whole_file = word == "ignore-file"
            silenced[name].add(Span(0, len(text)) if whole_file else scope.covered_by(comment))
        elif name not in own and not is_rule(name):
            wrong[span] = BadIgnoreWord(span, name)
    kept = (d for d in found if not any(s.holds(d.problem.span.start) for s in silenced[d.rule]))
    problems = unknown_rule.check(list(wrong.values())[:MAX_FINDINGS_PER_RULE])
    return [*kept, *(Diagnostic(unknown_rule.name, unknown_rule.severity, p) for p in problems)]


def _names(text: str, comments: list[Span], rules: set[str]) -> Iterator[_Name]:
    for comment in comments:
        opening = _VERB.match(text, *comment)
        if opening is None:
            continue
        verb, word = Span(*opening.span(1)), _WORD.match(text, opening.end(), comment.end)
        if word is None:
            yield _Name(Span(verb.end, verb.end), comment, verb)
        while word:
            yield _Name(Span(*word.span(2)), comment, verb)
            word = _WORD.match(text, word.end(), comment.end)
            if word and not (word[1] == "," or _is_like_a_rule(word[2], rules)):
                break  # Any other word without a comma before it starts the free-text reason.


def _is_like_a_rule(word: str, rules: set[str]) -> bool:
    return word in rules or ("-" in word and near_miss(word, rules) is not None)


def ignore_fix(dialect: Dialect[Any], plan: Plan[Any], diagnostic: Diagnostic) -> Fix | None:
    """Add the comment that silences a finding. None if a comment cannot silence it."""
    if _is_data_file(plan) or all(rule.name != diagnostic.rule for rule in dialect.rules):
        return None

    def recipe() -> Iterable[Edit]:
        scope, offset = CommentScope(dialect, plan), diagnostic.problem.span.start
        return dialect.amend(plan, [scope.ignore_comment(diagnostic.rule, offset)])

    return Fix(f"Ignore {diagnostic.rule} here", recipe)


def _is_data_file(plan: Plan[Any]) -> bool:
    """Whether it is JSON or YAML, which a Markdown comment would break."""
    return plan.path.suffix.lower() in (".json", ".yaml") or _JSON.match(plan.text) is not None
