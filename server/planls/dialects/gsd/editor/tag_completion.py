"""Completion of tags, their attributes and whole tasks."""

import re
from collections.abc import Iterator
from dataclasses import replace

from planls.assist import Completion, CompletionKind
from planls.dialects.gsd.model.document import GsdPlan
from planls.dialects.gsd.model.task_schema import (
    ATTRIBUTES,
    DECISION,
    TASK_TYPES,
    Body,
    children_of,
)
from planls.dialects.gsd.model.tasks import Task
from planls.schema.fields import SchemaField, fields_of
from planls.schema.help import complete_keys, complete_values
from planls.syntax.blocks import Block
from planls.syntax.tags.parser import Element
from planls.text import Span

_REACH = 400
_TAG_NAME = re.compile(r"(?:^|[\n>])[ \t]*(<[\w-]*)\Z")
_REST_OF_TAG = re.compile(r"[\w-]++>|[\w-]*+[ \t]++[\w-]++=")
_REST_OF_NAME = re.compile(r"[\w-]*+=")
_IN_OPENER = re.compile(
    r"""<([\w-]+)((?:\s+[\w-]+=(?:"[^"<]*"|'[^'<]*'))*+)\s+([\w-]*)(=["'][^"'<]*)?\Z"""
)


def complete_in_tags(plan: GsdPlan, offset: int) -> list[Completion]:
    text = plan.text
    before = text[max(offset - _REACH, 0) : offset]
    block = next((b for b in reversed(plan.doc.tasks) if b.offset < offset <= b.span.end), None)
    if found := _TAG_NAME.search(before):
        if _REST_OF_TAG.match(text, offset):
            return []  # A whole element would be inserted inside an existing tag.
        span = Span(offset - len(found[1]), offset + text.startswith(">", offset))
        inside = block is not None and block.offset < span.start
        return list(_children(block, span) if block and inside else _sections(plan, span))
    found = _IN_OPENER.search(before)
    if found is None or found[1] not in ATTRIBUTES:
        return []
    attributes, name = SchemaField(ATTRIBUTES[found[1]]), found[3]
    if found[4] is None:
        present = re.findall(r"([\w-]+)=", found[2])
        if written := _REST_OF_NAME.match(text, offset):
            span = Span(offset - len(name), written.end() - 1)
            return list(complete_keys(attributes, span, present))
        keys = complete_keys(attributes, Span(offset - len(name), offset), present, '{}="$1"')
        return [replace(key, snippet=True, opens_next=found[1] != "option") for key in keys]
    rest = re.compile(r"[\w:.-]*").match(text, offset)
    span = Span(offset - len(found[4]) + 2, rest.end() if rest else offset)
    if name == "auto_select" and block:
        return list(_options(block.value, span))
    return list(complete_values(attributes.keys[name], span)) if name in attributes.keys else []


def _options(task: Task, span: Span) -> Iterator[Completion]:
    for id_, option in task.options:
        name = option.child("name")
        detail = name.content.of(task.text).strip() if name else ""
        yield Completion(span, id_.text, CompletionKind.REFERENCE, detail)


def _tag(span: Span, slot: SchemaField) -> Completion:
    attribute = {"option": ' id="$1"', "reversibility": ' rating="${1:costly}"'}.get(slot.name, "")
    text = f"<{slot.name}{attribute}>$0</{slot.name}>"
    label, detail = f"<{slot.name}>", "required" if slot.required else ""
    return Completion(span, label, CompletionKind.KEY, detail, slot.description, text, snippet=True)


def _children(block: Block[Task], span: Span) -> Iterator[Completion]:
    at = span.start - block.offset
    parent: Element = block.value.element
    slots = children_of(block.value.type)
    while child := next(
        (c for c in parent.children if c.opener.span.end <= at <= c.content.end), None
    ):
        if child.closer is None and not (child.name in slots and slots[child.name].keys):
            break
        parent, slots = child, slots[child.name].keys if child.name in slots else {}
    present = {child.name for child in parent.children if child.opener.span.start != at}
    wanted = (slot for name, slot in slots.items() if name not in present or name == "option")
    return (_tag(span, slot) for slot in sorted(wanted, key=lambda slot: not slot.required))


def _sections(plan: GsdPlan, span: Span) -> Iterator[Completion]:
    for kind, meaning in TASK_TYPES.items():
        label, snippet = f'<task type="{kind}">', task_snippet(kind) + "$0"
        yield Completion(span, label, CompletionKind.SNIPPET, meaning, "", snippet, snippet=True)
    present = {tag.name for block in plan.doc.prose for tag in block.value.tags if tag.ended}
    for name, slot in fields_of(Body).items():
        if name != "task" and name not in present:
            yield _tag(span, slot)


def task_snippet(kind: str, first_stop: int = 1) -> str:
    required = [name for name, slot in children_of(kind).items() if slot.required]
    lines = [f'<task type="{kind}">']
    for stop, name in enumerate(required, first_stop):
        content = f"<automated>${stop}</automated>" if name == "verify" else f"${stop}"
        if kind == DECISION and name == "options":
            content = f'\n    <option id="${stop}"><name></name></option>\n  '
        lines.append(f"  <{name}>{content}</{name}>")
    return "\n".join([*lines, "</task>"])
