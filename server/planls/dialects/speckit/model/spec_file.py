"""A parsed `spec.md`, with its user stories and requirements, and a parsed `plan.md`."""

import re
from functools import cached_property
from typing import NamedTuple

from planls.dialects.kit.passages import Heading, Passage, ProseFile
from planls.dialects.speckit.model.ids import story_id
from planls.dialects.speckit.model.patterns import REQUIREMENT_ID, WORD_START
from planls.text import Span

_STORY_WORDS = (
    r"User Story|US|사용자 스토리|유저 스토리|ユーザーストーリー|用户故事|使用者故事|用戶故事"
)
_NAMED_STORY = re.compile(rf"(?i)[\W\d_]*+(?:{_STORY_WORDS})[ -]?(?P<number>[0-9]{{1,6}})(?![0-9])")
_STORY_WITH_PRIORITY = re.compile(r"\D*+(?P<number>[0-9]{1,6})(?![0-9.])")
_PRIORITY = re.compile(
    rf"[(（\[][^()（）\[\]]{{0,30}}?{WORD_START}(P[0-9])[^()（）\[\]]{{0,30}}[)）\]]"
)
_REQUIREMENT = re.compile(
    r"(?<![^\r\n])[ \t]*+(?:(?P<heading>#{2,6}[ \t]++\**)|(?P<bullet>[-*+][ \t]++)?\*\*)"
    rf"(?P<id>{REQUIREMENT_ID})(?![-–][A-Z0-9])\**[ \t]*+(?:[(\[][^()\[\]\r\n]*+[)\]]\**)?"
    r"(?P<colon>[:：])?\**(?P<text>[^\r\n]*+(?:(?>\r\n|\r|\n)[ \t]++(?![-*+] )\S[^\r\n]*+)*+)"
)


class Story(NamedTuple):
    id: str
    title: str
    priority: str
    name_span: Span
    """Such as `User Story 1`."""
    heading: Heading


class Requirement(NamedTuple):
    id: str
    text: str
    id_span: Span
    span: Span
    regular: bool
    """Whether it is a bullet or heading with a colon. Other forms may only be remarks."""


class PlanFile(ProseFile):
    pass


class SpecFile(ProseFile):
    @cached_property
    def stories(self) -> dict[str, Story]:
        """The first story with each number."""
        found: dict[str, Story] = {}
        for block in self.blocks:
            if (story := block.derive(_story)) and story.id not in found:
                heading = story.heading._replace(span=story.heading.span.shift(block.offset))
                name_span = story.name_span.shift(block.offset)
                found[story.id] = story._replace(name_span=name_span, heading=heading)
        return found

    @cached_property
    def requirements(self) -> list[Requirement]:
        return [
            Requirement(id, text, id_span.shift(block.offset), span.shift(block.offset), regular)
            for block in self.blocks
            for id, text, id_span, span, regular in block.derive(_requirements)
        ]

    @cached_property
    def requirement_by_id(self) -> dict[str, Requirement]:
        """The first with each id, preferring the regular form."""
        found: dict[str, Requirement] = {}
        for each in self.requirements:
            if each.id not in found or each.regular > found[each.id].regular:
                found[each.id] = each
        return found


def _story(passage: Passage) -> Story | None:
    heading = passage.heading
    if heading is None or heading.level == 1:
        return None
    title, priority = heading.title, _PRIORITY.search(heading.title)
    name = _NAMED_STORY.match(title)
    if name is None and priority and heading.level == 3:
        name = _STORY_WITH_PRIORITY.match(title, 0, priority.start())
    if name is None:
        return None
    rest = title[name.end() : priority.start() if priority else None].strip(" -–—:：*")
    name_span = Span(0, name.end()).shift(heading.title_span.start)
    return Story(
        story_id(name["number"]), rest, priority[1] if priority else "", name_span, heading
    )


def _requirements(passage: Passage) -> list[Requirement]:
    return [
        Requirement(
            found["id"],
            " ".join(found["text"].split()),
            Span(*found.span("id")),
            Span(*found.span()),
            bool(found["colon"] and (found["heading"] or found["bullet"])),
        )
        for found in _REQUIREMENT.finditer(passage.visible)
    ]
