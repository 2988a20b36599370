"""Replaces, removes and adds several items of one YAML list at once."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from planls.syntax.tree import Array, Entry, Node, Scalar
from planls.syntax.yaml.edits import append_items, set_scalar, spelt
from planls.text import Edit, Span, insert, whole_lines


def items_of(entry: Entry) -> list[Node]:
    """A lone value counts as a list of one."""
    return entry.value.items if isinstance(entry.value, Array) else [entry.value]


def change_list(
    text: str, entry: Entry, changes: Mapping[int, str | None], added: Sequence[str] = ()
) -> list[Edit]:
    """`changes` gives the new value for the item at an index, or None to remove the item."""
    items, values, pending = items_of(entry), dict(changes), list(added)
    for index, value in values.items():
        if value is None and pending:
            values[index] = pending.pop(0)
    node = entry.value
    if isinstance(node, Scalar) and values and (pending or values[0] is None):
        texts = (spelt(value, node.quote, flow=True) for value in (values[0], *pending) if value)
        return [Edit(node.span, f"[{', '.join(texts)}]")]
    edits = [
        set_scalar(item, value)
        for index, value in values.items()
        if value is not None and isinstance(item := items[index], Scalar)
    ]
    if pending and (appended := append_items(text, entry, pending, '"')):
        edits.append(appended)
    removed = {index for index, value in values.items() if value is None}
    if removed and isinstance(node, Array):
        edits += _removals(text, entry, node, removed)
    return edits


def _removals(text: str, entry: Entry, node: Array, removed: Collection[int]) -> Iterator[Edit]:
    items = node.items
    last_kept = max((index for index in range(len(items)) if index not in removed), default=-1)
    if last_kept < 0 and node.flow:
        yield Edit(node.span, "[]")
        return
    if last_kept < 0:
        yield insert(text.index(":", entry.key.span.end) + 1, " []")
    one_a_line = node.flow and all(_has_own_line(text, item) for item in items)
    for index in sorted(removed):
        span = items[index].span.trimmed(text)
        if one_a_line:
            yield Edit(whole_lines(text, span), "")
        elif not node.flow:
            yield Edit(whole_lines(text, Span(text.rindex("-", 0, span.start), span.end)), "")
        elif index < last_kept:
            yield Edit(Span(span.start, items[index + 1].span.start), "")
        else:
            yield Edit(Span(items[index - 1].span.end, span.end), "")


def _has_own_line(text: str, item: Node) -> bool:
    lines = whole_lines(text, item.span)
    before, after = text[lines.start : item.span.start], text[item.span.end : lines.end]
    return not before.strip() and after.strip(", \t\r\n")[:1] in ("", "#")
