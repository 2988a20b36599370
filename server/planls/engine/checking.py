"""Checking one file: run its rules, catch their crashes, and apply levels and ignores."""

import logging
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import islice
from pathlib import Path
from typing import Any

from planls import dialects
from planls.config import Options, ProjectSettings
from planls.dialects.base.protocol import Dialect, Plan
from planls.dialects.base.rules import Rule
from planls.engine import rule_registry
from planls.engine.detection import recognise
from planls.engine.folding import fold_repeats
from planls.engine.ignores import without_ignored
from planls.engine.settings import settings_for
from planls.findings import Diagnostic, Finding, Problem, Severity, finding_of
from planls.limits import MAX_FINDINGS_PER_RULE, InputTooLargeError
from planls.text import Source
from planls.workspace import Unreadable, Workspace
from planls.workspace.disk import OUTSIDE

log = logging.getLogger(__name__)


class CheckReason(Enum):
    """How a file came to be checked, which decides what a finished plan shows."""

    FOUND = auto()
    """By a folder walk: a finished plan is skipped."""
    OPENED = auto()
    """In an editor: a finished plan shows its errors and warnings as info."""
    NAMED = auto()
    """On the command line, or edited: it is checked in full."""


@dataclass(frozen=True, eq=False)
class Checked:
    source: Source
    dialect: Dialect[Any]
    diagnostics: tuple[Diagnostic, ...] = ()
    plan: Plan[Any] | None = None
    """None when the file was skipped or could not be parsed."""
    skipped: bool = False
    """The plan is finished, and was only found by a folder walk."""

    def findings(self) -> list[Finding]:
        return [finding_of(self.source, diagnostic) for diagnostic in self.diagnostics]


Narrow = Callable[[Checked], Checked]
"""Drops some of a check's findings, as `--since` does."""


def check_file(
    files: Workspace,
    path: Path,
    options: Options,
    check_reason: CheckReason,
    dialect_name: str | None = None,
) -> Checked | None:
    """None when the file is not a plan. Raises nothing but `SettingsError`."""
    if check_reason is CheckReason.NAMED:
        files.allow(path)
    name = dialect_name or dialect_of(
        files, path, options, named=check_reason is not CheckReason.FOUND
    )
    source = files.read(path) if name else None
    if name is None or source is None or source is OUTSIDE:
        return None
    dialect, settings = dialects.load(name), settings_for(files, path, options)
    checked = Checked(source if isinstance(source, Source) else Source(path, source.shown), dialect)
    quiet = False
    try:
        if check_reason is not CheckReason.NAMED and not settings.values.all:
            quiet = dialect.finished(files, path)
        if quiet and check_reason is CheckReason.FOUND:
            return replace(checked, skipped=True)
        if isinstance(source, Unreadable) and source.too_large:
            raise InputTooLargeError(source.reason)
        if isinstance(source, Unreadable):
            found = _run(rule_registry.unreadable_file, source)
        else:
            plan = plan_at(files, path, dialect, options)
            checked = replace(checked, plan=plan)
            found = _run_rules(dialect, plan, options, settings) if plan else []
    except InputTooLargeError as failure:
        checked, found = replace(checked, plan=None), _run(rule_registry.input_too_large, failure)
    except Exception as error:
        log.exception("Reading %s failed", path)
        found = _run(rule_registry.internal_error, {"reading the plan": error})
    wanted = (
        d for d in found if not d.problem.off_by_default or _is_asked_for(d.rule, options, settings)
    )
    levelled = _with_final_levels(wanted, settings, quiet)
    kept = (d for d in levelled if _is_on(d.rule, path, options, settings))
    return replace(checked, diagnostics=tuple(fold_repeats(kept)))


def dialect_of(files: Workspace, path: Path, options: Options, *, named: bool) -> str | None:
    """`--dialect` decides for a named file, and narrows a folder walk."""
    if options.dialect and named:
        return options.dialect
    name = recognise(files, path, named=named)
    return name if options.dialect in (None, name) else None


def plan_at(
    files: Workspace, path: Path, dialect: Dialect[Any], options: Options
) -> Plan[Any] | None:
    """A file parsed but not checked. May raise `InputTooLargeError`."""
    source, doc = files.source(path), files.parse(dialect.parse, path)
    if source is None or doc is None:
        return None
    return Plan(source, doc, files, settings_for(files, path, options).values.all, options.roots)


def _run_rules(
    dialect: Dialect[Any], plan: Plan[Any], options: Options, settings: ProjectSettings
) -> list[Diagnostic]:
    found: list[Diagnostic] = []
    crashes: dict[str, Exception] = {}
    for rule in dialect.rules:
        if not (
            _is_on(rule.name, plan.path, options, settings) and dialect.applies(plan, rule.name)
        ):
            continue
        plan.files.check_interrupt()
        try:
            found += _run(rule, plan)
        except InputTooLargeError:
            raise
        except Exception as error:
            log.exception("The rule %s failed on %s", rule.name, plan.path)
            crashes[rule.name] = error
    found = without_ignored(found, dialect, plan)
    return found + (_run(rule_registry.internal_error, crashes) if crashes else [])


def _run(rule: Rule[Any], subject: object) -> list[Diagnostic]:
    problems: list[Problem] = list(islice(rule.check(subject), MAX_FINDINGS_PER_RULE + 1))
    if len(problems) > MAX_FINDINGS_PER_RULE:
        last = problems[-1]
        problems[-1] = replace(last, message=f"{last.message} Any more like it are not listed.")
    if rule.off_by_default:
        problems = [
            replace(p, off_by_default=True) if (p.severity or rule.severity).is_advice else p
            for p in problems
        ]
    return [Diagnostic(rule.name, p.severity or rule.severity, p) for p in problems]


def _is_on(rule: str, path: Path, options: Options, settings: ProjectSettings) -> bool:
    if rule in options.ignore:
        return False
    if rule not in options.select:
        # `--select` keeps the rules that say that a file could not be checked.
        if options.select and all(rule != own.name for own in rule_registry.ENGINE_RULES):
            return False
        if settings.values.rules.get(rule) == "off":
            return False
    return not settings.values.per_path_ignores or rule not in settings.ignored_rules(path)


def _is_asked_for(rule: str, options: Options, settings: ProjectSettings) -> bool:
    return settings.values.strict or rule in options.select or rule in settings.values.rules


def _with_final_levels(
    found: Iterable[Diagnostic], settings: ProjectSettings, quiet: bool
) -> Iterable[Diagnostic]:
    for rule, severity, problem in found:
        chosen = settings.values.rules.get(rule, "off")
        level = severity if chosen == "off" else Severity(chosen)
        breaks_spec = level is Severity.INFO and problem.breaks_spec and chosen == "off"
        if quiet:
            level = level if level.is_advice else Severity.INFO
        elif settings.values.strict and (level is Severity.WARNING or breaks_spec):
            level = Severity.ERROR
        yield Diagnostic(rule, level, problem)
