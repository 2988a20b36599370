"""Finds a file's frontmatter, even if it is misplaced. It parses no YAML, so it is cheap."""

import re
from enum import Enum, auto
from typing import NamedTuple

from planls.syntax.markdown.lines import blank_out
from planls.text import Span, line_around, whole_lines

_OPENER = re.compile(r"^[ \t]*---[ \t]*(?:\r?\n|\Z)", re.MULTILINE)
_FIRST_KEY = re.compile(r"""(?:[ \t]*+(?:#[^\n]*)?\r?\n)*+[ \t]*["']?[a-z_-]+["']?:\s""")
_CLOSER_OR_BODY = re.compile(r"\n(?:(---)|<[a-z_]+[\s>])")
_YAML_LINES = re.compile(r"""(?:(?:[ \t#][^\n]*|- [^\n]*|[\w"'-]+:[^\n]*|[\]}]?\r?)(?:\n|\Z))*+""")
_ONE_WORD = r"""[ \t]*+["']?[ \t]*+([\w.-]++)[ \t]*+["']?[ \t]*+(?:#.*)?\r?$"""
_MOST_TEXT_BEFORE = 2_000


class Placement(Enum):
    RIGHT = auto()
    ABSENT = auto()
    LATE = auto()
    """There is text before the opening `---`."""
    PADDED = auto()
    """White space follows the opening `---`."""
    UNOPENED = auto()
    UNCLOSED = auto()


class Bounds(NamedTuple):
    placement: Placement
    opener: Span
    content: Span
    end: int
    """Where the body begins."""


_ABSENT = Bounds(Placement.ABSENT, Span(0, 0), Span(0, 0), 0)


def _without_opener(text: str) -> Bounds | None:
    lines = _YAML_LINES.match(text) if text[:1].islower() and _FIRST_KEY.match(text) else None
    if lines is None or not text.startswith("---", lines.end()):
        return None
    end = whole_lines(text, Span(lines.end(), lines.end())).end
    return Bounds(Placement.UNOPENED, line_around(text, 0), Span(0, lines.end()), end)


def find_frontmatter(text: str) -> Bounds:
    if unopened := _without_opener(text):
        return unopened
    opener = _OPENER.search(text, 0, _MOST_TEXT_BEFORE)
    before = text[: opener.start()] if opener else ""
    # After real text, `---` is more often a horizontal rule, or part of an example.
    late = bool(before.strip())
    if not opener or (
        late and (_is_in_code(text, opener) or not _FIRST_KEY.match(text, opener.end()))
    ):
        return _ABSENT
    start, dashes = opener.end(), Span(*opener.span()).trimmed(text)
    closer = _CLOSER_OR_BODY.search(text, start - 1)
    if closer and closer[1]:
        placement = Placement.RIGHT if text[dashes.end] in "\r\n" else Placement.PADDED
        end = whole_lines(text, Span(*closer.span(1))).end
        content = Span(start, closer.start(1))
        return Bounds(Placement.LATE if dashes.start else placement, dashes, content, end)
    if late:
        return _ABSENT
    lines = _YAML_LINES.match(text, start)
    end = lines.end() if lines else start
    while end > start and (last := line_around(text, end - 1)).of(text).strip()[:1] in ("", "#"):
        end = last.start  # Blank lines and headings belong to the body.
    return Bounds(Placement.UNCLOSED, dashes, Span(start, end), end)


def _is_in_code(text: str, opener: re.Match[str]) -> bool:
    return "---" not in blank_out(text[: opener.end()])[opener.start() :]


def text_after_closer(text: str, bounds: Bounds) -> Span | None:
    """Whatever follows the closing `---` on its line, such as a fourth dash."""
    if not text.startswith("---", bounds.content.end, bounds.end):
        return None
    extra = Span(bounds.content.end + len("---"), bounds.end)
    return Span(extra.start, extra.trimmed(text).end) if extra.of(text).strip() else None


def top_level_value(text: str, key: str) -> re.Match[str] | None:
    """A key's one-word value, as group 1. Quicker than a parse, for reading many files."""
    content = find_frontmatter(text).content
    indent = len(content.of(text)) - len(content.of(text).lstrip(" "))
    pattern = rf"""^ {{{indent}}}["']?{key}["']?:{_ONE_WORD}"""
    return next(reversed(list(re.compile(pattern, re.MULTILINE).finditer(text, *content))), None)
