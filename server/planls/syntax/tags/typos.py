"""Recognise mistyped tags, such as the `</n>` in `<name>Sum</n>`."""

import re
from typing import NamedTuple

from planls.text import Span
from planls.wording import distance

_LONGEST_TAG = 60
_LAST_TAG = re.compile(
    r"(?:<(?P<slash> *[/\\]+ *)?|/)"
    r"(?P<name>[\w:-]*)[ /]*(?P<bracket>>*)\Z"
)


class CloserTypo(NamedTuple):
    span: Span
    certain: bool
    """Whether it can only be the closing tag, and not part of the element's text."""


def is_misspelling(written: str, name: str) -> bool:
    """Whether `written` is `name` cut short, in another case, or with one typo."""
    return bool(written) and (name.startswith(written.lower()) or distance(written, name) <= 1)


def closer_typo_before(text: str, content: Span, name: str) -> CloserTypo | None:
    """The mistyped closing tag at the end of the content of an unclosed `name` element."""
    found = _LAST_TAG.search(text, max(content.start, content.end - _LONGEST_TAG), content.end)
    if found is None:
        return None
    span, written = Span(*found.span()), found["name"]
    if not found["slash"]:
        # `<name>` or `/name>` may also be a placeholder or a path in the text.
        return CloserTypo(span, False) if written == name and found["bracket"] else None
    earlier = text[content.start : span.start]
    opened = len(re.findall(rf"<{re.escape(written)}[\s>]", earlier)) if written else 0
    if opened > earlier.count(f"</{written}>"):
        return None  # It closes an element inside this one.
    return CloserTypo(span, is_misspelling(written, name) and written != f"{name}s")
