"""Hover on keys, tags and attributes, with what their values mean for this plan."""

from collections.abc import Iterator
from dataclasses import replace

from planls.assist import Hover
from planls.dialects.gsd.editor.outline import known_schedule
from planls.dialects.gsd.layout import place_of
from planls.dialects.gsd.model.document import GsdPlan
from planls.dialects.gsd.model.frontmatter import HYPHENATED
from planls.dialects.gsd.model.prose import Prose
from planls.dialects.gsd.model.schema import PlanFrontmatter
from planls.dialects.gsd.model.task_schema import ATTRIBUTES, TASK_CHILDREN, Body, children_of
from planls.dialects.gsd.model.tasks import Task
from planls.dialects.gsd.project.phase import Phase, PhasePlan
from planls.dialects.gsd.project.planning_folder import workflow_of
from planls.dialects.gsd.project.states import states_in
from planls.schema import help as schema_help
from planls.schema.fields import SchemaField, fields_of
from planls.syntax.tags.parser import Element, read_attributes
from planls.syntax.tree import Object, path_at
from planls.text import Span
from planls.wording import all_of, clip, counted

_FIRST_OPTION = "Unattended, GSD 1.14 takes the first option."


def describe(plan: GsdPlan, offset: int) -> Hover | None:
    doc = plan.doc
    if key := doc.header.block_at(offset):
        root = Object(key.span, key.value.entries)
        hover = schema_help.describe(PlanFrontmatter, root, offset, "yaml", key.offset)
        if hover and hover.title == "wave":
            return replace(hover, notes=list(_wave_notes(plan)))
        return hover or _unknown_key(root, offset, key.offset)
    for block in doc.tasks:
        if block.span.holds(offset) and (
            hover := _in_task(plan, block.value, offset - block.offset)
        ):
            return replace(hover, span=hover.span.shift(block.offset))
    for prose in doc.prose:
        if prose.span.holds(offset):
            return _in_prose(prose.value, offset - prose.offset, prose.offset)
    return None


def _unknown_key(root: Object, offset: int, base: int) -> Hover | None:
    steps, node, entry = path_at(root, offset - base)
    if entry is None or node is not entry.key:
        return None
    span, top = node.span.shift(base), SchemaField(PlanFrontmatter)
    name = entry.name.replace("-", "_")
    if not steps[1:] and HYPHENATED.get(name) == entry.name:
        note = f"GSD's scheduler reads this spelling, but its validator only knows {name}."
        return replace(schema_help.describe_field(top.keys[name], span, "yaml"), notes=[note])
    if steps == ["objective"]:
        doc = "GSD lists the plan under this text when the body has no `<objective>`."
        return Hover(span, entry.name, ["text", "optional"], doc)
    # Under a known key that takes no keys, such as `coupling_justified`, this is part of a value.
    parent = top.at(steps[:-1])
    if steps[0] in top.keys and parent is not None and parent.model is None:
        return None
    doc = "GSD ignores this key. An agent that reads the plan still sees it."
    return Hover(span, entry.name, ["unknown key"], doc)


def _tag_hover(element: Element, slot: SchemaField, offset: int) -> Hover | None:
    """The hover if the cursor is on the element's opening or closing tag."""
    for tag in (element.opener, element.closer):
        if tag and tag.span.start <= offset < tag.span.end:
            return schema_help.describe_field(slot, tag.name_span, "xml", f"<{element.name}>")
    return None


def _in_children(element: Element, slots: dict[str, SchemaField], offset: int) -> Hover | None:
    for child in element.children:
        if child.span.start <= offset < child.span.end and (slot := slots.get(child.name)):
            return _tag_hover(child, slot, offset) or _in_children(child, slot.keys, offset)
    return None


def _in_task(plan: GsdPlan, task: Task, offset: int) -> Hover | None:
    for element in task.element.walk():
        if element.name in ATTRIBUTES and element.opener.span.holds(offset):
            attributes = read_attributes(task.text, element.opener)
            if hover := schema_help.describe(ATTRIBUTES[element.name], attributes, offset, "xml"):
                matters = hover.title in ("gate", "auto_select")
                return replace(hover, notes=list(_unattended(plan, task))) if matters else hover
    own = _tag_hover(task.element, fields_of(Body)["task"], offset)
    return own or _in_children(task.element, TASK_CHILDREN | children_of(task.type), offset)


def _in_prose(prose: Prose, offset: int, base: int) -> Hover | None:
    slots = fields_of(Body)
    for element in prose.elements:
        if element.name == "feature" and (hover := _in_children(element, TASK_CHILDREN, offset)):
            return replace(hover, span=hover.span.shift(base))
    for tag in prose.tags:
        if tag.span.start <= offset < tag.span.end and tag.name in slots and not tag.in_code:
            span = tag.name_span.shift(base)
            return schema_help.describe_field(slots[tag.name], span, "xml", f"<{tag.name}>")
    return None


def _unattended(plan: GsdPlan, task: Task) -> Iterator[str]:
    gate, choice = task.attribute("gate"), task.attribute("auto_select")
    if gate and gate.text == "blocking-human":
        yield "Unattended, the run still stops here until a person answers."
    elif task.is_decision and choice and any(id_.text == choice.text for id_, _ in task.options):
        yield f"{_FIRST_OPTION} Later versions take “{clip(choice.text)}”."
    elif task.is_decision and choice:
        yield f"{_FIRST_OPTION} Later versions reject the plan, since this names no option."
    elif task.is_decision:
        yield f"{_FIRST_OPTION} Later versions wait for a person, unless auto_select names one."
    elif task.type == "checkpoint:human-verify":
        yield "Unattended, the run approves this by itself and continues."
    elif task.is_checkpoint:
        yield "Unattended, the run has no answer to give, and waits for a person."
    else:
        yield "This task is not a checkpoint, so the run does not stop at it."
    if workflow_of(plan.files, place_of(plan.path)).auto_advance:
        yield "This project runs unattended: workflow.auto_advance is on."


def _wave_notes(plan: GsdPlan) -> Iterator[str]:
    scheduled = known_schedule(plan)
    if scheduled is None:
        return
    phase, member = scheduled
    if member not in phase.waves:
        yield "This plan has no wave: it is in a cycle, or waits for one."
        return
    wave = phase.waves[member]
    last = [target.id for target in phase.graph[member] if phase.waves[target] == wave - 1]
    reason = f"it waits for {all_of(last)} in wave {wave - 1}" if last else "it waits for no plan"
    yield f"This plan runs in wave {wave}, because {reason}."
    beside = [other.id for other in phase.by_wave[wave] if other is not member]
    yield f"It runs beside {all_of(beside)}." if beside else "No other plan runs beside it."


def plan_hover(plan: GsdPlan, phase: Phase, member: PhasePlan, span: Span) -> Hover:
    """The hover for a reference to a plan, such as an entry of `depends_on`."""
    state = plan.files.derive(states_in, phase.folder, plan.all)[member.place.path]
    wave = [f"wave {phase.waves[member]}"] if member in phase.waves else []
    facts = [*wave, str(state), counted(len(member.doc.tasks), "task")]
    objective = clip(member.doc.objective, 400)
    return Hover(span, member.id, facts, notes=[objective] if objective else [])
