"""Quickly finds the elements of one name, so that each can be parsed and cached on its own."""

import re
from collections.abc import Iterator
from functools import cache

from planls.syntax.tags.parser import column_of, in_code_span, stands_alone
from planls.text import Span, line_around

# Each branch begins with a literal, which lets the search skip plain text quickly.
_FENCE = r"`(?P<ticks>``+)|~(?P<tildes>~~+)"
_OPAQUE = {"<!--": "-->", "<![CDATA[": "]]>"}
_REACH = 2_000


@cache
def _tokens(name: str, inner: str) -> re.Pattern[str]:
    return re.compile(
        rf"<(?P<slash>/?)(?P<name>{name}|{inner})(?=[\s>]|\Z)|<!--|<!\[CDATA\[|{_FENCE}"
    )


def element_spans(text: str, start: int, name: str, holder: str) -> list[Span]:
    """The spans of the `name` elements. One that is never closed ends where the next begins.

    Code samples are skipped, but fences are unreliable, because agents nest fences of one length.
    So the closing tag of the element, or of its `holder` child, ends a fence that is still open.
    """
    found = list(_outermost(text, start, name, holder))
    # Elements in fences are samples, unless the plan has no others.
    return [span for span, fenced in found if not fenced] or [span for span, _ in found]


def _outermost(text: str, position: int, name: str, holder: str) -> Iterator[tuple[Span, bool]]:
    tokens, last_comment_end = _tokens(name, r"[a-z_]+"), text.rfind("-->", position)
    fence, section = "", ""
    while token := tokens.search(text, position):
        start, position = token.span()
        if token["name"] == name and not token["slash"]:
            if _opens_element(text, token):
                position = _element_end(text, token, holder)
                yield Span(start, position), bool(fence)
        elif token["name"]:
            if token["slash"] and token["name"] == section:
                fence = ""
            elif not fence and not token["slash"] and text[start - 1 : start] in ("", "\n"):
                section = token["name"]
        elif token[0] not in _OPAQUE:
            fence = _fence_after(text, token, fence)
        elif not fence and token[0] == "<!--" and start < last_comment_end:
            position = text.index("-->", start) if _begins_line(text, start) else position


def _opens_element(text: str, token: re.Match[str]) -> bool:
    """False for a mention in prose: a bare tag with words after it, or one in a code span."""
    if in_code_span(text, token.start()):
        return False
    rest = text[token.end() : token.end() + _REACH].partition("\n")[0]
    if (
        rest.startswith(">")
        and rest[1:].strip()[:1].isalpha()
        and f"</{token['name']}>" not in rest
    ):
        return False
    return stands_alone(text, token.start()) or _has_attribute(rest)


def _has_attribute(rest: str) -> bool:
    """Whether the tag has an attribute, and only another tag or the line's end follows it."""
    return re.match(r"""\s+[\w-]+=["'][^<>]*>\s*(?:<|$)""", rest) is not None


def _element_end(text: str, opener: re.Match[str], holder: str) -> int:
    name, position, indent = opener["name"], opener.end(), column_of(text, opener.start())
    tokens = _tokens(name, f"{holder}|{name}s")
    fence, samples, holders = "", dict[str, int](), 0
    while token := tokens.search(text, position):
        (start, position), tag, step = token.span(), token["name"], -1 if token["slash"] else 1
        if token[0] in _OPAQUE:
            position = position if fence else _past_opaque(text, token)
        elif not tag:
            if (after := _fence_after(text, token, fence)) != fence:
                fence, samples = after, {}
        elif fence and (step > 0 or samples.get(tag)):
            samples[tag] = samples.get(tag, 0) + step * (step < 0 or stands_alone(text, start))
        elif in_code_span(text, start) or (fence and not _ends_line(text, position + 1)):
            continue
        elif tag == holder:
            fence, holders = "", max(holders + step * (step < 0 or stands_alone(text, start)), 0)
        elif holders and column_of(text, start) > indent and _is_followed_by(text, start, holder):
            continue  # A sample with no fence, deep inside the holder.
        elif step < 0 and tag == name:
            return min(text.find(">", position, position + 20) + 1 or position, len(text))
        elif _opens_element(text, token) if tag == name else step < 0 and stands_alone(text, start):
            return start
    return len(text)


def _past_opaque(text: str, token: re.Match[str]) -> int:
    end = text.find(_OPAQUE[token[0]], token.end(), token.end() + _REACH)
    return end if end >= 0 and not in_code_span(text, token.start()) else token.end()


def _is_followed_by(text: str, offset: int, holder: str) -> bool:
    return text.find(f"</{holder}>", offset, offset + _REACH) >= 0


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
