"""A change's `proposal.md`. Only its headings and its lists of capabilities are read."""

import re
from functools import cached_property
from typing import NamedTuple

from planls.dialects.kit.passages import Heading, Passage, ProseFile
from planls.text import Span

_LIST_TITLE = re.compile(r"(?:new|modified) capabilities", re.IGNORECASE)
_CAPABILITY = re.compile(r" ?[-*+][ \t]++(?:\*\*)?`(\w[\w.-]*+(?:/\w[\w.-]*+)*+)`")


class Capability(NamedTuple):
    name: str
    span: Span


class Proposal(ProseFile):
    @cached_property
    def capabilities(self) -> list[Capability]:
        """Each name in backticks that begins a bullet under New or Modified Capabilities."""
        return [
            Capability(name, span.shift(block.offset))
            for block in self.blocks
            for name, span in block.derive(_capabilities)
        ]

    def lists_capabilities_at(self, offset: int) -> bool:
        above = [heading for heading in self.headings if heading.span.end < offset]
        return bool(above) and _is_list_heading(above[-1])


def _is_list_heading(heading: Heading | None) -> bool:
    return heading is not None and _LIST_TITLE.fullmatch(heading.title) is not None


def _capabilities(passage: Passage) -> list[Capability]:
    if not _is_list_heading(passage.heading):
        return []
    return [
        Capability(found[1], Span(*found.span(1)).shift(line.start))
        for line in passage.lines()
        if (found := _CAPABILITY.match(line.text)) and found[1].lower() not in ("none", "n/a")
    ]
