"""Reads XML-like tags in prose. Unlike in XML, a bare `<` or `&`, generics and code are text."""

import re
from bisect import bisect_right
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from planls.limits import MAX_DEPTH
from planls.syntax.tree import Entry, Object, Scalar
from planls.text import Span

# To keep the scan linear, a tag has few quoted values, and one that spans lines contains no `<`.
_QUOTED = "|".join(rf"{q}[^{q}\n]{{0,200}}+{q}|{q}[^{q}<]*+{q}" for q in "\"'")
_TAG = re.compile(
    r"<(?:!--|(/?)([A-Za-z][\w:.-]*+)"
    rf"""((?:\s[^<>"']*+(?:(?:{_QUOTED})[^<>"']*+){{0,12}}+)?/?)(>?))"""
)
_ATTRIBUTE = re.compile(
    r"""(?<![\w:.-])([\w:.-]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s"'>]*+)))?"""
)
_CODE_SPAN_REACH = 400


def in_code_span(text: str, offset: int) -> bool:
    before = text[max(offset - _CODE_SPAN_REACH, 0) : offset].rpartition("\n")[2]
    if before.replace("```", "").count("`") % 2 == 0:
        return False
    # An odd backtick may be a lone one, or the end of a span that began on the line above.
    opener = before.rindex("`")
    if before[opener + 1 : opener + 2].isspace() or before[:opener][-1:].isalnum():
        return False
    return "`" in text[offset : offset + _CODE_SPAN_REACH].partition("\n")[0]


def stands_alone(text: str, offset: int) -> bool:
    """Whether a tag begins its line or follows another tag, which one in prose does not."""
    before = text[max(offset - 80, 0) : offset].rstrip(" \t")
    return not before or before[-1] == "\n" or (before[-1] == ">" and "<" in before)


def column_of(text: str, offset: int) -> int:
    """The column of `offset`, capped at 80 so that long lines are not scanned."""
    return len(text[max(offset - 80, 0) : offset].rpartition("\n")[2])


class Tag(NamedTuple):
    name: str
    span: Span
    closing: bool
    ended: bool
    """False for a half-typed tag that has no `>`."""
    in_code: bool

    @property
    def name_span(self) -> Span:
        start = self.span.start + 1 + self.closing
        return Span(start, start + len(self.name))


@dataclass(slots=True)
class Element:
    opener: Tag
    content: Span
    closer: Tag | None
    """The opener itself, for `<tag/>`."""
    children: list["Element"] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.opener.name

    @property
    def span(self) -> Span:
        return Span(
            self.opener.span.start, self.closer.span.end if self.closer else self.content.end
        )

    def child(self, name: str) -> "Element | None":
        return next((child for child in self.children if child.name == name), None)

    def walk(self) -> Iterator["Element"]:
        yield self
        for child in self.children:
            yield from child.walk()


def scan_tags(text: str) -> list[Tag]:
    """Every tag outside comments."""
    tags, position, last_comment_end = [], 0, text.rfind("-->")
    while found := _TAG.search(text, position):
        start, position = found.span()
        if found[2]:
            in_code, ended = in_code_span(text, start), bool(found[4])
            if ended or (stands_alone(text, start) and not found[1]):
                end = position if ended else found.end(2)
                tags.append(Tag(found[2], Span(start, end), bool(found[1]), ended, in_code))
            position = position if ended else found.end(2)
        elif start < last_comment_end and stands_alone(text, start):
            position = text.index("-->", start) + 3
    return tags


def read_attributes(text: str, tag: Tag) -> Object:
    """A tag's attributes. They may use either quote or none, and may span several lines."""
    end = tag.span.end - 1 if tag.ended else (text + "\n").index("\n", tag.span.end)
    entries = []
    for found in _ATTRIBUTE.finditer(text, tag.name_span.end, end):
        key = Scalar(Span(*found.span(1)), found[1])
        group = found.lastindex or 1
        quote = {2: '"', 3: "'"}.get(group, "")
        span = Span(found.start(group) - len(quote), found.end())
        value = Scalar(span, found[group], quote) if group > 1 else Scalar(key.span, "")
        entries.append(Entry(key, value))
    return Object(tag.span, entries)


class ElementReader:
    """Pairs tags into elements. Only `containers` have children: the rest hold plain text."""

    def __init__(self, text: str, containers: Container[str], known: Container[str]) -> None:
        self.text = text
        self.tags = scan_tags(text)
        self._containers = containers
        self._known = known
        self._partners = self._pair()
        self._closers: dict[str, list[int]] = {}
        for index, tag in enumerate(self.tags):
            if tag.closing:
                self._closers.setdefault(tag.name, []).append(index)

    def _pair(self) -> dict[int, int]:
        partners: dict[int, int] = {}
        waiting: dict[str, list[int]] = {}
        for index, tag in enumerate(self.tags):
            if tag.in_code or self._closes_itself(tag):
                continue
            stack = waiting.setdefault(tag.name, [])
            if tag.closing and stack:
                partners[stack.pop()] = index
            elif not tag.closing and (not stack or stands_alone(self.text, tag.span.start)):
                # A placeholder in prose, as in `run <name>`, must not pair with a real closing tag.
                stack.append(index)
        return partners

    def _closes_itself(self, tag: Tag) -> bool:
        return self.text.endswith("/>", *tag.span)

    def elements(self, first: int, stop: int, end: int, depth: int = 0) -> list[Element]:
        """The elements made of the tags from `first` up to `stop`, in text that ends at `end`."""
        found, index = [], first
        while index < stop:
            tag, index = self.tags[index], index + 1
            if tag.closing or tag.in_code:
                continue
            if self._closes_itself(tag):
                found.append(Element(tag, Span(tag.span.end, tag.span.end), tag))
                continue
            last = self._closer_of(index - 1, stop)
            if last is None and not (
                tag.name in self._known and stands_alone(self.text, tag.span.start)
            ):
                continue
            upto = self._next_known(index, stop, tag) if last is None else last
            content = Span(tag.span.end, self.tags[upto].span.start if upto < stop else end)
            element = Element(tag, content, None if last is None else self.tags[last])
            if tag.name in self._containers and depth < MAX_DEPTH:
                element.children = self.elements(index, upto, content.end, depth + 1)
            found.append(element)
            index = upto + (last is not None)
        return found

    def _closer_of(self, index: int, stop: int) -> int | None:
        if (partner := self._partners.get(index, stop)) < stop:
            return partner
        # A stray backtick can make a real closing tag look like code. Accept the next closing tag
        # of this name anyway, unless a backtick follows it directly.
        name = self.tags[index].name
        closers = self._closers.get(name, [])
        following = closers[bisect_right(closers, index) : bisect_right(closers, index) + 1]
        if following and following[0] < stop and self.tags[following[0]].in_code:
            return (
                following[0]
                if not self.text.startswith("`", self.tags[following[0]].span.end)
                else None
            )
        return None

    def _next_known(self, index: int, stop: int, unclosed: Tag) -> int:
        """Where an unclosed element must end: at the next known tag that is not indented more."""
        column = (
            column_of(self.text, unclosed.span.start)
            if unclosed.name in self._containers
            else len(self.text)
        )
        for position in range(index, stop):
            tag = self.tags[position]
            is_structure = not tag.closing and stands_alone(self.text, tag.span.start)
            is_outer = column_of(self.text, tag.span.start) <= column
            if is_structure and is_outer and tag.name in self._known:
                return position
        return stop
