"""The outlines of specs, deltas and proposals, and the lenses on a main spec."""

from collections.abc import Iterator

from planls.dialects.base.protocol import Plan
from planls.dialects.base.symbols import Item, ItemKind, Lens
from planls.dialects.kit.outline import heading_outline
from planls.dialects.openspec.editor.hover import changes_to
from planls.dialects.openspec.model.blocks import Operation
from planls.dialects.openspec.model.main_spec import MainSpec
from planls.dialects.openspec.model.proposal import Proposal
from planls.dialects.openspec.model.specs import Placed, Section, SpecFile
from planls.dialects.openspec.project.capability import Capability
from planls.wording import clip, counted


def spec_outline(plan: Plan[SpecFile]) -> Iterator[Item]:
    for section in plan.doc.sections:
        children = [*_listed_items(section), *map(_requirement_item, section.requirements)]
        if section.title:
            count = sum(item.detail != "TO" for item in children)
            detail = counted(count, "requirement") if count else ""
            name, head = clip(section.title), section.head
            yield Item(name, ItemKind.SECTION, section.span, head.name_span, detail, children)
        else:
            yield from children


def _listed_items(section: Section) -> Iterator[Item]:
    if section.operation in (Operation.REMOVED, Operation.RENAMED):
        offset = section.head.offset
        for side, name, name_span, line in section.head.block.listed_names:
            yield Item(clip(name), ItemKind.NOTE, line.shift(offset), name_span.shift(offset), side)


def _requirement_item(requirement: Placed) -> Item:
    offset = requirement.offset
    scenarios = [
        Item(clip(name) or "Scenario", ItemKind.NOTE, span.shift(offset), name_span.shift(offset))
        for name, name_span, span, _ in requirement.block.scenarios
    ]
    detail = counted(len(scenarios), "scenario") if scenarios else ""
    name, span = clip(requirement.name) or "Requirement", requirement.span
    return Item(name, ItemKind.SECTION, span, requirement.name_span, detail, scenarios)


def proposal_outline(plan: Plan[Proposal]) -> list[Item]:
    capabilities = (Item(name, ItemKind.NOTE, span, span) for name, span in plan.doc.capabilities)
    return heading_outline(plan.doc.headings, len(plan.text), capabilities)


def pending_change_lenses(plan: Plan[MainSpec]) -> Iterator[Lens]:
    capability = Capability.of(plan.files, plan.path)
    by_name = capability.entries() if capability else {}
    for requirement in plan.doc.requirements:
        if entries := by_name.get(requirement.name):
            places = [each.location for each in entries if each.side != "TO"]
            yield Lens(requirement.line, f"To be {changes_to(entries)}", places=places)
