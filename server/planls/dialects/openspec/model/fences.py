"""Code fences, as OpenSpec finds them.

It reads lines, not Markdown: any line that begins with a fence marker opens a fence, at any
indentation, even inside an HTML comment. So the shared Markdown scanner would give other results.
"""

import re
from collections.abc import Iterator

from planls.syntax.markdown.lines import blank_spans
from planls.text import Span

_FENCE = re.compile(r"(?<![^\r\n])[^\S\r\n]*+(`{3,}+|~{3,}+)([^\r\n]*+)")


def find_fences(text: str, start: int = 0) -> Iterator[tuple[int, int | None]]:
    """Where each fence starts and ends. One that is never closed has no end."""
    if not start and "```" not in text and "~~~" not in text:
        return
    opener = None
    for line in _FENCE.finditer(text, start):
        if opener is None:
            opener = line
        elif line[1].startswith(opener[1]) and not line[2].strip():
            yield opener.start(), line.end()
            opener = None
    if opener:
        yield opener.start(), None


def blank_fences(text: str) -> str:
    return blank_spans(text, (Span(start, end or len(text)) for start, end in find_fences(text)))
