"""A fast reader for the YAML that most plans use: mappings and lists with one value to a line.

It declines all other text, and all text with a mistake. What it does read, it must read exactly as
`general.py` does, which a property test checks.
"""

import re

from planls.limits import MAX_DEPTH
from planls.syntax.tree import Array, Entry, Node, Object, Scalar
from planls.text import Span

_QUOTED = r""""(?:[^"\\\r\n]++|\\["\\])*+"|'(?:[^'\r\n]++|'')*+'"""
_NO_INDICATOR = r"""(?![-?:,\[\]{}#&*!|>'"%@`])"""
_PLAIN = rf"{_NO_INDICATOR}[^\s:]++(?::(?=\S)|[^\s:]++| ++(?=[^\s#]))*+"
_FLOW_WORD = r"[^\s:?,\[\]{}#]++"
_FLOW_ITEM = re.compile(rf"{_QUOTED}|{_NO_INDICATOR}{_FLOW_WORD}(?: ++{_FLOW_WORD})*+")
_FLOW_LIST = rf"\[ *+(?:(?:{_FLOW_ITEM.pattern}) *+(?:, *+(?!\])|(?=\])))*+\]"
_LINE = re.compile(
    r"(?P<indent> *+)(?P<dash>- ++)?(?:(?P<key>\w[\w-]{0,99}+):(?!\S) *+)?"
    rf"(?P<value>{_QUOTED}|{_FLOW_LIST}|{_PLAIN})? *+(?:(?<!\S)#[^\r\n]*+)?(?:\r?\n|\Z)"
)
_ESCAPE = re.compile(r"\\(.)")


class _NotSimpleError(Exception):
    pass


def read_simple_yaml(text: str) -> Node | None:
    """The tree of a block mapping or list, or None if the text needs the general parser."""
    # Tabs, control characters and Unicode's line separators all have rules of their own.
    if not text.replace("\r", "").replace("\n", "").isprintable():
        return None
    try:
        reader = _Reader(text)
        root = reader.collection(0)
    except _NotSimpleError:
        return None
    return None if reader.line else root


class _Reader:
    def __init__(self, text: str) -> None:
        self._text = text
        self._position = 0
        self.line: re.Match[str] | None = None
        """The next line that has a key or a dash. None at the end of the text."""
        self._indent = -1
        self._advance()

    def _advance(self) -> None:
        while self._position < len(self._text):
            line = _LINE.match(self._text, self._position)
            if line is None:
                raise _NotSimpleError
            self._position = line.end()
            if line["key"] or line["dash"]:
                self.line, self._indent = line, len(line["indent"])
                return
            if line["value"]:
                raise _NotSimpleError
        self.line, self._indent = None, -1

    def collection(self, depth: int) -> Array | Object:
        # Each level may hold a list, a mapping and a list in brackets.
        if self.line is None or depth >= MAX_DEPTH // 3:
            raise _NotSimpleError
        return (
            self._list(self.line, depth) if self.line["dash"] else self._mapping(self.line, depth)
        )

    def _list(self, first: re.Match[str], depth: int) -> Array:
        column = self._indent
        items: list[Node] = []
        while (line := self.line) and self._indent == column and line["dash"]:
            if line["key"]:
                items.append(self._mapping(line, depth))
            elif line["value"]:
                items.append(_value(line))
                self._advance()
            else:
                raise _NotSimpleError
        return Array(Span(first.start("dash"), items[-1].span.end), items, flow=False)

    def _mapping(self, first: re.Match[str], depth: int) -> Object:
        column = first.start("key") - first.start()
        entries = [self._entry(first, column, depth)]
        while (line := self.line) and self._indent == column and not line["dash"]:
            entries.append(self._entry(line, column, depth))
        if len({entry.key.value for entry in entries}) < len(entries):
            raise _NotSimpleError
        return Object(Span(first.start("key"), entries[-1].value.span.end), entries, flow=False)

    def _entry(self, line: re.Match[str], column: int, depth: int) -> Entry:
        key = Scalar(Span(*line.span("key")), line["key"])
        self._advance()
        if line["value"]:
            return Entry(key, _value(line))
        if self._indent > column or (self._indent == column and self.line and self.line["dash"]):
            return Entry(key, self.collection(depth + 1))
        return Entry(key, Scalar(Span(key.span.end + 1, key.span.end + 1), None))


def _value(line: re.Match[str]) -> Node:
    written, span = line["value"], Span(*line.span("value"))
    if written[0] != "[":
        return _scalar(written, span)
    items = _FLOW_ITEM.finditer(line.string, *span)
    return Array(span, [_scalar(item[0], Span(*item.span())) for item in items])


def _scalar(written: str, span: Span) -> Scalar:
    if written[0] == '"':
        inner = written[1:-1]
        return Scalar(span, _ESCAPE.sub(r"\1", inner) if "\\" in inner else inner, '"')
    if written[0] == "'":
        return Scalar(span, written[1:-1].replace("''", "'"), "'")
    return Scalar(span, written)
