"""Changes to YAML that touch only the characters they must, in the style already there."""

import re
from collections.abc import Sequence

from planls.syntax.tree import Array, Entry, Scalar
from planls.text import Edit, Span, insert, line_around, whole_lines

_PLAIN = re.compile(r"[\w./(][\w./()@+~$=*\[\] -]*(?<! )")


def in_quotes(value: str, quote: str = '"') -> str:
    if quote == '"' and not re.search(r'["\\]', value):
        return f'"{value}"'
    return "'" + value.replace("'", "''") + "'"


def spelt(value: str, quote: str = "", *, flow: bool = False) -> str:
    """The value in these quotes, or in none if it reads the same without."""
    if not quote and _PLAIN.fullmatch(value) and not (flow and re.search(r"[\[\]]", value)):
        return value
    return in_quotes(value, quote or '"')


def set_scalar(scalar: Scalar, value: str) -> Edit:
    gap = " " if scalar.span.start == scalar.span.end else ""
    return Edit(scalar.span, gap + spelt(value, scalar.quote))


def append_items(text: str, entry: Entry, values: Sequence[str], quote: str = "") -> Edit | None:
    """Add to a list. Items are quoted like the last one, or with `quote` if there is none."""
    node = entry.value
    last = node.items[-1] if isinstance(node, Array) and node.items else node
    quote = last.quote if isinstance(last, Scalar) and last.value is not None else quote
    if isinstance(node, Array) and not node.flow:
        lead = text[line_around(text, node.span.start).start : node.span.start]
        lines = "".join(f"\n{lead}- {spelt(value, quote)}" for value in values)
        return insert(line_around(text, node.span.end).end, lines)
    items = ", ".join(spelt(value, quote, flow=True) for value in values)
    if isinstance(node, Array):
        return (
            insert(last.span.end, f", {items}")
            if node.items
            else insert(node.span.start + 1, items)
        )
    if not isinstance(node, Scalar):
        return None
    if not node.text:
        return Edit(node.span, f"{' ' * (not node.quote)}[{items}]")
    return Edit(node.span, f"[{spelt(node.text, quote, flow=True)}, {items}]")


def remove_item(text: str, entry: Entry, item: Scalar) -> list[Edit]:
    """Take an item out of a list, which stays a list."""
    node = entry.value
    if not isinstance(node, Array):
        return [Edit(node.span, "[]")]
    if not node.flow:
        removal = Edit(whole_lines(text, item.span), "")
        colon = text.index(":", entry.key.span.end) + 1
        return [removal] if len(node.items) > 1 else [insert(colon, " []"), removal]
    index = node.items.index(item)
    if index:
        return [Edit(Span(node.items[index - 1].span.end, item.span.end), "")]
    end = node.items[1].span.start if len(node.items) > 1 else node.span.end - 1
    return [Edit(Span(item.span.start, end), "")]
