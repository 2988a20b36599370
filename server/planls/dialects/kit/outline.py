"""The outline of a Markdown file, made from its headings."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from planls.dialects.base.symbols import Item, ItemKind
from planls.dialects.kit.passages import Heading, section_spans
from planls.wording import clip


def heading_outline(
    headings: list[Heading],
    end: int,
    leaves: Iterable[Item] = (),
    details: Mapping[int, str] | None = None,
) -> list[Item]:
    """Each of `leaves` goes under the heading above it. `details` is keyed by a heading's start."""
    sections = [
        Item(
            clip(h.title), ItemKind.SECTION, span, h.title_span, (details or {}).get(span.start, "")
        )
        for h, span in zip(headings, section_spans(headings, end), strict=True)
        if h.title
    ]
    top: list[Item] = []
    enclosing: list[tuple[int, list[Item]]] = [(end + 1, top)]
    for item in sorted([*sections, *leaves], key=lambda item: item.span.start):
        while enclosing[-1][0] <= item.span.start:
            enclosing.pop()
        siblings = enclosing[-1][1]
        if item.kind is ItemKind.SECTION:
            enclosing.append((item.span.end, []))
            item = replace(item, children=enclosing[-1][1])
        siblings.append(item)
    return top
