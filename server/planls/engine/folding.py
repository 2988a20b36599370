"""Folding many problems of one rule into one finding, so that they do not flood a file."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from planls.findings import Change, Diagnostic, Fix, Problem, Related, Severity
from planls.limits import MAX_FINDINGS_PER_RULE
from planls.text import Edit

_MAX_SEPARATE_ADVICE = 5


def fold_repeats(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Fold `once_per_file` problems, and advice that a rule gives too often. Sorted by place."""
    once: dict[Hashable, list[Diagnostic]] = {}
    for index, each in enumerate(sorted(diagnostics, key=_place)):
        key: Hashable = (each.rule, each.severity) if each.problem.once_per_file else index
        once.setdefault(key, []).append(each)
    advice = Counter(group[0].rule for group in once.values() if group[0].severity.is_advice)
    groups: dict[Hashable, list[Diagnostic]] = {}
    for key, group in once.items():
        rule, level, _ = group[0]
        too_often = level.is_advice and advice[rule] > _MAX_SEPARATE_ADVICE
        groups.setdefault(rule if too_often else key, []).extend(group)
    return [_folded(sorted(group, key=_place)) for group in groups.values()]


def _place(diagnostic: Diagnostic) -> tuple[int, int]:
    return diagnostic.problem.span


def _folded(group: Sequence[Diagnostic]) -> Diagnostic:
    if len(group) == 1:
        return group[0]
    first, *others = problems = [diagnostic.problem for diagnostic in group]
    if len(problems) > MAX_FINDINGS_PER_RULE:
        count = f"are at least {len(others)}"
    else:
        count = f"are {len(others)}" if others[1:] else "is 1"
    folded = replace(
        first,
        message=f"{first.message} There {count} more like this in the file.",
        fixes=_fixes(problems),
        related=[*first.related, *(Related(other.span, other.message) for other in others)],
        needs_siblings=all(problem.needs_siblings for problem in problems),
        parts=problems,
    )
    level = min((diagnostic.severity for diagnostic in group), key=list(Severity).index)
    return Diagnostic(group[0].rule, level, folded)


def _fixes(problems: Sequence[Problem]) -> Sequence[Fix]:
    """One fix for all the places if each has a fix, followed by the first place's own fixes."""
    own = problems[0].fixes
    if not all(problem.fixes for problem in problems):
        return own
    chosen = [max(problem.fixes, key=lambda fix: fix.safe) for problem in problems]
    first = chosen[0]
    if all(fix.recipe is first.recipe and fix.offset == first.offset for fix in chosen):
        return own  # The rule gave every place the same fix.
    if not any(callable(fix.recipe) for fix in chosen):
        if all(fix.changes() == first.changes() for fix in chosen):
            return own
        if not _combine(chosen)[1]:
            return own
    same_title = all(fix.title == first.title for fix in chosen)
    places = f"all {len(chosen)} places" if chosen[2:] else "both places"
    title = f"{first.title} ({places})" if same_title else f"Fix {places}"
    return [Fix(title, lambda: _combine(chosen)[0], all(fix.safe for fix in chosen)), *own]


def _combine(fixes: Sequence[Fix]) -> tuple[list[Change], bool]:
    """The fixes' changes, without those that overlap an earlier fix, and whether none did."""
    taken: dict[Change, None] = {}
    edits: dict[Path | None, list[Edit]] = {}
    complete = True
    for fix in fixes:
        changes = [change for change in fix.changes() if change not in taken]
        new = [change for change in changes if isinstance(change, Edit)]
        if any(_overlap(edit, other) for edit in new for other in edits.get(edit.path, ())):
            complete = False
            continue
        taken |= dict.fromkeys(changes)
        for edit in new:
            edits.setdefault(edit.path, []).append(edit)
    return list(taken), complete


def _overlap(one: Edit, other: Edit) -> bool:
    a, b = one.span, other.span
    return a.start == b.start or (a.start < b.end and b.start < a.end)
