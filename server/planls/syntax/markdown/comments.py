"""Where the comments of a Markdown file are, and where a line cannot be added without harm."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from planls.text import LINE_END, Span

_OPENER = re.compile(
    r"(?<![^\r\n])[ \t>]*+(?:(?:[-*+]|\d{1,9}[.)])[ \t]++)?(?P<fence>`{3,}+(?![^`\r\n]*`)|~{3,})"
    r"|(?P<code>`+)|<!--"
)
_TICKS = re.compile(r"`+")
_TOP_LEVEL_KEY = re.compile(r"(?<=\n)[\w-]++:(?!\S)")
_YAML_COMMENT = re.compile(r"(?<!\S)#[^\r\n]*")


class Regions(NamedTuple):
    comments: list[Span]
    fences: list[Span]


def markdown_regions(text: str, frontmatter: Span) -> Regions:
    """The comments that are not inside code, and the fenced code that is not inside a comment."""
    regions, last_closer = Regions([], []), text.rfind("-->")
    start, line, last_run = 0, Span(0, 0), dict[str, int]()
    while opener := _OPENER.search(text, start):
        start = opener.end()
        if frontmatter.start <= opener.start() < frontmatter.end:
            start = frontmatter.end
        elif mark := opener["fence"]:
            start = _fence_end(text, mark, start)
            regions.fences.append(Span(opener.start(), start))
        elif mark := opener["code"]:
            if start > line.end:
                end = LINE_END.search(text, start)
                line = Span(start, end.start() if end else len(text))
                last_run = {run[0]: run.start() for run in _TICKS.finditer(text, *line)}
            if last_run.get(mark, 0) > start:
                start = next(run.end() for run in _TICKS.finditer(text, start) if run[0] == mark)
        elif start <= last_closer:
            start = text.index("-->", start) + 3
            regions.comments.append(Span(opener.start(), start))
    return regions


def _fence_end(text: str, mark: str, start: int) -> int:
    # In a task, a fence may close on the line of the tag around it.
    closers = re.compile(rf"(?<=[\r\n])[ \t>]*+({mark[0]}{{3,}}+)[ \t]*(?![^\r\n<])")
    ends = (found.end(1) for found in closers.finditer(text, start) if len(found[1]) >= len(mark))
    return next(ends, len(text))


def yaml_comments(text: str, frontmatter: Span) -> Iterator[Span]:
    start = frontmatter.start
    for value in [*yaml_scalars(text, frontmatter), Span(frontmatter.end, frontmatter.end)]:
        for found in _YAML_COMMENT.finditer(text, start, value.start):
            yield Span(*found.span())
        start = value.end


def yaml_scalars(text: str, frontmatter: Span) -> list[Span]:
    keys = _TOP_LEVEL_KEY.finditer(text, *frontmatter)
    cuts = [frontmatter.start, *(key.start() for key in keys), frontmatter.end]
    # Key by key, so that a mistake in one hides nothing in the next.
    return [s.shift(a) for a, b in pairwise(cuts) for s in _scalars(text[a:b])]


@lru_cache(maxsize=256)
def _scalars(text: str) -> list[Span]:
    from ruamel.yaml import YAML, ScalarToken

    found: list[Span] = []
    with suppress(Exception):  # Not every failure is a YAMLError. The dialect reports it.
        for token in YAML(typ="safe", pure=True).scan(text):
            if not isinstance(token, ScalarToken):
                continue
            found.append(Span(token.start_mark.index, token.end_mark.index).trimmed(text))
    return found
