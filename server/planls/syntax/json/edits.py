"""Small changes to JSON text that keep its layout."""

import json

from planls.findings import Fix
from planls.syntax.json.brackets import last_value
from planls.syntax.tree import Array, Node, Object, Scalar
from planls.text import LINE_END, Edit, Span, indent_at, insert
from planls.wording import clip


def literal(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def replace_value(node: Node, value: object) -> Edit:
    return Edit(node.span, literal(value))


def change_to(node: Node, value: object, *, safe: bool = False) -> Fix:
    shown = value if isinstance(value, str) and isinstance(node, Scalar) and node.quote else None
    return Fix(f"Change to {clip(shown or literal(value))}", [replace_value(node, value)], safe)


def add_member(text: str, owner: Object, name: str, value: object) -> Edit:
    last = owner.entries[-1].span if owner.entries else None
    return _append(text, owner, last, f"{literal(name)}: {literal(value)}")


def set_member(text: str, owner: Object, name: str, value: object) -> Edit:
    present = owner.get(name)
    return replace_value(present, value) if present else add_member(text, owner, name, value)


def add_element(text: str, array: Array, value: object) -> Edit:
    last = last_value(array)
    return _append(text, array, last.span if last else None, literal(value))


def _append(text: str, owner: Object | Array, last: Span | None, item: str) -> Edit:
    if last is None:
        return insert(owner.span.start + 1, item)
    on_its_own_line = LINE_END.search(text, owner.span.start, last.start)
    gap = f"\n{indent_at(text, last.start)}" if on_its_own_line else " "
    return insert(last.end, f",{gap}{item}")
