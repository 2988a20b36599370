"""A plan's outline, code lenses and inlay hints."""

from collections.abc import Iterator

from planls.dialects.base.symbols import Hint, Item, ItemKind, Lens
from planls.dialects.gsd.layout import place_of
from planls.dialects.gsd.model.document import GsdPlan
from planls.dialects.gsd.model.tasks import Task
from planls.dialects.gsd.project.phase import Phase, PhasePlan, member_of
from planls.dialects.gsd.project.states import states_in
from planls.syntax.blocks import Block
from planls.syntax.tags.parser import Element
from planls.syntax.tree import Entry, Object, Scalar
from planls.text import Location, Span
from planls.wording import all_of, clip


def outline(plan: GsdPlan) -> list[Item]:
    doc, header = plan.doc, plan.doc.header
    items = [_task(block) for block in doc.tasks]
    for block in doc.prose:
        sections = (e for e in block.value.elements if e.closer and e.name != "tasks")
        items += [_element(section, block.offset, ItemKind.SECTION) for section in sections]
    if header.present:
        entries = (header.entry(name) for name in header.by_name if name)
        keys = [_key(entry) for entry in entries if entry]
        span = Span(header.bounds.opener.start, header.bounds.end).trimmed(header.text)
        # This name lets a search of workspace symbols find the plan by its id.
        name = f"Plan {place_of(plan.path).id}".strip()
        items.append(Item(name, ItemKind.SECTION, span, header.bounds.opener, "frontmatter", keys))
    return sorted(items, key=lambda item: item.span)


def _key(entry: Entry) -> Item:
    value = entry.value
    inner = [_key(e) for e in value.entries if e.name] if isinstance(value, Object) else []
    detail = clip(value.text) if isinstance(value, Scalar) else ""
    return Item(entry.name, ItemKind.FIELD, entry.span, entry.key.span, detail, inner)


def _element(element: Element, offset: int, kind: ItemKind, name: str = "") -> Item:
    spans = element.span.shift(offset), element.opener.name_span.shift(offset)
    return Item(name or element.name, kind, *spans)


def _task(block: Block[Task]) -> Item:
    task, offset = block.value, block.offset
    parts = [
        _element(c, offset, ItemKind.FIELD) for c in task.element.children if c.name != "options"
    ]
    parts += [_element(e, offset, ItemKind.OPTION, id_.text) for id_, e in task.options]
    return Item(
        task.title or "task",
        ItemKind.CHECKPOINT if task.is_checkpoint else ItemKind.TASK,
        Span(offset, offset + len(block.text.rstrip())),
        task.anchor.shift(offset),
        task.type,
        sorted(parts, key=lambda item: item.span),
    )


def known_schedule(plan: GsdPlan) -> tuple[Phase, PhasePlan] | None:
    """Like `member_of`, but None for a lone plan whose dependencies are somewhere else."""
    found = member_of(plan)
    alone = found and len(found[0].members) == 1 and not found[1].place.planning
    return None if alone and plan.doc.header.dependencies else found


def lenses(plan: GsdPlan) -> Iterator[Lens]:
    scheduled, header = known_schedule(plan), plan.doc.header
    if scheduled is None or not header.present:
        return
    phase, member = scheduled
    entry = header.field("wave")
    span = entry.span if entry else plan.doc.anchor
    state = plan.files.derive(states_in, phase.folder, plan.all)[plan.path]
    if member in phase.waves:
        beside = [m for m in phase.by_wave[phase.waves[member]] if m is not member]
        company = f", beside {all_of(m.id for m in beside)}" if beside else ""
        title = f"Wave {phase.waves[member]}{company} · {state}"
        yield Lens(span, title, places=[m.location for m in beside])
    else:
        cycle = sorted(phase.cycle_groups.get(member, ()), key=lambda m: m.id)
        yield Lens(span, f"No wave · {state}", places=[_dependency(m) for m in cycle])
    if waiting := phase.dependents[member]:
        title = (
            f"{all_of(m.id for m in waiting)} {'wait' if waiting[1:] else 'waits'} for this plan"
        )
        yield Lens(span, title, places=[_dependency(m) for m in waiting])


def _dependency(member: PhasePlan) -> Location:
    entry = member.header.field("depends_on")
    return Location(member.doc.source, entry.span) if entry else member.location


def hints(plan: GsdPlan) -> Iterator[Hint]:
    scheduled, scalar = member_of(plan), plan.doc.header.scalar("wave")
    if scheduled and scalar:
        phase, member = scheduled
        wave = phase.waves.get(member)
        if wave not in (None, member.header.wave) and len(phase.members) > 1:
            yield Hint(scalar.span.end, f"runs in wave {wave}", "GSD works it out from depends_on.")
