"""Splits a `[...]` or `{...}` that is not valid YAML into the items that its author meant."""

import re
from typing import NamedTuple

from planls.text import Span

QUOTED = r""""(?:[^"\\]|\\.)*+"|'(?:[^']|'')*+'"""

_TOKEN = re.compile(rf"(?<![^\s,\[{{])(?:{QUOTED})|(?<=\s)#[^\r\n]*+|[\[\]{{}},]|[^\s\[\]{{}},]++")
_CLOSERS = {"[": "]", "{": "}"}


class Flow(NamedTuple):
    items: list[Span]
    """Without the white space and comments around them."""
    end: int


def split_flow(text: str, start: int, stop: int) -> Flow | None:
    """The collection that opens at `start`. None if its brackets do not match before `stop`.

    A comma inside inner brackets separates nothing, so `src/{a,b}.ts` is one item.
    """
    items: list[Span] = []
    item: Span | None = None
    expected = [_CLOSERS[text[start]]]
    for token in _TOKEN.finditer(text, start + 1, stop):
        if token[0] in _CLOSERS:
            expected.append(_CLOSERS[token[0]])
        elif token[0] in ("]", "}") and token[0] != expected.pop():
            return None
        if not expected or (token[0] == "," and len(expected) == 1):
            items += [item] if item else []
            item = None
            if not expected:
                return Flow(items, token.end())
        elif not token[0].startswith("#") or not text[token.start() - 1].isspace():
            item = Span(item.start if item else token.start(), token.end())
    return None
