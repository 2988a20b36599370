"""A plan's outline, and the inlay hints that show its progress."""

from collections.abc import Iterator

from planls.dialects.base.protocol import Plan
from planls.dialects.base.symbols import Hint, Item, ItemKind
from planls.dialects.emoji.edits.restructure import section_span
from planls.dialects.emoji.model.document import EmojiDocument
from planls.dialects.emoji.model.flavours import NodeKind
from planls.dialects.emoji.model.status_reasons import why
from planls.dialects.emoji.model.structure import Node
from planls.text import Span
from planls.wording import clip


def outline(plan: Plan[EmojiDocument]) -> Iterator[Item]:
    doc, structure = plan.doc, plan.doc.structure
    items = [_item(doc, structure.title)] if structure.title else []
    for name, prefix, value in doc.fields.values():
        span = Span(prefix.span.start, value.span.end)
        items.append(Item(name, ItemKind.FIELD, span, prefix.span, clip(value.text)))
    items += (_item(doc, node) for node in structure.parts if node.phase is None)
    yield from sorted(items, key=lambda item: item.span)


def _item(doc: EmojiDocument, node: Node) -> Item:
    entry, structure = doc.entry(node), doc.structure
    name = f"{structure.mark(node.status)} {node.name} {clip(entry.title.text)}".rstrip()
    if node.kind is NodeKind.TASK:
        return Item(name, ItemKind.TASK, entry.span, entry.label.span, node.status.word)
    if node.kind is NodeKind.PLAN:
        return Item(name, ItemKind.SECTION, entry.span, entry.label.span, structure.progress)
    tasks = [_item(doc, task) for task in node.tasks]
    return Item(
        name, ItemKind.SECTION, section_span(doc, node), entry.label.span, node.progress, tasks
    )


def hints(plan: Plan[EmojiDocument]) -> Iterator[Hint]:
    doc, structure = plan.doc, plan.doc.structure
    if structure.title and structure.tasks:
        yield Hint(doc.head.end, structure.progress, f"{why(structure, structure.title)}.")
    for phase in structure.phases:
        if phase.tasks:
            yield Hint(doc.entry(phase).line.end, phase.progress, f"{why(structure, phase)}.")
