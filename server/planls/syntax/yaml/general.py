"""Parses any YAML with ruamel, adjusted to accept what js-yaml accepts."""

import re
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import YAMLError

from planls.limits import MAX_DEPTH, InputTooLargeError
from planls.syntax.tree import Array, Broken, Entry, Node, Object, Scalar
from planls.syntax.yaml.result import Yaml, YamlError
from planls.text import Span

# Tabs are legal except in the indentation of a key or a dash, but ruamel refuses most of them.
_LEGAL_TABS = re.compile(
    r"[^ \t\r\n][^\r\n]*|^[ \t]++(?=[#\r\n])|^ [ \t]*+(?!-\s|[^\r\n]*?:(?!\S))", re.MULTILINE
)

# ruamel refuses these characters everywhere, or takes them for line ends. js-yaml allows them in
# comments, and most of them in quotes. Private-use characters replace them during the parse.
_SPECIAL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_PRIVATE_USE = 0xF0000
_NOT_IN_QUOTES = re.compile("[\x01-\x08\x0b\x0c\x0e-\x1f]")
_NOT_UNQUOTED = re.compile("[\x01-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")

_TAB_AFTER_DASH = re.compile(r"^ *+(?:- ++)*- *+\t[ \t]*+(?:-|[\w.-]++:)(?!\S)", re.MULTILINE)
_RESERVED_BY_GSD = "\ue000"

_ALLOWED_TAGS = {
    events.ScalarEvent: "tag:yaml.org,2002:str",
    events.SequenceStartEvent: "tag:yaml.org,2002:seq",
    events.MappingStartEvent: "tag:yaml.org,2002:map",
}

# ruamel raises built-in errors for an escape that is out of range and for an unknown version.
_PARSER_FAILURES = (YAMLError, OverflowError, ValueError, AssertionError)

# Creating a parser costs more than parsing a short key with it.
_spare_parsers: list[YAML] = []


class _RefusedError(Exception):
    def __init__(self, offset: int, reason: str) -> None:
        self.error = YamlError(offset, reason, offset)


def read_any_yaml(text: str, *, aliases: bool = False) -> Yaml:
    if (at := text.find(_RESERVED_BY_GSD)) >= 0:
        return Yaml(error=YamlError(at, "the special character U+E000 is not allowed", at))
    if "\t" in text:
        if tab := _TAB_AFTER_DASH.search(text):
            at = text.index("\t", tab.start())
            return Yaml(error=YamlError(at, "a tab cannot follow this dash", at))
        text = _LEGAL_TABS.sub(lambda rest: rest[0].replace("\t", " "), text)
    builder = _Builder(text, aliases)
    parser = _spare_parsers.pop() if _spare_parsers else YAML(typ="base", pure=True)
    try:
        for event in parser.parse(_SPECIAL.sub(lambda c: chr(_PRIVATE_USE + ord(c[0])), text)):
            builder.take(event)
        if parser.version is None:  # A parser that saw a directive or failed is not reusable.
            parser.doc_infos.clear()
            _spare_parsers.append(parser)
    except _RefusedError as refusal:
        builder.result.error = refusal.error
    except _PARSER_FAILURES as error:
        builder.result.error = _describe(error, builder.reached, len(text))
    return builder.result


def _describe(error: Exception, reached: int, length: int) -> YamlError:
    mark, context = getattr(error, "problem_mark", None), getattr(error, "context_mark", None)
    offset = min(mark.index if mark else getattr(error, "position", reached), length)
    reason = getattr(error, "problem", None) or getattr(error, "reason", None) or str(error)
    in_token = context and "scanning" in (getattr(error, "context", "") or "")
    in_brackets = context and "flow" in (getattr(error, "context", "") or "")
    return YamlError(
        offset, reason, context.index if context and (in_token or in_brackets) else offset
    )


class _Builder:
    def __init__(self, text: str, aliases: bool) -> None:
        self.text = text
        self._aliases = aliases
        self._anchors: dict[str | None, Node] = {}
        self.result = Yaml()
        self.reached = 0
        self._open: list[Array | Object] = []
        self._keys: list[dict[str, Scalar]] = []
        self._key: Scalar | None = None
        self._odd_keys: list[Node] = []
        """Keys such as `[P1]`, which count as their text once they have been read."""

    def take(self, event: Any) -> None:
        span = Span(event.start_mark.index, event.end_mark.index)
        self.reached = span.end
        if getattr(event, "anchor", None) and not self._aliases:
            raise _RefusedError(span.start, "`&` and `*` begin an anchor or an alias")
        if getattr(event, "tag", None) not in (None, "!", _ALLOWED_TAGS.get(type(event))):
            raise _RefusedError(span.start, "`!` begins a tag")
        if isinstance(event, events.ScalarEvent):
            scalar = self._anchors[event.anchor] = self._scalar(event, span)
            self._add(scalar)
        elif isinstance(event, events.AliasEvent):
            self._add(self._anchors.get(event.anchor) or Broken(span))
        elif isinstance(event, events.CollectionStartEvent):
            if len(self._open) >= MAX_DEPTH:
                raise InputTooLargeError(f"The YAML is nested more than {MAX_DEPTH} deep.")
            shape = Array if isinstance(event, events.SequenceStartEvent) else Object
            node = self._anchors[event.anchor] = shape(span, [], bool(event.flow_style))
            if isinstance(node, Array) and not node.flow and self.text.endswith("-", 0, span.start):
                node.span = span.shift(-1)  # An unindented list is marked after its first dash.
            self._add(node)
            self._open.append(node)
            self._keys.append({})
        elif isinstance(event, events.CollectionEndEvent):
            self._keys.pop()
            # A block collection's own end mark lies after the comments that follow it.
            if (closed := self._open.pop()).flow:
                self._extend([*self._open, closed], span.end)
            if self._odd_keys and closed is self._odd_keys[-1]:
                self._add(Scalar(closed.span, self._odd_keys.pop().span.of(self.text)))

    def _scalar(self, event: Any, span: Span) -> Scalar:
        if special := _SPECIAL.findall(self.text, *span):
            refused = _NOT_IN_QUOTES if event.style in ("'", '"') else _NOT_UNQUOTED
            if found := refused.search(self.text, *span):
                reason = f"the special character U+{ord(found[0]):04X} is not allowed here"
                raise _RefusedError(found.start(), reason)
            event.value = event.value.translate({_PRIVATE_USE + ord(c): c for c in special})
        if event.style in ("'", '"'):
            return Scalar(span, event.value, event.style)
        if span.of(self.text) == "-" and self._open and self._open[-1].flow:
            raise _RefusedError(span.start, "a dash on its own needs quotes")
        if event.style or event.value:
            return Scalar(span.trimmed(self.text), event.value)
        # A blank value is marked wherever the next token is. It belongs just after its colon.
        colon = self.text.find(":", self._key.span.end, span.end) + 1 if self._key else 0
        return Scalar(Span(colon, colon) if colon else span, None)

    def _add(self, node: Node) -> None:
        parent = self._open[-1] if self._open else None
        if parent is None:
            self.result.root = self.result.root or node
        elif isinstance(parent, Array):
            parent.items.append(node)
        elif self._key is not None:
            parent.entries.append(Entry(self._key, node))
            self._key = None
        elif not isinstance(node, Scalar):
            self._odd_keys.append(node)
        elif node.value is None and not parent.flow:
            raise _RefusedError(max(node.span.start - 1, 0), "this `:` has no key before it")
        else:
            self._key = node
            if (first := self._keys[-1].setdefault(node.text, node)) is not node:
                self.result.duplicates.append((first, node))
        self._extend(self._open, node.span.end)

    @staticmethod
    def _extend(nodes: list[Array | Object], end: int) -> None:
        for node in nodes:
            node.span = Span(node.span.start, max(node.span.end, end))
