"""Features built on a plan's outline: folding, workspace symbols and the extent of a part."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence

from planls.dialects.base.symbols import Item, ItemKind
from planls.ide.analysis import Analysis
from planls.text import Span

_WORK = (ItemKind.SECTION, ItemKind.TASK, ItemKind.CHECKPOINT)


def flattened(items: Iterable[Item], parent: str = "") -> Iterator[tuple[Item, str]]:
    """Each item, in the order of the text, with its parent's name."""
    for item in items:
        yield item, parent
        yield from flattened(item.children, item.name)


def folds(analysis: Analysis) -> list[tuple[int, int]]:
    """The first and last line of each fold. If several items start on a line, the longest wins."""
    source, last_lines = analysis.plan.source, dict[int, int]()
    for item, _ in flattened(analysis.outline):
        first, last = map(source.lines.line_at, item.span.trimmed(source.text))
        if last > last_lines.get(first, first):
            last_lines[first] = last
    return sorted(last_lines.items())


def searchable(analysis: Analysis) -> list[Item]:
    """The items for workspace symbols. Fields are left out, since every plan has the same ones."""
    return [item for item, _ in flattened(analysis.outline) if item.kind is not ItemKind.FIELD]


def matches(query: str, name: str) -> bool:
    """Whether the name contains the query's letters in order. The client ranks the matches."""
    letters = iter(name.casefold())
    return all(letter in letters for letter in query.casefold() if not letter.isspace())


def work_spans(analysis: Analysis) -> list[Span]:
    """The spans of the sections and tasks in order, each before those inside it."""
    spans = (item.span for item, _ in flattened(analysis.outline) if item.kind in _WORK)
    return sorted(spans, key=lambda span: (span.start, -span.end))


def extent(work: Sequence[Span], span: Span) -> Span:
    """The innermost of the `work_spans` that `span` starts in, or else `span` itself."""
    begun = range(bisect_right(work, span.start, key=lambda each: each.start))
    return next((work[n] for n in reversed(begun) if span.start < work[n].end), span)
