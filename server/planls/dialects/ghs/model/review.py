"""Finds and counts a review's findings. Layouts vary, so an unclear count is left unknown."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from planls.dialects.ghs.model.markdown import Heading, Page
from planls.dialects.ghs.model.severities import (
    BLOCKING,
    FLAGS,
    GRADES,
    Label,
    group_of,
    label_of,
    leading_label,
    says_none,
    undecorated,
)
from planls.dialects.ghs.model.verdicts import Part, Stated, round_of, stated_counts, verdicts
from planls.text import Span
from planls.wording import all_of

_ISSUES = re.compile(r"(?:issues?(?: list)?|findings|问题清单|问题列表)$", FLAGS)
_ITEM = re.compile(r"^(?:([0-9]++\.) |[-*+] |(?=\*\*))[ \t]*+(\S[^\r\n]*+)", FLAGS)
_TRAILER = re.compile(r"^(?:(?:PLAN )?REVIEW COMPLETE|<<<)", FLAGS)
_SETTLED = re.compile(
    r"(?<!NOT )\b(?:ADDRESSED|RESOLVED|FIXED)\b|已解决|已修复|^~~.*~~"
    r"|(?:[(\[]|[—–-] )(?i:resolved|fixed|addressed)(?:[)\]]|$)"
)
_THIRD_GENERATION = ("Restatement", "Contract Mapping", "Anchor Check", "Unwarranted")
_BELOW_ANY_HEADING = 7


class ReviewFinding(NamedTuple):
    heading: Heading
    """For a finding that is a list item, its first line."""
    label: Label | None
    section: str | None

    @property
    def grade(self) -> str | None:
        return self.label.grade if self.label else self.section

    @property
    def is_open(self) -> bool:
        return not _SETTLED.search(self.heading.title)


@dataclass
class Review:
    verdicts: list[Stated] = field(default_factory=list)
    """The verdict in the text, then the one in the `REVIEW COMPLETE` line."""
    summary: list[tuple[str, Stated]] = field(default_factory=list)
    round: int | None = None
    is_g3: bool = False
    findings: list[ReviewFinding] = field(default_factory=list)
    counts: dict[str, int] = field(default_factory=dict)
    """By grade, for the grades whose findings could be counted."""
    unclear: set[str] = field(default_factory=set)
    """The grades that may have more findings than were counted."""

    @property
    def claimed(self) -> dict[str, int]:
        """What was counted, or else what the review says there is."""
        return {grade: int(count.text) for grade, count in self.summary} | self.counts

    @property
    def blocks(self) -> bool | None:
        """Whether a finding prevents a pass. None when that is unclear."""
        claimed = self.claimed
        if any(claimed.get(grade) for grade in BLOCKING):
            return True
        needed = {"Severe", "Medium"} | self.unclear.intersection(BLOCKING if self.is_g3 else ())
        return False if needed <= claimed.keys() else None

    @property
    def outcome(self) -> str | None:
        """A G3 review states no verdict, so its findings decide."""
        if self.verdicts:
            return self.verdicts[-1].text
        return None if not self.is_g3 or self.blocks is None else "FAIL" if self.blocks else "PASS"

    def tally(self, grades: tuple[str, ...] = GRADES) -> str:
        claimed = self.claimed
        return all_of(f"{claimed[grade]} {grade}" for grade in grades if claimed.get(grade))


def read_review(page: Page) -> Review:
    prose = page.prose
    ends = [*(heading.span.start for heading in page.headings[1:]), len(prose)]
    parts = [(h, Span(h.span.end, end)) for h, end in zip(page.headings, ends, strict=False)]
    is_g3 = any(heading.title in _THIRD_GENERATION for heading in page.headings)
    review = Review(verdicts(prose, parts), stated_counts(prose, parts), round_of(prose), is_g3)
    _count_findings(review, prose, parts)
    if is_g3 and "ADDRESSED" in prose:
        review.counts = {}  # A second review lists the first one's findings again.
    return review


class _Entry(NamedTuple):
    """The heading of a section of findings, or of one finding."""

    heading: Heading
    body: Span
    grade: str | None
    """The severity of the enclosing section."""
    is_section: bool


def _count_findings(review: Review, prose: str, parts: list[Part]) -> None:
    entries, covered = list(_entries(parts)), set[str]()
    for position, (heading, body, grade, is_section) in enumerate(entries):
        if not is_section:
            label = label_of(heading.title, body.of(prose), grade)
            review.findings.append(ReviewFinding(heading, label, grade))
            continue
        if trailer := _TRAILER.search(prose, *body):
            body = Span(body.start, trailer.start())
        following = entries[position + 1] if position + 1 < len(entries) else None
        has_headings = following is not None and following.heading.level > heading.level
        if grade or has_headings or body.of(prose).strip():
            covered.update([grade] if grade else ("Severe", "Medium"))
        if not has_headings and not says_none(body.of(prose)):
            items = list(_items(prose, body, grade, free_form=review.is_g3))
            review.findings += filter(None, items)
            if not items or not all(items):
                review.unclear.update([grade] if grade else GRADES)
    found = Counter(finding.grade for finding in review.findings if finding.is_open)
    if found[None]:
        review.unclear.update(GRADES)
    review.counts = {g: found[g] for g in GRADES if found[g] or g in covered - review.unclear}


def _items(
    prose: str, body: Span, grade: str | None, free_form: bool
) -> Iterator[ReviewFinding | None]:
    """The findings of a section that lists them. None for an item that may or may not be one."""
    for found in _ITEM.finditer(prose, *body):
        title = found[2].replace("**", "").rstrip()
        span = Span(*found.span(2)).trimmed(prose)
        label = leading_label(title, grade)
        # `- Severe: 0` is a count, and `- Severe: would cause bugs` a legend.
        numbered = label and (label.number or found[1] or title.startswith("["))
        is_finding = numbered or (free_form and grade and not found[0].startswith("**"))
        heading = Heading(span, _BELOW_ANY_HEADING, span, title)
        yield ReviewFinding(heading, label if numbered else None, grade) if is_finding else None


def _entries(parts: list[Part]) -> Iterator[_Entry]:
    sections: list[tuple[int, str | None]] = []
    finding_level = _BELOW_ANY_HEADING
    has_sections = any(_is_section(heading) for heading, _ in parts)
    for heading, body in parts:
        sections = [section for section in sections if section[0] < heading.level]
        if heading.level > finding_level:
            continue
        finding_level = _BELOW_ANY_HEADING
        if _is_section(heading):
            sections.append((heading.level, group_of(heading.title)))
            yield _Entry(heading, body, sections[-1][1], True)
        elif not says_none(heading.title) and (
            sections
            or (not has_sections and heading.level > 1 and leading_label(heading.title, None))
        ):
            finding_level = heading.level
            yield _Entry(heading, body, sections[-1][1] if sections else None, False)


def _is_section(heading: Heading) -> bool:
    return bool(group_of(heading.title) or _ISSUES.match(undecorated(heading.title)))
