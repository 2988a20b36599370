"""Completion, based on the text before the cursor, since the line may not parse yet."""

import re
from collections.abc import Iterable, Iterator, Sequence

from planls.assist import Completion, CompletionKind
from planls.dialects.base.protocol import Plan
from planls.dialects.emoji.edits.basic import now
from planls.dialects.emoji.edits.restructure import next_task_number
from planls.dialects.emoji.model.document import POINTERS, EmojiDocument
from planls.dialects.emoji.model.flavours import NodeKind
from planls.dialects.emoji.model.lines import DEPENDS_ON, FIELDS, Field
from planls.dialects.emoji.model.marks import MEANINGS, Status
from planls.dialects.emoji.model.references import ANCHOR, clauses
from planls.dialects.emoji.model.schema_access import header_field
from planls.dialects.emoji.model.structure import Node
from planls.dialects.emoji.project.plan_dependencies import real_folder
from planls.dialects.kit.paths import complete_path, folder_of
from planls.text import Span, line_around
from planls.wording import clip

_FIELD_BEGUN = re.compile(r"(?:\*{1,2}|- ?)?[A-Za-z ]{0,14}")
_LINE_BEGUN = re.compile(r"(-|##) ?(?:[^\w\s]{1,2} ?)?(?:[TP][a-z]{0,4} ?[0-9.]{0,9})?")
_CLAUSE_BEGUN = re.compile(r"\((?:d[a-z ]{0,9})?$")
_NUMBER_BEGUN = re.compile(r"[0-9][0-9.]*")
_MOST = 80


def complete(plan: Plan[EmojiDocument], offset: int) -> Iterable[Completion]:
    doc = plan.doc
    line = line_around(doc.text, offset)
    before = Span(line.start, offset)
    field, node = doc.field_at(offset), doc.node_at(offset)
    if field and offset >= field.prefix.span.end:
        return _values(plan, field, offset)
    if not doc.is_prose(offset):
        return ()
    if node and offset < doc.label(node).span.start:
        return _marks(doc, node, offset)
    if node and offset > doc.label(node).span.end:
        return _dependencies(doc, node, before)
    if doc.text[offset : line.end].strip():
        return ()
    return [*_fields(doc, before), *_lines(doc, before)]


def _item_span(text: str, start: int, offset: int) -> Span:
    """The list item being typed, up to the cursor."""
    start = max(start, text.rfind(",", start, offset) + 1)
    return Span(offset - len(text[start:offset].lstrip()), offset)


def _values(plan: Plan[EmojiDocument], field: Field, offset: int) -> Iterator[Completion]:
    doc, start = plan.doc, field.prefix.span.end
    span = _item_span(doc.text, start, offset)
    space = " " * (span.start == start)
    if field.name == DEPENDS_ON:
        if "," not in field.value.text and not folder_of(field.value.text):
            yield Completion(span, "NONE", CompletionKind.VALUE, text=f"{space}NONE")
        if plan.source.on_disk:
            yield from _plan_paths(plan, span, space)
    elif field.name in POINTERS:
        whole, structure = Span(span.start, max(offset, field.value.span.end)), doc.structure
        nodes = structure.tasks if POINTERS[field.name] is NodeKind.TASK else structure.phases
        unfinished = next((node for node in nodes if node.status is not Status.DONE), None)
        nodes, more = _closest(nodes, unfinished, span.of(doc.text))
        for node in nodes:
            text = f"{space}{structure.mark(node.status)} {node.name}"
            # Editors match what was typed against the label, with or without the mark.
            typed_mark = not span.of(doc.text)[:1].isalpha()
            label = text.lstrip() if typed_mark else node.name
            yield _reference(doc, node, whole, label, text, more)
    else:
        whole, time = Span(span.start, max(offset, field.value.span.end)), now()
        yield Completion(whole, time, CompletionKind.VALUE, "now", text=space + time)


def _plan_paths(plan: Plan[EmojiDocument], span: Span, space: str) -> Iterator[Completion]:
    typed = span.of(plan.text)
    steps = [step.label for step in complete_path(plan.files, real_folder(plan.path), typed, span)]
    folder = folder_of(typed)
    for label in steps if folder.strip("./") else [f"{folder}../", *steps]:
        is_folder = label.endswith("/")
        if is_folder or (label.lower().endswith(".md") and label != plan.path.name):
            kind = CompletionKind.FOLDER if is_folder else CompletionKind.FILE
            yield Completion(span, label, kind, text=space + label)


def _closest(nodes: Sequence[Node], near: Node | None, typed: str) -> tuple[list[Node], bool]:
    """The closest nodes that match the number being typed, and whether any were left out."""
    if len(nodes) <= _MOST:
        return list(nodes), False
    number = _NUMBER_BEGUN.findall(typed[-40:])[-1:] or [""]
    centre = next((at for at, node in enumerate(nodes) if node is near), 0)
    fitting = [at for at, node in enumerate(nodes) if f" {number[0]}" in node.name]
    nearest = sorted(fitting, key=lambda at: abs(at - centre))[:_MOST]
    return [nodes[at] for at in sorted(nearest)], True


def _reference(
    doc: EmojiDocument, node: Node, span: Span, label: str, text: str, more: bool
) -> Completion:
    detail = f"{doc.structure.mark(node.status)} {clip(doc.title(node).text)}"
    return Completion(span, label, CompletionKind.REFERENCE, detail, text=text, more=more)


def _marks(doc: EmojiDocument, node: Node, offset: int) -> Iterator[Completion]:
    """Offer every mark for a task, and only the derived mark for a phase or the plan."""
    label = doc.label(node)
    start = doc.text.find(" ", doc.entry(node).line.start, label.span.start) + 1
    span = label.mark.span if label.mark.text else Span(offset, offset)
    if span.holds(offset) and 0 < start <= offset:
        for status in Status if node.kind is NodeKind.TASK else [node.status]:
            mark = doc.structure.mark(status)
            yield Completion(span, mark, CompletionKind.VALUE, status.word, MEANINGS[status])


def _dependencies(doc: EmojiDocument, owner: Node, before: Span) -> Iterator[Completion]:
    text, offset = doc.text, before.end
    typed = before.of(text)
    found = list(clauses(typed, Span(0, len(typed))))
    if not found or found[-1].inner.end < len(typed):
        if owner.kind is NodeKind.TASK and (begun := _CLAUSE_BEGUN.search(typed[-12:])):
            opening = f"{ANCHOR} " if doc.flavour.dashed else "(depends on: "
            span = Span(offset - len(begun[0]), offset)
            yield Completion(span, "(depends on:", CompletionKind.KEY, text=opening)
        return
    start = before.start + found[-1].inner.start
    span = _item_span(text, start, offset)
    space = " " * (span.start == start or text[span.start - 1] == ",")
    entry, structure = doc.entry(owner), doc.structure
    listed = {each.target.name for each in entry.references if not each.span.touches(span)}
    end = max([offset, *(each.span.end for each in entry.references if each.span.holds(offset))])
    long_form = span.of(text).startswith(("P", "p"))
    nodes = structure.tasks if owner.kind is NodeKind.TASK else structure.phases
    nodes, more = _closest(nodes, owner, span.of(text))
    for node in nodes:
        if node is not owner and node.name not in listed:
            elsewhere = node.phase and node.phase is not owner.phase
            full = f"{node.phase.name} - {node.name}" if node.phase and elsewhere else node.name
            label = full if long_form else node.name
            yield _reference(doc, node, Span(span.start, end), label, space + full, more)


def _fields(doc: EmojiDocument, before: Span) -> Iterator[Completion]:
    parts = doc.structure.parts
    in_header = not parts or before.end <= doc.entry(parts[0]).span.start
    if in_header and _FIELD_BEGUN.fullmatch(doc.text, *before):
        for name in FIELDS:
            if name not in doc.fields:
                slot, prefix = header_field(name), doc.flavour.field_prefix(name)
                detail = slot.words.replace("`", "")
                yield Completion(
                    before, prefix, CompletionKind.KEY, detail, slot.description, f"{prefix} "
                )


def _lines(doc: EmojiDocument, before: Span) -> Iterator[Completion]:
    """The start of the next task or phase, with its number."""
    begun = _LINE_BEGUN.fullmatch(doc.text, *before)
    if begun is None:
        return
    above = [p for p in doc.structure.phases if doc.entry(p).span.start < before.start]
    if begun[1] == "##":
        lines = {Status.TODO: doc.flavour.prefix(NodeKind.PHASE, Status.TODO, str(len(above) + 1))}
    elif above:
        number = next_task_number(above[-1], doc.node_at(before.start))
        lines = {
            s: doc.flavour.prefix(NodeKind.TASK, doc.structure.mark(s), number) for s in Status
        }
    else:
        return
    for status, text in lines.items():
        yield Completion(before, text.rstrip(), CompletionKind.SNIPPET, status.word, text=text)
