"""Reads the lists of numbers after `_Requirements:` and `_Depends:` labels."""

import re
from typing import NamedTuple

from planls.dialects.kiro.model.numbers import (
    REQUIREMENT_PREFIX,
    REQUIREMENT_WORD,
    TASK_NUMBER,
    numeric,
    parent_of,
)
from planls.dialects.kit.passages import Passage
from planls.text import Span

# A label is in emphasis, or is the first thing in a list item.
_LABEL_START = r"(?:^[ \t]*+[-*+][ \t]++[*_]{0,3}+|(?<![\w`*])[*_]{1,3}+)"
_COLON = r"[*_]{0,3}+[ ]?[:：][*_ \t]*+"
_VALIDATES = r"(?:Validates|Validiert|Valida|Satisface|验证|Refs?)"
REQUIREMENTS_LABEL = re.compile(
    rf"{_LABEL_START}(?:{_VALIDATES}{_COLON}{REQUIREMENT_WORD}(?:{_COLON}|[ \t]*+)"
    rf"|{REQUIREMENT_WORD}{_COLON}|{_VALIDATES}{_COLON}(?=[0-9]))"
)
DEPENDS_LABEL = re.compile(rf"{_LABEL_START}Depends{_COLON}")

_CITED = r"[0-9]{1,6}+(?:\.[0-9]{1,6}+[a-z]?)?"
_RANGE_SIGN = r"[ ]?[-–—~〜][ ]?"
_ITEM_END = r"(?=[ \t]*+(?:[,，、;；]|and |[.。]?[*_]|[.。]?$))"
_REQUIREMENT_ITEM = re.compile(
    rf"(?:{REQUIREMENT_PREFIX})?(?P<first>{_CITED})(?:\.[x*])?"
    rf"(?:{_RANGE_SIGN}(?:{REQUIREMENT_PREFIX})?(?P<last>{_CITED})(?:\.[x*])?)?{_ITEM_END}"
)
_TASK_ITEM = re.compile(
    rf"(?P<first>{TASK_NUMBER})(?:{_RANGE_SIGN}(?P<last>{TASK_NUMBER}))?{_ITEM_END}"
)
_SEPARATOR = re.compile(r"[ \t]*+(?:[,，、][ \t]*+(?:and )?|and )")
_LIST_END = re.compile(r"[ \t.。]*+(?:[*_]|$|[;；](?! ?[0-9]))")
_REMARK = re.compile(r"[(（][^()（）]*+[)）]")
_WRAP = re.compile(r"(?<=[,，、])[ \t]*+(?>\r\n|\r|\n)(?=[ \t]*+[0-9]++(?!\. ))")
"""The line end inside a list that a formatter has wrapped."""
_MOST_REQUIREMENTS_IN_RANGE = 100


class Number(NamedTuple):
    id: str
    span: Span


class ListItem(NamedTuple):
    """One number, or the two ends of a range."""

    ends: tuple[Number, ...]
    span: Span

    def covers(self, number: str) -> bool:
        """`2` covers `2.1`, and so does `1.3-2.4`."""
        own, low, high = numeric(number), numeric(self.ends[0].id), numeric(self.ends[-1].id)
        return low <= own and own[: len(high)] <= high

    @property
    def requirements(self) -> range:
        """The numbers of the requirements that it cites any part of."""
        return range(numeric(self.ends[0].id)[0], numeric(self.ends[-1].id)[0] + 1)


class NumberList(NamedTuple):
    """Its spans count from the start of its passage."""

    items: list[ListItem]
    complete: bool
    """False if reading stopped at something that is not a number, such as `All`."""


def references(passage: Passage) -> list[NumberList]:
    return _lists(passage, REQUIREMENTS_LABEL, _REQUIREMENT_ITEM)


def dependencies(passage: Passage) -> list[NumberList]:
    return _lists(passage, DEPENDS_LABEL, _TASK_ITEM) if "Depends" in passage.visible else []


def _lists(passage: Passage, label: re.Pattern[str], item: re.Pattern[str]) -> list[NumberList]:
    found: list[NumberList] = []
    unwrapped = _WRAP.sub(lambda wrap: " " * len(wrap[0]), passage.visible)
    for start, text in passage._replace(visible=unwrapped).lines():
        if (":" in text or "：" in text) and (labels := list(label.finditer(text))):
            plain = _REMARK.sub(lambda remark: " " * len(remark[0]), text)
            found += (_read_list(plain, each.end(), start, item) for each in labels)
    return found


def _read_list(line: str, at: int, offset: int, pattern: re.Pattern[str]) -> NumberList:
    items: list[ListItem] = []
    while (found := pattern.match(line, at)) and (item := _item(found, offset)):
        items.append(item)
        separator = _SEPARATOR.match(line, found.end())
        if separator is None:
            return NumberList(items, _LIST_END.match(line, found.end()) is not None)
        at = separator.end()
    return NumberList(items, complete=False)


def _item(found: re.Match[str], offset: int) -> ListItem | None:
    first = Number(found["first"], Span(*found.span("first")).shift(offset))
    span = Span(*found.span()).shift(offset)
    if not (last := found["last"]):
        return ListItem((first,), span)
    if "." in first.id and "." not in last:  # `1.2-4` means `1.2-1.4`.
        last = f"{parent_of(first.id)}.{last}"
    item = ListItem((first, Number(last, Span(*found.span("last")).shift(offset))), span)
    is_range = numeric(first.id) <= numeric(last)
    return item if is_range and len(item.requirements) <= _MOST_REQUIREMENTS_IN_RANGE else None
