"""The OpenSpec dialect."""

from dataclasses import replace

from planls.dialects.base.rules import rules_in
from planls.dialects.kit.builder import FileRole, checklist_dialect
from planls.dialects.openspec.editor import completion, hover, mentions, outline
from planls.dialects.openspec.editor.overview import brief_overview, overview, unit
from planls.dialects.openspec.model.delta import Delta, StrayDelta
from planls.dialects.openspec.model.document import parse
from planls.dialects.openspec.model.main_spec import MainSpec
from planls.dialects.openspec.model.metadata import Metadata
from planls.dialects.openspec.model.proposal import Proposal
from planls.dialects.openspec.model.tasks_file import TasksFile
from planls.dialects.openspec.project.change import is_archived
from planls.dialects.openspec.rules import change, delta_form, losses, main_spec, names, task_list

_DELTA_RULES = rules_in(delta_form, names, losses, main_spec)

_WITH_ROLES = checklist_dialect(
    "openspec",
    [
        FileRole(
            Delta,
            [rule for rule in _DELTA_RULES if rule is not delta_form.misplaced_delta],
            describe=hover.hover_section,
            complete=completion.complete_delta,
            mentions=mentions.delta_mentions,
            outline=outline.spec_outline,
        ),
        FileRole(StrayDelta, [delta_form.misplaced_delta], outline=outline.spec_outline),
        FileRole(
            MainSpec,
            [main_spec.malformed_spec],
            complete=completion.complete_main_spec,
            mentions=mentions.main_spec_mentions,
            outline=outline.spec_outline,
            lenses=outline.pending_change_lenses,
        ),
        FileRole(
            Proposal,
            [change.no_deltas, change.uncovered_capability],
            complete=completion.complete_capability,
            mentions=mentions.proposal_mentions,
            outline=outline.proposal_outline,
        ),
        FileRole(TasksFile, rules_in(task_list), describe=hover.hover_box),
        FileRole(
            Metadata,
            [change.invalid_value],
            describe=hover.hover_key,
            complete=completion.complete_key,
        ),
    ],
    parse=parse,
    example_path="openspec/changes/add-tax/specs/cart/spec.md",
    finished=is_archived,
    neighbours=mentions.neighbours,
    overview=overview,
    unit=unit,
)
DIALECT = replace(_WITH_ROLES, brief_overview=brief_overview)
