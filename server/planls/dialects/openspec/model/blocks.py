"""Reads one block of a spec or a delta: a requirement, or a `##` heading with its first lines."""

import re
from collections.abc import Iterator
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from planls.dialects.openspec.model.fences import blank_fences, find_fences
from planls.text import LINE_END, Span

STRONG_VERB = re.compile(r"\b(?:SHALL|MUST)\b", re.ASCII)

# The look-behind comes second, because a pattern that begins with a literal is found much faster.
BLOCK_START = re.compile(
    r"##(?<![^\r\n]##)(?:[^\S\r\n]++|#[^\S\r\n]*+(?i:requirement):[^\S\r\n]*+)\S"
)
_HEADING = re.compile(r"#(?<![^\r\n]#)#{0,5}+[^\S\r\n]++([^\r\n]*+)")
_REQUIREMENT = re.compile(r"###[^\S\r\n]*+requirement:([^\r\n]++)", re.IGNORECASE)
_LISTED_NAME = re.compile(
    r"(?<![^\r\n])[^\S\r\n]*+(?P<bullet>[-*+]?+)[^\S\r\n]*+(?:(?P<side>FROM|TO):[^\S\r\n]*+)?+"
    r"`?+###[^\S\r\n]*+Requirement:(?P<name>[^\r\n]++)"
)
_BOLD_SCENARIO = re.compile(
    r"(?<![^\r\n])[ \t]*+(?:[-*+][ \t]++)?+(\*\*|__)((?i:scenario)\b[^\r\n]*+)"
)
_SCENARIO_LABEL = re.compile(r"scenario:\s*+", re.IGNORECASE)
_SCENARIO_WORD = re.compile(r"scenario\b", re.IGNORECASE)
_METADATA_LINE = re.compile(r"\*\*[^*]++\*\*:")
_LINE = re.compile(r"[^\r\n]+")
_NOT_BLANK = re.compile(r"\S")


class Operation(StrEnum):
    """The delta sections, in the order in which OpenSpec merges them."""

    RENAMED = "RENAMED"
    REMOVED = "REMOVED"
    MODIFIED = "MODIFIED"
    ADDED = "ADDED"

    @property
    def heading(self) -> str:
        return f"## {self} Requirements"


_OPERATION_BY_TITLE = {f"{each} requirements".lower(): each for each in Operation}


class Heading(NamedTuple):
    level: int
    title: str
    line: Span
    """Without trailing white space."""

    @property
    def title_span(self) -> Span:
        return Span(self.line.end - len(self.title), self.line.end)


class Scenario(NamedTuple):
    name: str
    name_span: Span
    span: Span
    is_empty: bool


class Lookalike(NamedTuple):
    """A line that is meant as a scenario's heading, but is bold or has another level."""

    line: Span
    title: str

    @property
    def name(self) -> str:
        label = _SCENARIO_LABEL.match(self.title)
        return self.title[label.end() :] if label else self.title


class ListedName(NamedTuple):
    """A requirement's heading inside a bullet, or after `FROM:` or `TO:`."""

    side: str
    """`FROM`, `TO` or empty."""
    name: str
    name_span: Span
    line: Span


class BlockText:
    """One block. Its spans count from its own start, and each fact is worked out when needed."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.name = self.section = ""
        """The requirement's name, or else the title of the `##` heading. The top has neither."""
        self.name_span = self.line = Span(0, 0)
        if BLOCK_START.match(text):
            self.line = Span(0, len(_first_line(text).rstrip()))
            if requirement := _REQUIREMENT.match(text):
                self.name_span = _name_span(text, Span(*requirement.span(1)))
                self.name = self.name_span.of(text)
            else:
                self.name_span = Span(2, self.line.end).trimmed(text)
                self.section = self.name_span.of(text)
        self.operation = _OPERATION_BY_TITLE.get(self.section.lower())
        self.open_fence = next((start for start, end in find_fences(text) if end is None), None)

    @cached_property
    def folded_name(self) -> str:
        return fold(self.name)

    @cached_property
    def content(self) -> str:
        """The block as OpenSpec compares and copies it: trimmed, with LF line ends."""
        return LINE_END.sub("\n", self.text).strip()

    @cached_property
    def body(self) -> str:
        """`content` without its first line."""
        return self.content.partition("\n")[2].strip()

    @cached_property
    def visible(self) -> str:
        """The text with spaces in place of its fences."""
        return blank_fences(self.text)

    @cached_property
    def headings(self) -> list[Heading]:
        """Those below the block's own."""
        found = []
        for each in _HEADING.finditer(self.visible, self.line.end):
            title = each[1].rstrip()
            level = len(each[0]) - len(each[0].lstrip("#"))
            found.append(Heading(level, title, Span(each.start(), each.start(1) + len(title))))
        return found

    @cached_property
    def statement(self) -> str:
        """A requirement's text. Lines like `**Key**: value` count only if there is no other."""
        end = self.headings[0].line.start if self.headings else len(self.text)
        lines = [line.strip() for line in _LINE.findall(self.visible, self.line.end, end)]
        prose = [line for line in lines if line and not _METADATA_LINE.match(line)]
        return " ".join(prose or filter(None, lines))

    def _extents(self, deepest: int) -> Iterator[tuple[Heading, int]]:
        """Each heading down to that level, and where the next one starts."""
        headings = [each for each in self.headings if each.level <= deepest]
        ends = [*(each.line.start for each in headings[1:]), len(self.text)]
        return zip(headings, ends, strict=False)

    @cached_property
    def scenarios(self) -> list[Scenario]:
        """Every `####` heading, whatever it says."""
        found = []
        for heading, end in self._extents(4):
            if heading.level == 4:
                span = _name_span(self.text, heading.title_span)
                if label := _SCENARIO_LABEL.match(self.text, span.start, span.end):
                    span = Span(label.end(), span.end)
                is_empty = not _NOT_BLANK.search(self.text, heading.line.end, end)
                whole = Span(heading.line.start, end).trimmed(self.text)
                found.append(Scenario(span.of(self.text), span, whole, is_empty))
        return found

    @cached_property
    def scenario_names(self) -> tuple[str, ...]:
        return tuple(scenario.name for scenario in self.scenarios)

    @cached_property
    def says_shall_or_must(self) -> bool:
        return STRONG_VERB.search(self.statement) is not None

    @cached_property
    def has_scenario(self) -> bool:
        """One below a `#` or `###` heading belongs to that heading once the spec is merged."""
        end = next((each.line.start for each in self.headings if each.level <= 3), len(self.text))
        return any(each.span.start < end and not each.is_empty for each in self.scenarios)

    @cached_property
    def is_complete(self) -> bool:
        return bool(self.statement) and self.has_scenario

    @cached_property
    def other_headings(self) -> list[tuple[Heading, bool]]:
        """The `###` headings that are no requirements, and whether a scenario is under each."""
        found = []
        scenarios = [each.span.start for each in self.scenarios if not each.is_empty]
        # Under such a heading, OpenSpec takes a heading of any deeper level for a scenario.
        scenarios += [each.line.start for each in self.headings if each.level > 4]
        scenarios.sort(reverse=True)
        for heading, end in self._extents(3):
            while scenarios and scenarios[-1] < heading.line.start:
                scenarios.pop()
            if heading.level == 3 and heading.title:
                found.append((heading, bool(scenarios) and scenarios[-1] < end))
        return found

    @cached_property
    def bare_headings(self) -> list[Heading]:
        """The `###` headings that OpenSpec takes for requirements without a scenario."""
        return [heading for heading, has_scenario in self.other_headings if not has_scenario]

    @cached_property
    def lookalikes(self) -> list[Lookalike]:
        found = [
            Lookalike(each.line, each.title)
            for each in self.headings
            if each.level != 4 and _SCENARIO_WORD.match(each.title)
        ]
        for line in _BOLD_SCENARIO.finditer(self.visible):
            title = line[2].replace(line[1], "", 1).strip()
            found.append(Lookalike(Span(line.start(), line.start() + len(line[0].rstrip())), title))
        return sorted(found)

    @cached_property
    def listed_names(self) -> list[ListedName]:
        found = []
        for line in _LISTED_NAME.finditer(self.visible):
            written = line["name"].rstrip().removesuffix("`")
            span = _name_span(self.text, Span(0, len(written)).shift(line.start("name")))
            if (line["bullet"] or line["side"]) and written.strip():
                whole = Span(*line.span()).trimmed(self.text)
                found.append(ListedName(line["side"] or "", span.of(self.text), span, whole))
        return found


def _first_line(text: str) -> str:
    end = LINE_END.search(text)
    return text[: end.start()] if end else text


def _name_span(text: str, span: Span) -> Span:
    """Without the white space around the name and the heading's closing `#` signs."""
    span = span.trimmed(text)
    name = span.of(text).rstrip("#")
    return Span(span.start, span.start + len(name.rstrip())) if name[-1:].isspace() else span


def fold(name: str) -> str:
    """Equal for names that differ only in case or spacing."""
    return " ".join(name.lower().split())
