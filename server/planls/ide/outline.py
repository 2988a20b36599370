"""What follows from a plan's outline: folds, the symbols to search, the extent of a part."""

from collections.abc import Iterable, Iterator

from planls.dialects.symbols import Item, ItemKind
from planls.ide.analysis import Analysis
from planls.text import Span

_WORK = (ItemKind.SECTION, ItemKind.TASK, ItemKind.CHECKPOINT)


def flattened(items: Iterable[Item], parent: str = "") -> Iterator[tuple[Item, str]]:
    """Each item, in the order of the text, with its parent's name."""
    for item in items:
        yield item, parent
        yield from flattened(item.children, item.name)


def folds(analysis: Analysis) -> list[tuple[int, int]]:
    """First and last lines. Of the items that start on a line, the longest folds."""
    source, last_lines = analysis.plan.source, dict[int, int]()
    for item, _ in flattened(analysis.outline):
        first, last = map(source.lines.line_at, item.span.trimmed(source.text))
        if last > last_lines.get(first, first):
            last_lines[first] = last
    return sorted(last_lines.items())


def searchable(analysis: Analysis) -> list[Item]:
    """The items that tell one plan from another, which its fields do not."""
    return [item for item, _ in flattened(analysis.outline) if item.kind is not ItemKind.FIELD]


def matches(query: str, name: str) -> bool:
    """Whether the name holds the query's letters in order. The client ranks what is left."""
    letters = iter(name.casefold())
    return all(letter in letters for letter in query.casefold() if not letter.isspace())


def extent(analysis: Analysis, span: Span) -> Span:
    """The innermost section or task that `span` starts in, or else its line."""
    lines = analysis.plan.source.lines
    found, items = lines.span(lines.line_at(span.start)), analysis.outline
    while item := next((i for i in items if i.span.start <= span.start < i.span.end), None):
        found, items = item.span if item.kind in _WORK else found, list(item.children)
    return found
