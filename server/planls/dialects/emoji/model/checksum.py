"""The checksum comment that ends a compact or spaced plan. The two hash different bytes."""

import re
from hashlib import sha256

from planls.dialects.emoji.model.flavours import COMPACT, Flavour

COMMENT = re.compile(r"<!-- *+checksum: *+([0-9a-fA-F]*+) *+-->")
DIGITS = 16

# The compact flavour's script splits lines with `str.splitlines`.
_OTHER_LINE_ENDS = "\v\f\x1c\x1d\x1e\x85\u2028\u2029"


def checksum(text: str, flavour: Flavour) -> str:
    """What the comment in `text` should hold."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    body = _without_comment_lines(text) if flavour is COMPACT else _without_comments(text)
    return sha256(body.encode("utf-8", "surrogatepass")).hexdigest()[:DIGITS]


def _without_comment_lines(text: str) -> str:
    for end in _OTHER_LINE_ENDS:
        text = text.replace(end, "\n")
    pieces, done, seen = [], 0, 0
    for found in COMMENT.finditer(text):
        if found.start() < seen:
            continue
        start = text.rfind("\n", 0, found.start()) + 1
        seen = text.find("\n", found.end()) + 1 or len(text)
        if len(found[1]) == DIGITS and text[start:seen].strip() == found[0]:
            pieces.append(text[done:start])
            done = seen
    body = "".join([*pieces, text[done:]]).removesuffix("\n")
    return body if body.endswith("\n") else body + "\n"


def _without_comments(text: str) -> str:
    first, *rest = COMMENT.split(text)[::2]
    return first.rstrip() + "".join(piece.strip() for piece in rest)
