"""Which findings an agent is told of, after a write and when it stops."""

from collections.abc import Iterator
from pathlib import Path

from planls import dialects
from planls.cli.hook import messages
from planls.cli.hook.changed_files import Change
from planls.cli.hook.events import Event
from planls.cli.hook.written_plans import Written, WrittenPlans, digest
from planls.config import Options
from planls.engine.checking import Checked, CheckReason, check_file
from planls.engine.detection import recognise
from planls.engine.rule_registry import internal_error
from planls.engine.settings import settings_for
from planls.findings import Diagnostic, Finding, Severity, finding_of
from planls.workspace import Workspace
from planls.workspace.disk import absolute_path


def after_write(event: Event, changes: list[Change]) -> int:
    """Report errors and warnings, except those that a file still to be written may settle."""
    for change in changes:
        change.path = str(absolute_path(change.path))
    plans = _Plans(event, [change.path for change in changes if change.named])
    records, findings, written = WrittenPlans(event), list[Finding](), 0
    for change in changes:
        reason = CheckReason.NAMED if change.named else CheckReason.FOUND
        checked = plans.check(Path(change.path), reason)
        if checked is None:
            continue
        content = digest(checked.source.text)
        if not change.certain and records.written_by_another(change.path, content):
            continue
        diagnostics = list(_serious(checked))
        records.add(Written(change.path, content, [_identity(each) for each in diagnostics]))
        findings += _findings(checked, [d for d in diagnostics if not d.problem.needs_siblings])
        written += 1
    return messages.after_write(event, findings, written) if findings else 0


def at_stop(event: Event, written: list[Written]) -> int:
    """Report the errors that remain in the agent's live plans, and the findings held back."""
    plans = _Plans(event, [record.path for record in written])
    findings, live = list[Finding](), list[Checked]()
    for record in written:
        checked = plans.check(Path(record.path), CheckReason.FOUND)
        if checked is None:
            continue
        due = list(_due_at_stop(checked))
        if digest(checked.source.text) == record.content:
            live.append(checked)
        else:  # Someone else has changed the plan since. Any new mistake in it is theirs.
            due = [each for each in due if _identity(each) in record.findings]
        findings += _findings(checked, due)
    # A gap in a phase as a whole is reported on one of its plans, which may be another agent's.
    for checked in plans.others_in_units(live):
        of_unit = [d for d in _due_at_stop(checked) if d.rule in checked.dialect.unit_rules]
        findings += [each for each in _findings(checked, of_unit) if each not in findings]
    return messages.at_stop(event, findings) if findings else 0


class _Plans:
    def __init__(self, event: Event, named: list[str]) -> None:
        """A link that leaves the project is followed only on the way to a `named` file."""
        self._files = Workspace()
        self._files.allow(Path(event.project), Path(event.folder), *map(Path, named))
        self._options = Options(roots=(Path(event.folder),))

    def check(self, path: Path, reason: CheckReason) -> Checked | None:
        """None for a file that is not a plan, is excluded, or is skipped as finished."""
        name = self._dialect_of(path, named=True)
        checked = check_file(self._files, path, self._options, reason, name) if name else None
        return checked if checked and not checked.skipped else None

    def others_in_units(self, plans: list[Checked]) -> Iterator[Checked]:
        """The other live plans beside these, where their dialect judges plans together."""
        files, paths = self._files, {each.source.path for each in plans}
        units = {
            (plan.source.path.parent, plan.dialect.name, plan.dialect.unit(files, plan.source.path))
            for plan in plans
            if plan.dialect.unit_rules
        }
        for folder, name, unit in sorted(units):
            for path in (folder / entry for entry in files.entries(folder)):
                if (
                    path not in paths
                    and self._dialect_of(path, named=False) == name
                    and dialects.load(name).unit(files, path) == unit
                    and (checked := self.check(path, CheckReason.FOUND))
                ):
                    yield checked

    def _dialect_of(self, path: Path, *, named: bool) -> str | None:
        if not self._files.may_read(path):
            return None
        # A file that cannot be read is a plan only if its path alone says so.
        name = recognise(self._files, path, named=named and bool(self._files.source(path)))
        excluded = name and settings_for(self._files, path, self._options).excludes(path)
        return None if excluded else name


def _serious(checked: Checked) -> Iterator[Diagnostic]:
    """The errors and warnings that an agent can do something about."""
    for diagnostic in checked.diagnostics:
        if diagnostic.severity.is_advice or diagnostic.rule == internal_error.name:
            continue
        # Where a folded finding has parts that must wait, each part is decided by itself.
        parts = diagnostic.problem.parts
        apart = parts if any(part.needs_siblings for part in parts) else [diagnostic.problem]
        yield from (diagnostic._replace(problem=problem) for problem in apart)


def _due_at_stop(checked: Checked) -> Iterator[Diagnostic]:
    for diagnostic in _serious(checked):
        if diagnostic.problem.needs_siblings:
            if not (checked.plan and checked.dialect.awaits_plan(checked.plan, diagnostic)):
                yield diagnostic
        elif diagnostic.severity is Severity.ERROR:
            yield diagnostic


def _identity(diagnostic: Diagnostic) -> str:
    """It stays the same when lines are added above the finding."""
    return digest(diagnostic.rule, diagnostic.problem.message)


def _findings(checked: Checked, diagnostics: list[Diagnostic]) -> list[Finding]:
    return [finding_of(checked.source, each) for each in diagnostics]
