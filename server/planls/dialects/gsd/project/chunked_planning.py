"""Chunked planning: `NN-PLAN-OUTLINE.md` lists a phase's plans, and one agent writes each."""

import re
from pathlib import Path
from typing import Any

from planls.dialects.base.protocol import Plan
from planls.dialects.gsd.layout import canonical_id, normal_id, place_of, short_id
from planls.dialects.gsd.project.phase import plans_in
from planls.findings import Diagnostic
from planls.syntax.markdown.lines import blank_out
from planls.workspace import Workspace

# GSD asks for a table with the ids in its first column. Planners also write lists and headings.
_LISTED_ID = re.compile(
    r"^[ \t]*+(?:\||[-*+](?: \[.\])?|#+|\d+\.)[ \t*`\[]*+(?:Plan[ \t]++)?"
    r"((?:[A-Z]\w{0,19}-)?\d[\dA-Z.]{0,20}(?:-\d{1,3}[A-Z]?(?:\.\d+)?){1,2})(?!\w)",
    re.MULTILINE | re.IGNORECASE,
)


def awaits_plan(plan: Plan[Any], diagnostic: Diagnostic) -> bool:
    unwritten = plan.files.derive(unwritten_plans, place_of(plan.path).folder)
    if diagnostic.rule != "unknown-dependency":
        return bool(unwritten)
    # A dependency on a plan that the outline does not list is a mistake already.
    wanted = _key(diagnostic.problem.span.of(plan.text).strip("\"'"))
    return any(
        _begins_with_id(wanted, each) or wanted == normal_id(short_id(each) or each)
        for each in unwritten
    )


def unwritten_plans(files: Workspace, phase_folder: Path) -> frozenset[str]:
    """The ids in the phase's outline that have no file. Planning ends at the first SUMMARY."""
    names = files.entries(phase_folder)
    if any(name.endswith("SUMMARY.md") for name in names):
        return frozenset()
    outlines = (files.source(phase_folder / n) for n in names if n.endswith("PLAN-OUTLINE.md"))
    listed = {
        plan_id
        for outline in outlines
        if outline
        for plan_id in _LISTED_ID.findall(blank_out(outline.text))
    }
    written = {_key(place_of(path).id) for path in files.derive(plans_in, phase_folder)}
    return frozenset(
        plan_id for plan_id in listed if not any(_begins_with_id(name, plan_id) for name in written)
    )


def _key(plan_id: str) -> str:
    """An id without its project code or leading zeros: `3-1-AUTH` for `B2B-03-01-auth`."""
    start = max(plan_id.find(canonical_id(plan_id)), 0)
    return normal_id(plan_id[start:])


def _begins_with_id(key: str, plan_id: str) -> bool:
    return f"{key}-".startswith(f"{_key(plan_id)}-")
