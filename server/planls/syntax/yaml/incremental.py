"""Incremental YAML parsing: when one value of a long block changes, only its line is parsed."""

from os.path import commonprefix

from planls.syntax.tree import Array, Entry, Node, Object, Scalar, shifted
from planls.syntax.yaml.parser import read_yaml
from planls.syntax.yaml.result import Yaml
from planls.text import Span, line_around

_WORTH_KEEPING = 400


class IncrementalReader:
    """Gives the same result as `read_yaml`, and reuses the last long text's tree where it can."""

    def __init__(self) -> None:
        self._last: tuple[str, Node] | None = None

    def read(self, text: str) -> Yaml:
        if len(text) < _WORTH_KEEPING:
            return read_yaml(text)
        root = _retyped(*self._last, text) if self._last else None
        yaml = Yaml(root) if root else read_yaml(text)
        if yaml.root and not yaml.error and not yaml.duplicates:
            self._last = text, yaml.root
        return yaml


def _retyped(old: str, root: Node, new: str) -> Node | None:
    """None unless the texts differ in nothing but one value that has its line to itself."""
    growth = len(new) - len(old)
    before = line_around(old, len(commonprefix([old, new])))  # noqa: RUF071 (no paths)
    after = line_around(new, before.start)
    if after.end != before.end + growth or old[before.end :] != new[after.end :]:
        return None
    was, now = _lone_value(old, before), _lone_value(new, after)
    if not (was and now) or old[: was.span.start] != new[: now.span.start]:
        return None
    # In context, the line may be part of a value that spans several lines.
    return _swapped(root, was, now, growth) if _holds(root, was) else None


def _lone_value(text: str, line: Span) -> Scalar | None:
    """The value of a `- value` or `key: value` line, read without the lines around it."""
    yaml = read_yaml(line.of(text))
    node: Node | None = None if yaml.error or isinstance(yaml.root, Scalar) else yaml.root
    while isinstance(node, Array | Object) and not node.flow:
        node = node.items[0] if isinstance(node, Array) else node.entries[0].value
    # A blank value and a block scalar both continue on the lines below.
    if not isinstance(node, Scalar) or not node.value or node.span.end != line.end - line.start:
        return None
    return Scalar(node.span.shift(line.start), node.value, node.quote)


def _holds(node: Node, value: Scalar) -> bool:
    if not isinstance(node, Array | Object) or node.flow:
        return node == value
    inner = node.items if isinstance(node, Array) else (entry.value for entry in node.entries)
    return any(_holds(child, value) for child in inner if child.span.holds(value.span.start))


def _swapped(node: Node, was: Scalar, now: Scalar, growth: int) -> Node:
    if node.span.end < was.span.start:
        return node
    if node.span.start > was.span.end:
        return shifted(node, growth)
    span = Span(node.span.start, node.span.end + growth)
    if isinstance(node, Array):
        return Array(span, [_swapped(item, was, now, growth) for item in node.items], flow=False)
    if not isinstance(node, Object):
        return now
    entries = [
        entry.shift(growth)
        if entry.key.span.start > was.span.end
        else Entry(entry.key, _swapped(entry.value, was, now, growth))
        for entry in node.entries
    ]
    return Object(span, entries, flow=False)
