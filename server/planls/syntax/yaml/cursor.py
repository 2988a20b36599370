"""Finds the cursor's place in half-typed YAML, using indentation alone."""

import re
from typing import NamedTuple

from planls.syntax.tree import Step
from planls.text import LINE_END, Span, line_around

_LEAD = re.compile(r"""( *+)(- ++|-$)?(?:["']?([\w.-]++)["']?:(?= |$))?""")
_WORD_END = re.compile(r"""[^\s,\]"'#:]*""")


class Cursor(NamedTuple):
    steps: list[Step]
    """The path to the value being typed, or to the object whose key is being typed."""
    span: Span
    """The word being typed, without its quotes."""
    after_key: bool
    siblings: set[str]
    """The keys that the object around the cursor has already."""
    empty_key_above: str | None = None
    """The key on the line above, if it has no value yet and this line is not indented under it."""


def cursor_in(text: str, content: Span, offset: int) -> Cursor | None:
    """None inside a comment."""
    line = line_around(text, offset)
    before = text[line.start : offset]
    if re.search(r"(?:^|\s)#", before):
        return None
    lines = LINE_END.split(text[content.start : line.start])[:-1]
    later = LINE_END.split(text[line.end : max(content.end, line.end)])[1:]
    lead = _LEAD.match(before)
    if lead is None:
        return None
    steps = _ancestors(lines, len(lead[1]), is_item=bool(lead[2])) + [0] * bool(lead[2])
    rest = before[lead.end() :]
    if lead[3]:
        steps.append(lead[3])
    # An item of a list in brackets, on this line or opened on the one with the key.
    if rest.lstrip().startswith("[") or (not lead[3] and _inside_brackets(lines)):
        steps.append(0)
    start = line.start + lead.end() + max(rest.rfind(mark) for mark in "[,\"' ") + 1
    end = _WORD_END.match(text, offset, line.end)
    depth = len(lead[1]) + len(lead[2] or "")
    siblings = _keys_at(later, depth, going_up=False)
    siblings |= set() if lead[2] else _keys_at(lines[::-1], depth, going_up=True)
    span = Span(start, end.end() if end else offset)
    empty_key = None if lead[2] or lead[3] else _empty_key_above(lines, later, depth)
    return Cursor(steps, span, bool(lead[3]), siblings, empty_key)


def _empty_key_above(earlier: list[str], later: list[str], depth: int) -> str | None:
    above, below = _leads(earlier[-1:]), _leads(later)[:1]
    if not above or any(len(lead[1]) > depth for lead in below):
        return None
    key = above[0]
    is_empty = key.string[key.end() :].strip()[:1] in ("", "#")
    return key[3] if is_empty and len(key[1]) + len(key[2] or "") == depth else None


def keys_above(text: str, line_start: int) -> list[str]:
    """The keys that the line at `line_start` is nested under, outermost first."""
    lead = _LEAD.match(text, line_start)
    lines = LINE_END.split(text[:line_start])
    steps = _ancestors(lines, len(lead[1]), is_item=bool(lead[2])) if lead else []
    return [step for step in steps if isinstance(step, str)]


def _leads(lines: list[str]) -> list[re.Match[str]]:
    content = (line for line in lines if line.strip() and not line.lstrip().startswith("#"))
    return [lead for line in content if (lead := _LEAD.match(line))]


def _ancestors(lines: list[str], depth: int, *, is_item: bool) -> list[Step]:
    steps: list[Step] = []
    for lead in reversed(_leads(lines)):
        indent, dash, key = len(lead[1]), lead[2] or "", lead[3]
        # A list may have the same indentation as its key.
        if key and indent + len(dash) < depth + is_item:
            steps.append(key)
            depth, is_item = indent + len(dash), False
        if dash and indent < depth:
            steps.append(0)
            depth, is_item = indent, True
    return steps[::-1]


def _inside_brackets(lines: list[str]) -> bool:
    for lead in reversed(_leads(lines)):
        if "]" in lead.string or lead[3]:
            return lead.string.count("[") > lead.string.count("]")
    return False


def _keys_at(lines: list[str], depth: int, *, going_up: bool) -> set[str]:
    keys = set()
    for lead in _leads(lines):
        indent, dash = len(lead[1]), len(lead[2] or "")
        if lead[3] and indent + dash == depth and (going_up or not dash):
            keys.add(lead[3])
        if indent < depth:
            break
    return keys
