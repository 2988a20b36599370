"""YAML into a tree, from ruamel's events. Every scalar stays the text that was typed."""

import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ruamel.yaml import YAML, events
from ruamel.yaml.error import YAMLError

from planls.limits import MAX_DEPTH, InputTooLargeError
from planls.syntax.tree import Array, Entry, Node, Object, Scalar
from planls.text import Span

# ruamel refuses legal tabs, those that indent nothing, and takes three more marks for line ends.
_AFTER_INDENT = re.compile(r"[^ \t\r\n][^\r\n]*|^[ \t]++(?=[#\r\n])", re.MULTILINE)
_NO_LINE_END = re.compile("[\x85\u2028\u2029]")

_PLAIN_TAGS = (None, "!", *(f"tag:yaml.org,2002:{name}" for name in ("str", "seq", "map")))

# An escape out of range and an unknown version raise no YAMLError.
_PARSER_FAILURES = (YAMLError, OverflowError, ValueError, AssertionError)

# Making a parser costs more than parsing a short key with it.
_spare_parsers: list[YAML] = []


class YamlError(NamedTuple):
    offset: int
    reason: str
    """In the parser's words, or ours for an anchor, alias or tag."""
    began: int
    """Where the construct that failed began: an unclosed quote fails far below its cause."""


@dataclass(slots=True)
class Yaml:
    root: Node | None = None
    """After an error, as much as was read."""
    error: YamlError | None = None
    duplicates: list[tuple[Scalar, Scalar]] = field(default_factory=list)
    """Keys that one mapping has twice: the earlier one, and the later."""


class _RefusedError(Exception):
    def __init__(self, offset: int, reason: str) -> None:
        self.error = YamlError(offset, reason, offset)


def read_yaml(text: str) -> Yaml:
    if "\t" in text:
        text = _AFTER_INDENT.sub(lambda rest: rest[0].replace("\t", " "), text)
    builder = _Builder(text)
    parser = _spare_parsers.pop() if _spare_parsers else YAML(typ="base", pure=True)
    try:
        for event in parser.parse(_NO_LINE_END.sub("\xa0", text)):
            builder.take(event)
        if parser.version is None:  # A directive stays with the parser, as does a failure.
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
    def __init__(self, text: str) -> None:
        self.text = text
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
        if getattr(event, "anchor", None):
            raise _RefusedError(span.start, "`&` and `*` begin an anchor or an alias")
        if getattr(event, "tag", None) not in _PLAIN_TAGS:
            raise _RefusedError(span.start, "`!` begins a tag")
        if isinstance(event, events.ScalarEvent):
            self._add(self._scalar(event, span))
        elif isinstance(event, events.CollectionStartEvent):
            if len(self._open) >= MAX_DEPTH:
                raise InputTooLargeError(f"The YAML is nested more than {MAX_DEPTH} deep.")
            shape = Array if isinstance(event, events.SequenceStartEvent) else Object
            node = shape(span, [], bool(event.flow_style))
            if isinstance(node, Array) and not node.flow and self.text[span.start - 1] == "-":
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
        if event.style in ("'", '"'):
            return Scalar(span, event.value, event.style)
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
        else:
            self._key = node
            if (first := self._keys[-1].setdefault(node.text, node)) is not node:
                self.result.duplicates.append((first, node))
        self._extend(self._open, node.span.end)

    @staticmethod
    def _extend(nodes: list[Array | Object], end: int) -> None:
        for node in nodes:
            node.span = Span(node.span.start, max(node.span.end, end))
