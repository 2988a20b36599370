"""The ghs dialect."""

from typing import Any

from planls.dialects.base.protocol import Dialect, Plan
from planls.dialects.base.rules import rules_in
from planls.dialects.ghs.editor import markdown_files, overview, status_file
from planls.dialects.ghs.editor.actions import status_actions
from planls.dialects.ghs.layout import Role
from planls.dialects.ghs.model.schema import ANY_STATUS
from planls.dialects.ghs.model.status import StatusDocument
from planls.dialects.ghs.project.bundle import Bundle, parse
from planls.dialects.ghs.rules import (
    consistency,
    extraction,
    reviews,
    sections,
    status_schema,
    status_values,
    tasks,
)
from planls.dialects.kit.json_outline import outline_of

_RULES_FOR = {
    Role.STATUS: rules_in(status_schema, status_values, consistency),
    Role.PLAN: rules_in(extraction, sections, tasks),
    Role.REVIEW: rules_in(extraction, reviews),
    Role.CONTEXT: rules_in(extraction),
    None: rules_in(extraction),
}
_NAMES_FOR = {role: {rule.name for rule in rules} for role, rules in _RULES_FOR.items()}


def _is_status(file: Plan[Any]) -> bool:
    return isinstance(file.doc, StatusDocument)


DIALECT: Dialect[Any] = Dialect(
    name="ghs",
    parse=parse,
    rules=rules_in(status_schema, status_values, consistency, extraction, reviews, sections, tasks),
    example_path=".ghs/plans/2026-04-02-rooms.md",
    schemas={"ghs-status": ANY_STATUS},
    applies=lambda file, rule: rule in _NAMES_FOR[Bundle.of(file).place.role],
    actions=lambda file, selection: status_actions(file) if _is_status(file) else (),
    describe=lambda file, offset: status_file.describe(file, offset) if _is_status(file) else None,
    complete=lambda file, offset: status_file.complete(file, offset) if _is_status(file) else (),
    mentions=markdown_files.mentions,
    neighbours=markdown_files.neighbours,
    outline=lambda file: (
        outline_of(file.doc.json.root) if _is_status(file) else markdown_files.outline(file)
    ),
    lenses=lambda file: (
        status_file.lenses(file) if _is_status(file) else markdown_files.lenses(file)
    ),
    hints=lambda file: status_file.hints(file) if _is_status(file) else (),
    section=overview.SECTION,
    unit=overview.unit,
    overview=overview.overview,
)
