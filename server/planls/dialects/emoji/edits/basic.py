"""The small edits that every fix, action and command is made of."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime

from planls.dialects.emoji.model.checksum import DIGITS, checksum
from planls.dialects.emoji.model.document import EmojiDocument
from planls.dialects.emoji.model.flavours import NodeKind
from planls.dialects.emoji.model.lines import FIELDS, UPDATED
from planls.dialects.emoji.model.marks import Status, status_meant
from planls.dialects.emoji.model.references import EMPHASIS, Label, Token
from planls.dialects.emoji.model.structure import Node, Structure
from planls.findings import ActionKind, Fix
from planls.syntax.markdown.lines import COMMENT_END, COMMENT_START
from planls.text import Edit, Span, apply_edits, insert, line_around

_COMMENT = re.compile(rf"{COMMENT_START}.*?(?:{COMMENT_END}|\Z)", re.DOTALL)


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def set_mark(structure: Structure, mark: Token, status: Status) -> Iterator[Edit]:
    """Yields nothing if the mark is already right. A missing mark is right for ☐."""
    spelt_right = not mark.text or mark.text in structure.flavour.marks
    if not spelt_right or status_meant(mark.text) is not status:
        yield Edit(mark.span, structure.mark(status) + " " * (not mark.text))


def set_value(doc: EmojiDocument, value: Token, text: str) -> Edit:
    """Replace a title or a field's value, which may be empty and lack the space before it."""
    spaced = doc.text[value.span.start - 1] in " \t"
    return Edit(value.span, text if spaced or not text else f" {text}")


def set_fields(doc: EmojiDocument, values: Mapping[str, str]) -> Iterator[Edit]:
    """A field that is absent is added in its usual place."""
    end = doc.head.end if doc.structure.title else None
    gap = "\n" if doc.flavour.dashed else "\n\n"
    for name in FIELDS:
        if field := doc.fields.get(name):
            end = field.value.span.end
            if name in values:
                yield set_value(doc, field.value, values[name])
        elif name in values:
            line = f"{doc.flavour.field_prefix(name)} {values[name]}"
            yield insert(0, line + gap) if end is None else append_line(doc, end, gap + line)


def append_line(doc: EmojiDocument, offset: int, text: str) -> Edit:
    return insert(line_around(doc.text, offset).end, text)


def derived_marks(doc: EmojiDocument, structure: Structure) -> Iterator[Edit]:
    """Give the title and the phases of `doc` the marks that they have in `structure`, if known."""
    for node in structure.nodes:
        if node.kind is not NodeKind.TASK and not node.guessed:
            yield from set_mark(structure, doc.label(node).mark, node.status)


def pointer_marks(doc: EmojiDocument, structure: Structure, names: Iterable[str]) -> Iterator[Edit]:
    """Update the marks of these pointers without moving them."""
    for name in names:
        for label in doc.pointers[name].labels if name in doc.pointers else ():
            node = structure.marked(label.name, label.mark.text)
            if label.mark.text and node and not node.guessed:
                yield from set_mark(structure, label.mark, node.status)


def pointer_text(doc: EmojiDocument, structure: Structure, name: str, node: Node) -> str:
    """The value that makes a pointer name `node`, in the form that the pointer has now."""
    text = f"{structure.mark(node.status)} {node.name}"
    old = doc.pointers.get(name)
    if old is None:
        return text
    if old.labels[1:] and node.phase:
        between = Span(old.labels[0].span.end, old.target.mark.span.start)
        title = _retitled(doc, old.labels[0], between, node.phase)
        text = f"{structure.mark(node.phase.status)} {node.phase.name}{title}{text}"
    value = doc.fields[name].value.span
    opening, tail = doc.text[value.start : old.span.start], Span(old.span.end, value.end)
    return (opening + text + _retitled(doc, old.target, tail, node, opening)).rstrip()


def _retitled(doc: EmojiDocument, old: Label, after: Span, node: Node, opening: str = "") -> str:
    """What follows a pointer's label, with the title of `node` if it held one."""
    written = after.of(doc.text)
    title = written.strip(" :-–—➖,/>→" + EMPHASIS * bool(opening))
    if old.name == node.name or not title:
        return written
    before, _, rest = written.partition(title)
    if opening:
        rest = "" if before.startswith(opening[::-1]) else opening[::-1]
    return (before or " ") + doc.title(node).text + rest


def rederive(doc: EmojiDocument) -> list[Edit]:
    structure = doc.structure
    return [*derived_marks(doc, structure), *pointer_marks(doc, structure, doc.pointers)]


def resealed(doc: EmojiDocument, edits: Iterable[Edit]) -> list[Edit]:
    """The edits, and the checksum that the text has after them."""
    edits = list(edits)
    if doc.checksum is None:
        return edits
    text = apply_edits(doc.text, [*edits, Edit(doc.checksum.span, "0" * DIGITS)])
    return [*edits, Edit(doc.checksum.span, checksum(text, doc.flavour))]


def add_checksum(doc: EmojiDocument) -> list[Edit]:
    """Append a checksum comment to a plan that has none."""
    if doc.checksum:
        return []
    line_end = "" if doc.text.endswith(("\n", "\r")) else "\n"
    comment = f"<!-- checksum: {checksum(doc.text, doc.flavour)} -->\n"
    return [insert(len(doc.text), line_end + comment)]


def with_checksum(doc: EmojiDocument, edits: Iterable[Edit]) -> Sequence[Edit]:
    """Update the checksum too, unless it was already wrong."""
    return resealed(doc, edits) if doc.sealed else list(edits)


def stamped(doc: EmojiDocument, edits: Iterable[Edit]) -> list[Edit]:
    """The edits, plus those that set `Updated` and update the checksum."""
    stamp = set_fields(doc, {UPDATED: now()}) if UPDATED in doc.fields else ()
    return resealed(doc, [*stamp, *edits])


def _keeping_comments(doc: EmojiDocument, edit: Edit) -> Edit:
    """Comments are read as spaces, so an edit may replace some. Put them after its text."""
    old, ending = edit.span.of(doc.text), ""
    if COMMENT_END not in old:
        return edit
    if not doc.is_prose(edit.span.start):
        ending, _, old = old.partition(COMMENT_END)
        ending += f"{COMMENT_END}\n"
    kept = {"".join(comment.split()) for comment in _COMMENT.findall(edit.text)}
    closed = (comment for comment in _COMMENT.findall(old) if comment.endswith(COMMENT_END))
    lost = (comment for comment in closed if "".join(comment.split()) not in kept)
    words = edit.text.rstrip()
    return Edit(edit.span, ending + " ".join([words, *lost]) + edit.text[len(words) :])


def repair(
    doc: EmojiDocument, title: str, edits: Callable[[], Iterable[Edit]], *, safe: bool = False
) -> Fix:
    return Fix(
        title, lambda: with_checksum(doc, (_keeping_comments(doc, e) for e in edits())), safe
    )


def replacement(doc: EmojiDocument, title: str, edit: Edit, *, safe: bool = False) -> Fix:
    return repair(doc, title, lambda: [edit], safe=safe)


def action_title(doc: EmojiDocument, title: str) -> str:
    """An action updates the checksum, so its title says when that hides an edit by hand."""
    return f"{title} (reseals a plan that was edited by hand)" if doc.edited_by_hand else title


def refactoring(doc: EmojiDocument, title: str, edits: Callable[[], Iterable[Edit]]) -> Fix:
    return Fix(action_title(doc, title), lambda: stamped(doc, edits()), kind=ActionKind.REFACTOR)
