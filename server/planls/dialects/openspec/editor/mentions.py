"""The names that link a proposal to its deltas, and a delta to its main spec."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from planls.dialects.base.protocol import Plan
from planls.dialects.base.symbols import Mention, Target
from planls.dialects.openspec.editor import hover
from planls.dialects.openspec.edits.rename import can_rename, rename_requirement
from planls.dialects.openspec.layout import PROPOSAL, locate, spec_path
from planls.dialects.openspec.model.blocks import Operation
from planls.dialects.openspec.model.delta import Delta, Entry
from planls.dialects.openspec.model.main_spec import MainSpec
from planls.dialects.openspec.model.proposal import Proposal
from planls.dialects.openspec.project.capability import Capability
from planls.dialects.openspec.project.change import Change
from planls.text import Location


def delta_mentions(plan: Plan[Delta]) -> Iterator[Mention]:
    delta, place = plan.doc, locate(plan.path)
    scope = spec_path(place.root, place.capability) if place else plan.path
    is_live = not (place and place.archived)
    for entry in delta.entries:
        yield Mention(
            entry.name_span,
            (scope, delta.name_before(entry)),
            declares=entry.operation is Operation.ADDED,
            definition=partial(_definition, plan, entry),
            hover=partial(hover.hover_entry, plan, entry),
            rename=partial(rename_requirement, plan, entry)
            if is_live and can_rename(entry)
            else None,
        )
    # The title, or else the first section's heading, stands for the capability.
    top = delta.sections[0].head
    titles = [each.line for each in top.block.headings[:1] if not top.block.section]
    for span in titles or [section.head.line for section in delta.delta_sections[:1]]:
        yield Mention(span, plan.path, declares=True)


def _definition(plan: Plan[Delta], entry: Entry) -> Location | None:
    found = hover.counterpart(plan, entry)
    return found.location if found else None


def main_spec_mentions(plan: Plan[MainSpec]) -> Iterator[Mention]:
    for each in plan.doc.requirements:
        describe = partial(hover.hover_requirement, plan, each)
        yield Mention(each.name_span, (plan.path, each.name), declares=True, hover=describe)


def proposal_mentions(plan: Plan[Proposal]) -> Iterator[Mention]:
    if change := Change.of(plan.files, plan.path):
        for name, span in plan.doc.capabilities:
            yield Mention(
                span,
                spec_path(change.folder, name),
                definition=partial(_delta_or_main_spec, change, name),
                link=True,
                hover=partial(hover.hover_capability, change, name, span),
            )


def _delta_or_main_spec(change: Change, capability: str) -> Target | None:
    paths = (spec_path(folder, capability) for folder in (change.folder, change.root))
    return next((Target(path) for path in paths if change.files.kind(path)), None)


def neighbours(plan: Plan[Any]) -> Iterator[Path]:
    if capability := Capability.of(plan.files, plan.path):
        yield capability.main_path
        yield from capability.delta_paths
    if change := Change.of(plan.files, plan.path):
        yield change.folder / PROPOSAL
        if isinstance(plan.doc, Proposal):
            yield from change.deltas.values()
