"""Separates header fields that a formatter has joined into one wrapped paragraph."""

import re
from collections.abc import Iterator

from planls.dialects.emoji.model.document import EmojiDocument
from planls.dialects.emoji.model.lines import FIELDS, Field
from planls.dialects.emoji.model.marks import KNOWN_MARK_PATTERN
from planls.text import Edit, Span

_PARAGRAPH_END = re.compile(r"(?:\r\n?+|\n)[ \t]*+(?:[-#<\r\n]|\Z)")
_LINE_BREAK = re.compile(r"[ \t]*+(?:\r\n?+|\n)[ \t]*+")
_NAMES = "|".join(name.replace(" ", r"\s++") for name in FIELDS)
_PREFIX = re.compile(rf"\*\*(?:{_NAMES}):\*\*")
_ANOTHER_FIELD_OR_BLOCK = re.compile(r"[|>]|[*+] |```|~~~|\*\*[^*]++\*\*")
_ENDS_MID_VALUE = re.compile(rf"(?:\A|{KNOWN_MARK_PATTERN}|\bPhase|\bTask| -|,)\Z")
_CONTINUES_VALUE = re.compile(
    rf"{KNOWN_MARK_PATTERN}|(?:Phase|Task)(?: [0-9]|\Z)|NONE\b|[0-9]|\S+\.md\b"
)


def separate_fields(doc: EmojiDocument, first: Field) -> Iterator[Edit]:
    """Start a paragraph at each field that shares a line. Other lines are left as they are."""
    text, start = doc.text, first.prefix.span.start
    paragraph_end = _PARAGRAPH_END.search(text, start)
    end = paragraph_end.start() if paragraph_end else len(text)
    found = [each for each in _PREFIX.finditer(text, start, end) if doc.is_prose(each.start())]
    for prefix, following in zip(found, [*found[1:], None], strict=False):
        if (name := " ".join(prefix[0].split())) != prefix[0]:
            yield Edit(Span(*prefix.span()), name)
        rest = text[prefix.end() : following.start() if following else end].rstrip(" \t")
        value = Span(prefix.end(), prefix.end() + len(rest))
        shares_a_line = following is not None and not rest.endswith(("\n", "\r"))
        yield from _unwrap(text, value, shares_a_line=shares_a_line)
        if following and shares_a_line:
            yield Edit(Span(value.end, following.start()), "\n\n")


def _unwrap(text: str, value: Span, *, shares_a_line: bool) -> Iterator[Edit]:
    """Join the lines that continue a value. `shares_a_line` says that a field follows the last."""
    breaks = list(_LINE_BREAK.finditer(text, *value))
    lines = _LINE_BREAK.split(value.of(text).lstrip(" \t"))
    for line_break, above, line in zip(breaks, lines, lines[1:], strict=False):
        if not line or _ANOTHER_FIELD_OR_BLOCK.match(line):
            return
        continues = _ENDS_MID_VALUE.search(above) and _CONTINUES_VALUE.match(line)
        if not (shares_a_line or continues or line.startswith(",")):
            return
        yield Edit(Span(*line_break.span()), " ")
