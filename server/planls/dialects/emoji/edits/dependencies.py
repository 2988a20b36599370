"""Adding a dependency to a task's list, and removing one."""

import re

from planls.dialects.emoji.edits.basic import repair
from planls.dialects.emoji.model.document import EmojiDocument
from planls.dialects.emoji.model.references import ANCHOR, EMPHASIS, Clause, clauses
from planls.dialects.emoji.model.structure import Dependency, Node
from planls.findings import Fix
from planls.text import Edit, Span, insert, line_around

_CLOSING = re.compile(f"[{EMPHASIS}]{{0,3}}")
_ITEM_START = re.compile(rf"[,:{ANCHOR}][*_\ufe0f]{{0,2}}\s*+\Z")
_ITEM_END = re.compile(r"[ \t]*+(?:[,)\r\n]|<!--|\Z)")
_NEAR = 40


def add_dependency(doc: EmojiDocument, task: Node, reference: str) -> Edit:
    entry = doc.entry(task)
    if entry.references and (clause := _clause_around(doc, task, entry.references[-1].span)):
        return insert(clause.inner.trimmed(doc.text).end, doc.flavour.separator + reference)
    text = f" {ANCHOR} {reference}" if doc.flavour.dashed else f" (depends on: {reference})"
    return insert(entry.line.end, text)


def _clause_around(doc: EmojiDocument, owner: Node, item: Span) -> Clause | None:
    span = doc.entry(owner).span
    own_text = span.of(doc.text).replace("\r", "\n")
    for found in clauses(own_text, Span(0, len(own_text))):
        if found.inner.holds(item.end - span.start):
            return Clause(found.span.shift(span.start), found.inner.shift(span.start))
    return None


def removal(doc: EmojiDocument, dependency: Dependency) -> list[Fix]:
    """The fix that removes a dependency, if there is one."""
    item = _list_item(doc, dependency)
    title = "Remove the dependency"
    return [repair(doc, title, lambda: [_remove(doc, dependency.owner, item)])] if item else []


def removal_edit(doc: EmojiDocument, dependency: Dependency) -> Edit | None:
    item = _list_item(doc, dependency)
    return _remove(doc, dependency.owner, item) if item else None


def _list_item(doc: EmojiDocument, dependency: Dependency) -> Span | None:
    """None if the dependency is part of a sentence, which would make no sense without it."""
    text, item = doc.text, doc.reference(dependency).span
    closing = _CLOSING.match(text, item.end)
    if closing and text.endswith(closing[0][::-1], 0, item.start):
        item = Span(item.start - len(closing[0]), closing.end())
    begins = _ITEM_START.search(text, max(item.start - _NEAR, 0), item.start)
    return item if begins and _ITEM_END.match(text, item.end) else None


def _remove(doc: EmojiDocument, owner: Node, item: Span) -> Edit:
    text, clause = doc.text, _clause_around(doc, owner, item)
    if clause is None:
        return Edit(item, "")
    return _without_item(text, item, clause.inner) or _without_clause(text, clause.span)


def _without_item(text: str, item: Span, within: Span) -> Edit | None:
    """Remove an item and its comma. None if it is the list's only item."""
    before, after = text[within.start : item.start].rstrip(), text[item.end : within.end].lstrip()
    if after.startswith(","):
        return Edit(Span(item.start, within.end - len(after[1:].lstrip())), "")
    if before.endswith(","):
        return Edit(Span(within.start + len(before[:-1].rstrip()), item.end), "")
    return Edit(item, "") if before or after else None


def _without_clause(text: str, clause: Span) -> Edit:
    """Remove a whole list, and its line or sub-bullet if that holds nothing else."""
    if rest := text[clause.end : line_around(text, clause.end).end].strip():
        return Edit(Span(clause.start, text.index(rest, clause.end)), "")
    before = text[: clause.start].rstrip()
    if before.endswith(("-", "*", "+")) and before[-2:-1].isspace():
        before = before[:-1].rstrip()
    return Edit(Span(len(before), clause.end), "")
