"""The cheap pass that finds each element of one name, so that each can be parsed alone."""

import re
from collections.abc import Iterator
from functools import cache

from planls.syntax.tags import in_code_span, stands_alone
from planls.text import Span, line_around

# Each branch begins with a literal, which lets the search skip plain text quickly.
_FENCE = r"`(?P<ticks>``+)|~(?P<tildes>~~+)"


@cache
def _tokens(name: str, inner: str) -> re.Pattern[str]:
    return re.compile(rf"<(?P<slash>/?)(?P<name>{name}|{inner})(?=[\s>]|\Z)|<!--|{_FENCE}")


def element_spans(text: str, start: int, name: str, holder: str) -> list[Span]:
    """Where the `name` elements lie. One that is never closed runs up to the next.

    Code samples are passed over, but fences cannot be trusted: agents nest them at equal length.
    So the closing tag of the element, or of its `holder` child, ends a fence that is still open.
    """
    found = list(_outermost(text, start, name, holder))
    # A plan may put all of its elements in fences. They are samples only beside real ones.
    return [span for span, fenced in found if not fenced] or [span for span, _ in found]


def _outermost(text: str, position: int, name: str, holder: str) -> Iterator[tuple[Span, bool]]:
    tokens, last_comment_end = _tokens(name, r"[a-z_]+"), text.rfind("-->", position)
    fence, section = "", ""
    while token := tokens.search(text, position):
        start, position = token.span()
        if token["name"] == name and not token["slash"]:
            if stands_alone(text, start) and not in_code_span(text, start):
                position = _element_end(text, position, name, holder)
                yield Span(start, position), bool(fence)
        elif token["name"]:
            if token["slash"] and token["name"] == section:
                fence = ""
            elif not fence and not token["slash"] and text[start - 1 : start] in ("", "\n"):
                section = token["name"]
        elif token[0] != "<!--":
            fence = _fence_after(text, token, fence)
        elif not fence and start < last_comment_end and _begins_line(text, start):
            position = text.index("-->", start)


def _element_end(text: str, position: int, name: str, holder: str) -> int:
    tokens = _tokens(name, f"{holder}|{name}s")
    fence, samples = "", dict[str, int]()
    while token := tokens.search(text, position):
        (start, position), tag = token.span(), token["name"]
        if not tag:
            if token[0] != "<!--" and (after := _fence_after(text, token, fence)) != fence:
                fence, samples = after, {}
        elif fence and (not token["slash"] or samples.get(tag)):
            if stands_alone(text, start) or token["slash"]:
                samples[tag] = samples.get(tag, 0) + (-1 if token["slash"] else 1)
        elif in_code_span(text, start) or (fence and not _ends_line(text, position + 1)):
            continue
        elif token["slash"] and tag == name:
            return min(text.find(">", position, position + 20) + 1 or position, len(text))
        elif tag == holder:
            fence = ""
        elif (tag == name or token["slash"]) and stands_alone(text, start):
            return start
    return len(text)


def _begins_line(text: str, offset: int) -> bool:
    return text[max(offset - 40, 0) : offset].rstrip(" \t")[-1:] in ("", "\n")


def _ends_line(text: str, offset: int) -> bool:
    return text[offset : offset + 40].lstrip(" \t")[:1] in ("", "\r", "\n", "<")


def _fence_after(text: str, token: re.Match[str], fence: str) -> str:
    """The fence that is open after this run of backticks or tildes."""
    if fence:
        closes = token[0].startswith(fence) and _ends_line(text, token.end())
        return "" if closes and _begins_line(text, token.start()) else fence
    if not stands_alone(text, token.start()) or not _may_open(text, token):
        return ""
    return token[0]


def _may_open(text: str, token: re.Match[str]) -> bool:
    info = text[token.end() : token.end() + 200]
    return "`" not in line_around(info, 0).of(info)
