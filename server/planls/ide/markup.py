"""Hovers and completions as text, for clients that draw Markdown and for those that do not."""

import re

from planls.assist import Hover

# `:`, `@` and `.` would make links of addresses, and `$` an icon or a formula.
_ACTIVE = re.compile(r"[\\`*_\[\]<>&|~#$@]|^[-+=]|(?<=\d)[.)](?= )|:(?=//)|(?<=www)\.")
_BACKTICKS = re.compile(r"`+")
_SNIPPET_SYNTAX = re.compile(r"\\([$}\\])|\$\d+|\$\{\d+(?::((?:\\.|[^\\}$])*+))?\}")
_SNIPPET_ESCAPE = re.compile(r"\\([$}\\])")


def markdown(hover: Hover) -> str:
    heading = " · ".join([f"**{_code(hover.title)}**", *map(escaped, hover.facts)])
    fence = _fence_for(hover.example, least=3)
    example = hover.example and f"{fence}{hover.language}\n{hover.example}\n{fence}"
    return "\n\n".join(filter(None, [heading, hover.doc, *map(escaped, hover.notes), example]))


def plain(hover: Hover) -> str:
    heading = " · ".join([hover.title, *hover.facts])
    return "\n\n".join(filter(None, [heading, unmarked(hover.doc), *hover.notes, hover.example]))


def escaped(text: str) -> str:
    """A user's text as one paragraph, in which nothing is markup."""
    return _ACTIVE.sub(r"\\\g<0>", " ".join(text.split()))


def unmarked(doc: str) -> str:
    """Markdown that planls wrote, less the marks that get in a reader's way."""
    return doc.replace("`", "")


def without_tab_stops(snippet: str) -> str:
    return _SNIPPET_SYNTAX.sub(lambda m: m[1] or _SNIPPET_ESCAPE.sub(r"\1", m[2] or ""), snippet)


def _code(text: str) -> str:
    line = " ".join(text.split()) or " "
    fence, gap = _fence_for(line, least=1), " " * ("`" in line)
    return f"{fence}{gap}{line}{gap}{fence}"


def _fence_for(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in _BACKTICKS.findall(text))])
