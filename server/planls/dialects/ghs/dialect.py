"""The ghs dialect."""

from typing import Any

from planls.dialects.base.protocol import Dialect, Plan
from planls.dialects.ghs.editor import markdown_files, overview, status_file
from planls.dialects.ghs.editor.actions import status_actions
from planls.dialects.ghs.model.schema import ANY_STATUS
from planls.dialects.ghs.model.status import StatusDocument
from planls.dialects.ghs.project.bundle import parse
from planls.dialects.ghs.rules.by_role import ALL_RULES, applies, count_errors
from planls.dialects.kit.json_outline import outline_of


def _is_status(file: Plan[Any]) -> bool:
    return isinstance(file.doc, StatusDocument)


DIALECT: Dialect[Any] = Dialect(
    name="ghs",
    parse=parse,
    rules=ALL_RULES,
    example_path=".ghs/plans/2026-04-02-rooms.md",
    schemas=lambda: {"ghs-status": ANY_STATUS},
    applies=applies,
    actions=lambda file, selection: status_actions(file, count_errors) if _is_status(file) else (),
    describe=lambda file, offset: status_file.describe(file, offset) if _is_status(file) else None,
    complete=lambda file, offset: status_file.complete(file, offset) if _is_status(file) else (),
    mentions=markdown_files.mentions,
    neighbours=markdown_files.neighbours,
    outline=lambda file: (
        outline_of(file.doc.json.root) if _is_status(file) else markdown_files.outline(file)
    ),
    lenses=lambda file: (
        status_file.lenses(file, count_errors) if _is_status(file) else markdown_files.lenses(file)
    ),
    hints=lambda file: status_file.hints(file) if _is_status(file) else (),
    section=overview.SECTION,
    unit=overview.unit,
    overview=overview.overview,
)
