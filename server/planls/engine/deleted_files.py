"""Findings for an open document whose file has been deleted or moved."""

from dataclasses import replace
from itertools import islice

from planls.engine.checking import Checked
from planls.limits import MAX_FINDINGS_PER_RULE
from planls.workspace import Workspace


def single_file_findings(checked: Checked, files: Workspace) -> Checked:
    """Drop the findings of every rule that reads another file or folder.

    The plan is no longer part of its project, so comparing it with the project gives false errors.
    """
    plan, reported = checked.plan, {diagnostic.rule for diagnostic in checked.diagnostics}
    if plan is None:
        return checked
    dropped = set()
    for rule in checked.dialect.rules:
        if rule.name in reported:
            with files.reading(rule):
                list(islice(rule.check(plan), MAX_FINDINGS_PER_RULE))
            if any(read.path != plan.path for read in files.inputs([rule])):
                dropped.add(rule.name)
    kept = tuple(d for d in checked.diagnostics if d.rule not in dropped)
    return replace(checked, diagnostics=kept)
