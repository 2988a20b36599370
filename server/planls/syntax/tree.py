"""The tree that YAML and JSON are both read into. Every node has its span in the text."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from planls.text import Span


@dataclass(slots=True)
class Scalar:
    """`span` includes the quotes. A YAML scalar's value is its text, or None when it is blank."""

    span: Span
    value: str | int | float | bool | None
    quote: str = ""

    @property
    def text(self) -> str:
        return self.value if isinstance(self.value, str) else ""

    @property
    def inner(self) -> Span:
        """The span without its quotes."""
        start = self.span.start + len(self.quote)
        return Span(start, max(start, self.span.end - len(self.quote)))


@dataclass(slots=True)
class Broken:
    """A value that could not be read. It has a syntax error, and is not checked further."""

    span: Span


@dataclass(slots=True)
class Array:
    span: Span
    items: list["Node"] = field(default_factory=list)
    flow: bool = True
    """Written in brackets."""


@dataclass(slots=True)
class Entry:
    key: Scalar
    value: "Node"

    @property
    def name(self) -> str:
        return self.key.text

    @property
    def span(self) -> Span:
        return Span(self.key.span.start, max(self.key.span.end, self.value.span.end))

    def shift(self, by: int) -> "Entry":
        key = Scalar(self.key.span.shift(by), self.key.value, self.key.quote)
        return Entry(key, shifted(self.value, by))


@dataclass(slots=True)
class Object:
    span: Span
    entries: list[Entry] = field(default_factory=list)
    flow: bool = True
    """Written in braces."""

    def entry(self, name: str) -> Entry | None:
        """The last entry of that name, which is the one that counts."""
        for entry in reversed(self.entries):
            if (entry.key.value or "") == name:
                return entry
        return None

    def get(self, name: str) -> "Node | None":
        entry = self.entry(name)
        return entry.value if entry else None


Node = Scalar | Broken | Array | Object

Step = str | int
"""A key or an index on the way down a tree."""


def shifted(node: Node, by: int) -> Node:
    span = node.span.shift(by)
    match node:
        case Scalar():
            return Scalar(span, node.value, node.quote)
        case Array():
            return Array(span, [shifted(item, by) for item in node.items], node.flow)
        case Object():
            return Object(span, [entry.shift(by) for entry in node.entries], node.flow)
    return Broken(span)


def plain(node: Node) -> object:
    """The node as dictionaries, lists and values."""
    match node:
        case Scalar():
            return node.value
        case Array():
            return [plain(item) for item in node.items]
        case Object():
            return {entry.name: plain(entry.value) for entry in node.entries}
    return None


def walk(node: Node) -> Iterator[Node]:
    """The node and every value below it."""
    yield node
    if isinstance(node, Array):
        for item in node.items:
            yield from walk(item)
    elif isinstance(node, Object):
        for entry in node.entries:
            yield from walk(entry.value)


def path_at(node: Node, offset: int) -> tuple[list[Step], Node, Entry | None]:
    """The steps down to the innermost node at `offset`, that node, and the last entry passed."""
    steps: list[Step] = []
    last = None
    while True:
        if isinstance(node, Object):
            entry = next((entry for entry in node.entries if entry.span.holds(offset)), None)
            if entry is None:
                return steps, node, last
            steps.append(entry.name)
            if not entry.value.span.holds(offset) or entry.key.span.holds(offset):
                return steps, entry.key, entry
            node, last = entry.value, entry
        elif isinstance(node, Array):
            index = next((i for i, item in enumerate(node.items) if item.span.holds(offset)), None)
            if index is None:
                return steps, node, last
            steps.append(index)
            node = node.items[index]
        else:
            return steps, node, last
