"""Which rules run on each file of a bundle."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from planls.dialects.base.protocol import Plan
from planls.dialects.base.rules import Rule, rules_in
from planls.dialects.ghs.layout import Role
from planls.dialects.ghs.project.bundle import Bundle, StatusFile, page_at
from planls.dialects.ghs.rules import (
    consistency,
    extraction,
    reviews,
    sections,
    status_schema,
    status_values,
    tasks,
)
from planls.findings import Severity
from planls.limits import MAX_FINDINGS_PER_RULE

ALL_RULES = rules_in(
    status_schema, status_values, consistency, extraction, reviews, sections, tasks
)

_RULES_FOR: dict[Role | None, Sequence[Rule[Any]]] = {
    Role.STATUS: rules_in(status_schema, status_values, consistency),
    Role.PLAN: rules_in(extraction, sections, tasks),
    Role.REVIEW: rules_in(extraction, reviews),
    Role.CONTEXT: rules_in(extraction),
    None: rules_in(extraction),
}
_NAMES_FOR = {role: {rule.name for rule in rules} for role, rules in _RULES_FOR.items()}


def applies(file: Plan[Any], rule: str) -> bool:
    return rule in _NAMES_FOR[Bundle.of(file).place.role]


def count_errors(status: StatusFile) -> int:
    """The errors in a status file and its plan. Settings are ignored, as ghs ignores them too."""
    path = Bundle.of(status).place.path(Role.PLAN)
    source, page = status.files.source(path), page_at(status.files, path)
    plan: Plan[Any] = status
    in_plan = _errors(replace(plan, source=source, doc=page), Role.PLAN) if source and page else 0
    return _errors(status, Role.STATUS) + in_plan


def _errors(file: Plan[Any], role: Role) -> int:
    return sum(
        (problem.severity or rule.severity) is Severity.ERROR
        for rule in _RULES_FOR[role]
        for problem in islice(rule.check(file), MAX_FINDINGS_PER_RULE)
    )
