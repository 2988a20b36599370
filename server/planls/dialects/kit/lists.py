"""Edits to a list of items with separators between them."""

from collections.abc import Sequence

from planls.text import Edit, Span


def remove_item(items: Sequence[Span], index: int) -> Edit:
    """Remove one item with the separator before it, or with the one after it if it is the first."""
    if index:
        return Edit(Span(items[index - 1].end, items[index].end), "")
    return Edit(Span(items[0].start, items[1].start if items[1:] else items[0].end), "")
