"""The outline of a JSON plan: its keys, and the objects in its lists."""

from planls.dialects.base.symbols import Item, ItemKind
from planls.syntax.json.parser import strings
from planls.syntax.tree import Array, Entry, Node, Object, Scalar
from planls.wording import clip, counted


def outline_of(node: Node) -> list[Item]:
    if isinstance(node, Object):
        return [_member(entry) for entry in node.entries if entry.name.strip()]
    items = node.items if isinstance(node, Array) else ()
    return [found for item in items if isinstance(item, Object) and (found := _element(item))]


def _member(entry: Entry) -> Item:
    value, detail = entry.value, ""
    if isinstance(value, Array):
        detail = counted(len(value.items), "item")
    elif isinstance(value, Scalar):
        detail = clip(value.text)
    kind = ItemKind.SECTION if isinstance(value, Array | Object) else ItemKind.FIELD
    return Item(clip(entry.name), kind, entry.span, entry.key.span, detail, outline_of(value))


def _element(node: Object) -> Item | None:
    """Named by its first text, with the second beside it."""
    texts = strings(Array(node.span, [entry.value for entry in node.entries]))
    if not texts or not texts[0].text.strip():
        return None
    detail = clip(texts[1].text) if texts[1:] else ""
    return Item(clip(texts[0].text), ItemKind.TASK, node.span, texts[0].inner, detail)
