"""Finds a Markdown file's comments, and the fences and YAML values that a new one must avoid."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

from planls.syntax.markdown.lines import find_regions
from planls.text import Span, line_around

_TOP_LEVEL_KEY = re.compile(r"(?<=\n)[\w-]++:(?!\S)")
_YAML_COMMENT = re.compile(r"(?<!\S)#[^\r\n]*")


class Regions(NamedTuple):
    comments: list[Span]
    fences: list[Span]


def markdown_regions(text: str, frontmatter: Span) -> Regions:
    """The comments that are not inside code, and the fenced code that is not inside a comment."""
    regions = Regions([], [])
    above = find_regions(text[: frontmatter.start])
    for region in chain(above, find_regions(text, frontmatter.end)):
        if region.kind == "fence":
            regions.fences.append(Span(line_around(text, region.span.start).start, region.span.end))
        elif region.kind == "comment" and region.closed:
            regions.comments.append(region.span)
    return regions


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
