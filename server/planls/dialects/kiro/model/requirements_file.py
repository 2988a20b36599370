"""A parsed `requirements.md` or `bugfix.md`: numbered requirements, each with its criteria."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from planls.dialects.kiro.model.numbers import REQUIREMENT_PREFIX, numeric
from planls.dialects.kit.passages import Heading, Passage, ProseFile
from planls.text import Span

_NUMBERED_TITLE = re.compile(
    rf"\W*?(?P<word>{REQUIREMENT_PREFIX})?(?P<number>[0-9]{{1,6}}+)"
    r"(?(word)(?![A-Za-z]|[.-][0-9])|\.\s)(?P<title>.*)"
)
_CRITERION = re.compile(
    r"(?<![^\r\n])(?:(?:\*\*)?(?P<short>[0-9]{1,6}+[a-z]?)[.)](?:\*\*)?(?![!-~])"
    rf"|(?:[-*+][ \t]++|#{{2,6}}[ \t]++)?(?:\*\*)?(?:{REQUIREMENT_PREFIX})?"
    r"(?P<full>[0-9]{1,6}+\.[0-9]{1,6}+[a-z]?)[.:：]?(?:\*\*)?[:：]?(?![!-~]))"
    r"(?P<text>[^\r\n]*+(?:(?>\r\n|\r|\n)[ \t]++\S[^\r\n]*+)*+)"
)


class Criterion(NamedTuple):
    id: str
    """Such as `2.1`, however it is written."""
    text: str
    number_span: Span
    """The number as written: `1`, or `2.1` in full."""
    span: Span
    repeats_previous: bool
    """Whether it has the number of the one before. A list of all `1.` is ordinary Markdown."""


@dataclass(eq=False)
class Requirement:
    id: str
    title: str
    heading: Heading | None
    number_span: Span | None
    """None where only its criteria have the number, as in `bugfix.md`."""
    word: str = ""
    """What its heading has before the number, such as "Requirement"."""
    criteria: list[Criterion] = field(default_factory=list)

    @cached_property
    def by_id(self) -> dict[str, Criterion]:
        return {criterion.id: criterion for criterion in reversed(self.criteria)}

    @property
    def name(self) -> str:
        return f"Requirement {self.id}: {self.title}" if self.title else f"Requirement {self.id}"


class RequirementsFile(ProseFile):
    @cached_property
    def requirements(self) -> list[Requirement]:
        """Empty if the file has no numbered criterion."""
        titles = self._requirement_titles()
        found: list[Requirement] = []
        latest: dict[str, Requirement] = {}
        current = heading = None
        for block in self.blocks:
            if own := block.value.heading:
                heading = own._replace(span=own.span.shift(block.offset))
                if title := titles.get(block.offset):
                    found.append(current := _requirement(heading, title))
                    latest[current.id] = current
                elif current and current.heading and own.level <= current.heading.level:
                    current = None
            for number, text, number_span, span, repeats in block.derive(_criteria):
                first, dot, _ = number.partition(".")
                if dot and first not in latest:
                    latest[first] = Requirement(
                        first, heading.title if heading else "", heading, None
                    )
                    found.append(latest[first])
                if owner := latest[first] if dot else current:
                    id = number if dot else f"{owner.id}.{number}"
                    spans = number_span.shift(block.offset), span.shift(block.offset)
                    owner.criteria.append(Criterion(id, text, *spans, repeats))
        return found if any(requirement.criteria for requirement in found) else []

    def _requirement_titles(self) -> dict[int, re.Match[str]]:
        """By where each heading starts. `### 1. Title` counts only if no heading has the word."""
        numbered = [
            (block.offset, block.value.heading.level, title)
            for block in self.blocks
            if block.value.heading and (title := block.derive(_numbered_title))
        ]
        if worded := {offset: title for offset, _, title in numbered if title["word"]}:
            return worded
        usual = [level for level, _ in Counter(each[1] for each in numbered).most_common(1)]
        return {offset: title for offset, level, title in numbered if level in usual}

    @cached_property
    def by_id(self) -> dict[str, Requirement]:
        """The first requirement with each number. One with a numbered heading is preferred."""
        ranked = sorted(self.requirements, key=lambda each: each.number_span is None)
        return {requirement.id: requirement for requirement in reversed(ranked)}

    @cached_property
    def criteria(self) -> dict[str, Criterion]:
        return {id: c for each in reversed(self.requirements) for id, c in each.by_id.items()}

    @cached_property
    def irregular(self) -> set[str]:
        """The requirements whose criteria cannot be told apart by number, or that have none."""
        uses = Counter(requirement.id for requirement in self.requirements)
        return {
            each.id
            for each in self.requirements
            if uses[each.id] > 1 or not each.criteria or len(each.by_id) < len(each.criteria)
        }

    def criterion(self, cited: str) -> Criterion | None:
        """`13.4a` may cite a part of criterion 13.4."""
        return self.criteria.get(cited) or self.criteria.get(".".join(map(str, numeric(cited))))

    def requirement(self, cited: str) -> Requirement | None:
        first = cited.partition(".")[0]
        return self.by_id.get(first) or self.by_id.get(str(int(first)))

    def has(self, cited: str) -> bool:
        if cited in self.criteria:
            return True
        requirement = self.requirement(cited)
        if requirement is None:
            return False
        return "." not in cited or requirement.id in self.irregular or bool(self.criterion(cited))


def _numbered_title(passage: Passage) -> re.Match[str] | None:
    heading = passage.heading
    return _NUMBERED_TITLE.match(heading.title) if heading and 2 <= heading.level <= 4 else None


def _requirement(heading: Heading, title: re.Match[str]) -> Requirement:
    return Requirement(
        str(int(title["number"])),
        title["title"].strip(" \t-–—:：.*"),
        heading,
        Span(*title.span("number")).shift(heading.title_span.start),
        (title["word"] or "").strip().lower(),
    )


def _criteria(passage: Passage) -> list[Criterion]:
    """With their numbers as written, and spans that count from the start of the passage."""
    found: list[Criterion] = []
    for line in _CRITERION.finditer(passage.visible):
        group = "short" if line["short"] else "full"
        number, text = line[group], " ".join(line["text"].split())
        repeats = bool(found) and found[-1].id == number and number != "1"
        span = Span(*line.span()).trimmed(passage.visible)
        found.append(Criterion(number, text, Span(*line.span(group)), span, repeats))
    return found
