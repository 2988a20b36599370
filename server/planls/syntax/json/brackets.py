"""Works out which bracket of a JSON text is missing, using its indentation."""

import re

from planls.findings import Fix, Problem
from planls.syntax.json.elements import Elements
from planls.syntax.tree import Array, Node, Object
from planls.text import Edit, Span, indent_at, insert, line_around

_LINE = re.compile(r"[\r\n]([ \t]*+)(?=\S)")


def last_value(node: Node) -> Node | None:
    if isinstance(node, Elements):
        return node.item(-1) if node.nodes else None
    if isinstance(node, Array):
        return node.items[-1] if node.items else None
    return node.entries[-1].value if isinstance(node, Object) and node.entries else None


def last_values(node: Node) -> list[Node]:
    """The node, its last value, the last value of that, and so on down."""
    found = [node]
    while last := last_value(found[-1]):
        found.append(last)
    return found


def never_closed(text: str, innermost: Object | Array) -> Problem:
    """Report the container that was open at the end, or an inner one that used its bracket."""
    culprit, stop = innermost, innermost.span.end
    for node in last_values(innermost)[1:]:
        if isinstance(node, Object | Array) and _closes_outside_itself(text, node):
            culprit = node
    start, closer = culprit.span.start, "}" if isinstance(culprit, Object) else "]"
    opener, indent = Span(start, start + 1), indent_at(text, start)
    outdents = (f for f in _LINE.finditer(text, start, stop + 1) if len(f[1]) <= len(indent))
    place = next((found.end() for found in outdents), stop)
    wrong = Span(stop, stop + 1)
    if surplus(text) < 0 and wrong.of(text):
        message = f"Brackets do not match at this `{wrong.of(text)}`. Remove it, or add the opener."
        return Problem(wrong, message)
    if place == stop and wrong.of(text) in ("}", "]") and not surplus(text):
        message = f"`{opener.of(text)}` is closed with `{wrong.of(text)}`. Write `{closer}`."
        return Problem(wrong, message, [Fix(f"Change to {closer}", [Edit(wrong, closer)])])
    end = len(text[:place].rstrip().removesuffix(",").rstrip())
    on_its_own_line = f"\n{indent}" if end > line_around(text, start).end else ""
    fix = Fix(f"Add the {closer}", [insert(end, on_its_own_line + closer)])
    return Problem(opener, f"This `{opener.of(text)}` is never closed. Add its `{closer}`.", [fix])


def never_opened(text: str, offset: int) -> Problem:
    """Report a key where a value is expected."""
    key = Span(offset, text.index('"', offset + 1) + 1)
    fix = Fix("Add the {", [insert(len(text[:offset].rstrip()), " {")])
    fixes = [fix] if surplus(text) < 0 else []
    return Problem(key, "This key is in no object. Add a `{` before it.", fixes)


def surplus(text: str) -> int:
    """How many more brackets open than close. Those in strings mostly come in pairs."""
    return sum(map(text.count, "{[")) - sum(map(text.count, "}]"))


def _closes_outside_itself(text: str, node: Object | Array) -> bool:
    return len(indent_at(text, node.span.end - 1)) < len(indent_at(text, node.span.start))
