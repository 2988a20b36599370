"""Taking a dependency out of its list."""

import re
from collections.abc import Iterator

from planls.dialects.emoji.edits.basic import repair
from planls.dialects.emoji.model.document import EmojiDocument
from planls.dialects.emoji.model.references import ANCHOR, EMPHASIS, clauses
from planls.dialects.emoji.model.structure import Dependency
from planls.findings import Fix
from planls.text import Edit, Span, line_around

_CLOSING = re.compile(f"[{EMPHASIS}]{{0,3}}")
_ITEM_START = re.compile(rf"[,:{ANCHOR}][*_\ufe0f]{{0,2}}\s*+\Z")
_ITEM_END = re.compile(r"[ \t]*+(?:[,)\r\n]|<!--|\Z)")
_NEAR = 40


def removal(doc: EmojiDocument, dependency: Dependency) -> list[Fix]:
    """No fix for a reference among other words, which would make no sense without it."""
    text, item = doc.text, doc.reference(dependency).span
    closing = _CLOSING.match(text, item.end)
    if closing and text.endswith(closing[0][::-1], 0, item.start):
        item = Span(item.start - len(closing[0]), closing.end())
    begins = _ITEM_START.search(text, max(item.start - _NEAR, 0), item.start)
    if not begins or not _ITEM_END.match(text, item.end):
        return []
    return [repair(doc, "Remove the dependency", lambda: _remove(doc, dependency, item))]


def _remove(doc: EmojiDocument, dependency: Dependency, item: Span) -> Iterator[Edit]:
    text = doc.text
    found = clauses(text.replace("\r", "\n"), doc.entry(dependency.owner).span)
    clause = next((clause for clause in found if clause.inner.holds(item.end)), None)
    if clause is None:
        yield Edit(item, "")
    else:
        yield _without_item(text, item, clause.inner) or _without_clause(text, clause.span)


def _without_item(text: str, item: Span, within: Span) -> Edit | None:
    """A comma goes with it. None when it is the only one."""
    before, after = text[within.start : item.start].rstrip(), text[item.end : within.end].lstrip()
    if after.startswith(","):
        return Edit(Span(item.start, within.end - len(after[1:].lstrip())), "")
    if before.endswith(","):
        return Edit(Span(within.start + len(before[:-1].rstrip()), item.end), "")
    return Edit(item, "") if before or after else None


def _without_clause(text: str, clause: Span) -> Edit:
    """A line or sub-bullet that held nothing else goes too."""
    if rest := text[clause.end : line_around(text, clause.end).end].strip():
        return Edit(Span(clause.start, text.index(rest, clause.end)), "")
    before = text[: clause.start].rstrip()
    if before.endswith(("-", "*", "+")) and before[-2:-1].isspace():
        before = before[:-1].rstrip()
    return Edit(Span(len(before), clause.end), "")
