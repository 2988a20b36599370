"""The actions at a selection: fixes, the dialect's actions, ignore comments and templates."""

from collections.abc import Sequence
from typing import NamedTuple

from planls import dialects
from planls.assist import Completion, CompletionKind
from planls.dialects.base.detection import PathMatch
from planls.engine.changes import ChangeSet, gather
from planls.engine.detection import path_matches
from planls.engine.ignores import ignore_fix
from planls.findings import Diagnostic, Fix
from planls.ide.analysis import Analysis
from planls.ide.safe_calls import attempt, collect
from planls.text import Edit, Source, Span
from planls.workspace import Workspace


class Offer(NamedTuple):
    fix: Fix
    repairs: Sequence[Diagnostic] = ()
    preferred: bool = False


def offers(analysis: Analysis, selection: Span) -> list[Offer]:
    """The most likely comes first. A fix that repairs several findings is offered once."""
    dialect, plan = analysis.dialect, analysis.plan
    here = diagnostics_at(analysis, selection)
    repairs = [Offer(fix, [d], fix.safe) for d in here for fix in d.problem.fixes]
    actions = [Offer(fix) for fix in collect(dialect.actions, plan, selection)]
    firsts = {diagnostic.rule: diagnostic for diagnostic in reversed(here)}
    ignores = [
        Offer(fix, [diagnostic])
        for diagnostic in reversed(firsts.values())
        if (fix := attempt(ignore_fix, dialect, plan, diagnostic))
    ]
    return [*_merged(repairs), *actions, *ignores]


def diagnostics_at(analysis: Analysis, selection: Span) -> list[Diagnostic]:
    """The diagnostics that the selection touches. If a cursor touches none, those on its line."""
    found = [d for d in analysis.diagnostics if d.problem.span.touches(selection)]
    if found or selection.start != selection.end:
        return found
    lines = analysis.plan.source.lines
    line = lines.span(lines.line_at(selection.start))
    return [d for d in analysis.diagnostics if d.problem.span.touches(line)]


def _merged(repairs: list[Offer]) -> list[Offer]:
    merged: dict[object, Offer] = {}
    for offer in repairs:
        fix = offer.fix
        recipe = offer.repairs[0].problem.span if callable(fix.recipe) else tuple(fix.changes())
        if earlier := merged.get((fix.title, recipe)):
            offer = earlier._replace(repairs=[*earlier.repairs, *offer.repairs])
        merged[fix.title, recipe] = offer
    return list(merged.values())


def scaffolds(source: Source) -> list[Offer]:
    """The templates for an empty file that is named like a plan."""
    if source.text and not source.text.isspace():
        return []
    likely = (
        name for name, match in path_matches(source.path).items() if match is PathMatch.LIKELY
    )
    return [Offer(fix) for name in likely for fix in collect(dialects.load(name).scaffold, source)]


def scaffold_completions(source: Source, offset: int) -> list[Completion]:
    """The same as `scaffolds`, for a user who asks for completion in the empty file."""
    return [
        Completion(Span(offset, offset), fix.title, CompletionKind.SNIPPET, text=changes[0].text)
        for fix, _, _ in scaffolds(source)
        if len(changes := collect(fix.changes)) == 1 and isinstance(changes[0], Edit)
    ]


def changes_of(fix: Fix, source: Source, files: Workspace) -> ChangeSet | None:
    return attempt(lambda: gather(fix.changes(), source.path, files))
