"""Hover: on header fields, status marks, phases, tasks and the checksum."""

from dataclasses import replace

from planls.assist import Hover
from planls.dialects.base.protocol import Plan
from planls.dialects.emoji.model.document import EmojiDocument
from planls.dialects.emoji.model.flavours import NodeKind
from planls.dialects.emoji.model.lines import Field
from planls.dialects.emoji.model.marks import MEANINGS, Status, status_meant
from planls.dialects.emoji.model.references import Token
from planls.dialects.emoji.model.schema_access import describe_header_field
from planls.dialects.emoji.model.status_reasons import why
from planls.dialects.emoji.model.structure import Node
from planls.dialects.emoji.project.plan_dependencies import unfinished_plans
from planls.text import Span, line_around
from planls.wording import all_of, clip, one_of


def describe(plan: Plan[EmojiDocument], offset: int) -> Hover | None:
    doc = plan.doc
    if field := doc.field_at(offset):
        return _field(plan, field, offset)
    if node := doc.node_at(offset):
        label = doc.label(node)
        if label.mark.text and label.mark.span.holds(offset):
            return _mark(plan, label.mark, node)
        return describe_node(plan, node, label.span) if label.span.holds(offset) else None
    if doc.checksum and (line := line_around(doc.text, doc.checksum.span.start)).holds(offset):
        facts = ["matches" if doc.sealed else "does not match", f"{doc.flavour.name} flavour"]
        about = "The start of a SHA-256 of the text above. It shows edits made outside the scripts."
        return Hover(line, "checksum", facts, about)
    return None


def _field(plan: Plan[EmojiDocument], field: Field, offset: int) -> Hover:
    doc = plan.doc
    for label in doc.pointers[field.name].labels if field.name in doc.pointers else ():
        if label.mark.text and label.mark.span.holds(offset):
            return _mark(plan, label.mark, doc.structure.named.get(label.name))
    span = Span(field.prefix.span.start, field.value.span.end)
    hover = describe_header_field(field.name, span)
    return replace(hover, example=f"{doc.flavour.field_prefix(field.name)} {hover.example}")


def _mark(plan: Plan[EmojiDocument], mark: Token, node: Node | None) -> Hover:
    structure, status = plan.doc.structure, status_meant(mark.text)
    legend = ", ".join(f"{structure.mark(each)} {each.word}" for each in Status)
    about = f"{MEANINGS[status] if status else 'This is not a status.'}\n\nThe marks are {legend}."
    title = f"{mark.text} {status.word}" if status else mark.text
    facts = ["task status" if node.kind is NodeKind.TASK else "derived status"] if node else []
    return Hover(mark.span, title, facts, about, _notes(plan, node) if node else ())


def describe_node(plan: Plan[EmojiDocument], node: Node, span: Span) -> Hover:
    structure, title = plan.doc.structure, clip(plan.doc.title(node).text)
    facts = [f"{structure.mark(node.status)} {node.status.word}"]
    if node.kind is NodeKind.PHASE:
        facts.append(node.progress)
    elif node.kind is NodeKind.PLAN:
        facts += structure.progress, f"{structure.flavour.name} flavour"
    return Hover(span, f"{node.name} {title}".rstrip(), facts, notes=_notes(plan, node))


def _notes(plan: Plan[EmojiDocument], node: Node) -> list[str]:
    structure = plan.doc.structure
    waiting = unfinished_plans(plan.files, plan.doc, plan.path)
    if node.kind is NodeKind.TASK:
        moves = [f"{structure.mark(to)} {to.word}" for to in structure.flavour.moves[node.status]]
        notes = [f"It may go to {one_of(moves)}." if moves else "Reopen it to work on it again."]
        waiting += structure.waits_for(node)
    else:
        notes = [f"{why(structure, node)}."]
    if node.status is not Status.DONE and waiting:
        notes.append(f"It waits for {all_of(waiting)}.")
    return notes
