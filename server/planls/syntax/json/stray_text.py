"""Text between JSON tokens that is not JSON: comments, Markdown fences and unusual white space."""

import re

from planls.findings import Fix, Problem
from planls.syntax.json.scalars import fixable_error
from planls.text import LINE_END, Edit, Span

# Comments on neighbouring lines count as one error.
_COMMENT = r"(?://|#)[^\r\n]*+|/\*.*?(?:\*/|\Z)"
_NOT_JSON = re.compile(
    rf"(?P<comment>(?:{_COMMENT})(?:\s*+(?:{_COMMENT}))*+)|(?P<fence>```\w*+)|[\s\u200b\ufeff]++",
    re.DOTALL,
)
_BLANK_TO_LINE_END = re.compile(r"[ \t]*+(?:\r\n?|\n|\Z)")


def read_stray_text(text: str, start: int) -> tuple[int, Problem] | None:
    """Where the stray text at `start` ends, and its error."""
    found = _NOT_JSON.match(text, start)
    if found is None:
        return None
    span = Span(*found.span())
    if found.lastgroup is None:
        message = f"JSON does not allow U+{ord(text[start]):04X} as white space. Remove it."
        return span.end, fixable_error(span, message, "Remove it", "")
    before = len(text[:start].rstrip(" \t"))
    rest = _BLANK_TO_LINE_END.match(text, span.end) if text[before - 1 : before] in "\r\n" else None
    removal = Edit(Span(before, rest.end() if rest else span.end), "")
    what = "comment" if found["comment"] else "Markdown fence"
    fix = Fix(f"Remove the {what}", [removal], safe=not found["comment"])
    line_end = LINE_END.search(text, *span)
    first_line = Span(start, line_end.start() if line_end else span.end)
    return span.end, Problem(first_line, f"JSON allows no {what}. Remove it.", [fix])
