"""A review's verdict and findings. Its headings vary, so whatever is unclear stays unknown."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from planls.dialects.ghs.page import Heading, Page
from planls.text import Span
from planls.wording import all_of

BLOCKING = ("Unwarranted", "Severe", "Medium")
GRADES = (*BLOCKING, "Optimization")

_SPELLINGS = {
    **{grade.lower(): grade for grade in GRADES},
    **dict.fromkeys(("optimisation", "opt", "o", "优化"), "Optimization"),
    **dict.fromkeys(("s", "严重"), "Severe"),
    **dict.fromkeys(("m", "中等"), "Medium"),
}
_GRADE = r"(Unwarranted|Severe|Medium|Optimi[sz]ation|严重|中等|优化)"
_FLAGS = re.IGNORECASE | re.MULTILINE | re.ASCII
_MARKS = r"[ \t*_]*+"
_LEAD = r"^[-+ \t*_|]*+"

_GROUP = re.compile(
    rf"{_GRADE}s? ?(?:issues?|items?|findings?|问题|项|建议)?\s*+(?:[(（][^)）]*+[)）])?$", _FLAGS
)
_LABEL = re.compile(
    rf"[\[【(]?(?:{_GRADE}|(Opt|[SMO])(?=[ #]*+[0-9]++ *+[]:：.—–-]))"
    r"(?![A-Za-z])(?:[ \t#-]*+([0-9]{1,6}))?",
    _FLAGS,
)
_LABEL_INSIDE = re.compile(rf"(?:[\[【(（]|severity{_MARKS}[:：]{_MARKS}){_GRADE}", _FLAGS)
_ISSUES = re.compile(r"(?:issues?(?: list)?|findings|问题清单|问题列表)$", _FLAGS)
_VERDICT_WORDS = (
    r"(?:(?:final|overall|review) )?(?:verdict|conclusion)|(?:评审|审查|最终)?(?:结论|判定|裁定)"
)
_VERDICT_TITLE = re.compile(_VERDICT_WORDS, _FLAGS)
_RESULT = r"(?-i:(PASS|FAIL))(?:ED)?\b(?![ \t*]*+[/|] ?\**(?:PASS|FAIL))"
_STATED = re.compile(
    rf"^[-+#0-9. \t*_]*+(?:{_VERDICT_WORDS}){_MARKS}[:：][^\w\r\n]*+{_RESULT}", _FLAGS
)
_ALONE = re.compile(rf"^[^\w>\r\n一-鿿]*+{_RESULT}", _FLAGS)
_SIGNAL = re.compile(rf"^(?:PLAN )?REVIEW COMPLETE *+\| *+Verdict: *+{_RESULT}([^\r\n]*+)", _FLAGS)
_COUNT = rf"{_GRADE}(?: issues| items|问题|项)?{_MARKS}[:：|]{_MARKS}([0-9]{{1,6}})(?![0-9])"
_SIGNAL_COUNT = re.compile(_COUNT, _FLAGS)
_SUMMARY_COUNT = re.compile(
    rf"{_LEAD}{_COUNT}(?=[ \t*_|]*+(?:items?|issues?|[个项条(（\r]|$))", _FLAGS
)
_ROUND = re.compile(
    rf"{_LEAD}(?:review )?(?:round|评审轮次|轮次)[^0-9\r\n]{{1,16}}([0-9]{{1,6}})", _FLAGS
)
_NONE = re.compile(r"[-\s*_(（]*+(?:none|n/a|无|暂无|没有)?[\s*_.。)）-]*+\Z", re.IGNORECASE)
_SETTLED = re.compile(r"(?<!NOT )\bADDRESSED\b|[(\[](?i:resolved|fixed)[)\]]|已解决|已修复")
_THIRD_GENERATION = ("Restatement", "Contract Mapping", "Anchor Check")


class Stated(NamedTuple):
    """A verdict or a count, as it is written."""

    span: Span
    text: str


class Finding(NamedTuple):
    heading: Heading
    grade: str | None
    """Its own label, or else its section's."""
    labelled: bool
    number: int = 0


@dataclass
class Review:
    verdicts: list[Stated] = field(default_factory=list)
    """The report's own, then the signal line's."""
    summary: list[tuple[str, Stated]] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    counts: dict[str, int] = field(default_factory=dict)
    """By grade, for the grades whose findings could be counted."""
    round: int | None = None
    is_g3: bool = False

    @property
    def claimed(self) -> dict[str, int]:
        """What was counted, or else what the review says there is."""
        return {grade: int(count.text) for grade, count in self.summary} | self.counts

    @property
    def blocks(self) -> bool | None:
        """Whether a finding stands in the way of a pass. None when that is unclear."""
        claimed = self.claimed
        if any(claimed.get(grade) for grade in BLOCKING):
            return True
        return False if {"Severe", "Medium"} <= claimed.keys() else None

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
    prose, review = page.prose, Review()
    review.is_g3 = any(heading.title in _THIRD_GENERATION for heading in page.headings)
    ends = [*(heading.span.start for heading in page.headings[1:]), len(prose)]
    parts = [(h, Span(h.span.end, end)) for h, end in zip(page.headings, ends, strict=False)]
    titled = (_ALONE.search(prose, *body) for h, body in parts if _VERDICT_TITLE.match(h.title))
    verdict, signal = (
        next(filter(None, titled), None) or _STATED.search(prose),
        _SIGNAL.search(prose),
    )
    review.verdicts = [_stated(found, 1) for found in (verdict, signal) if found]
    counts = [
        *_SUMMARY_COUNT.finditer(prose),
        *(_SIGNAL_COUNT.finditer(prose, *signal.span(2)) if signal else ()),
    ]
    review.summary = [(_SPELLINGS[found[1].lower()], _stated(found, 2)) for found in counts]
    review.round = int(found[1]) if (found := _ROUND.search(prose)) else None
    _count_findings(review, prose, parts)
    if review.is_g3 and "ADDRESSED" in prose:
        review.counts = {}  # A second review lists the first one's findings again.
    return review


def _stated(found: re.Match[str], group: int) -> Stated:
    return Stated(Span(*found.span(group)), found[group])


def _count_findings(review: Review, prose: str, parts: list[tuple[Heading, Span]]) -> None:
    unclear: set[str | None] = set()
    for heading, body, grade, is_group in _in_issue_sections(parts):
        text = body.of(prose)
        if not is_group:
            review.findings.append(_finding(heading, text, grade))
        elif grade and (_NONE.match(text) or review.is_g3):
            bullets = (
                0 if _NONE.match(text) else len(re.findall(r"^(?:[-*+]|[0-9]+\.) ", text, _FLAGS))
            )
            review.counts[grade] = review.counts.get(grade, 0) + bullets
            unclear |= set() if bullets or _NONE.match(text) else {grade}
        else:
            unclear.add(grade)
    open_ones = [
        finding for finding in review.findings if not _SETTLED.search(finding.heading.title)
    ]
    for finding in open_ones:
        if finding.grade:
            review.counts[finding.grade] = review.counts.get(finding.grade, 0) + 1
    if any(finding.grade is None for finding in open_ones):
        unclear.update(GRADES)
    review.counts = {g: n for g, n in review.counts.items() if n or g not in unclear}


def _in_issue_sections(
    parts: list[tuple[Heading, Span]],
) -> Iterator[tuple[Heading, Span, str | None, bool]]:
    """The headings of grades and of findings, each with its body and its section's grade."""
    sections: list[tuple[int, str | None]] = []
    finding_level = 7
    has_sections = any(_GROUP.match(h.title) or _ISSUES.match(h.title) for h, _ in parts)
    for heading, body in parts:
        sections = [section for section in sections if section[0] < heading.level]
        if heading.level > finding_level:
            continue
        finding_level = 7
        if group := _GROUP.match(heading.title):
            sections.append((heading.level, _SPELLINGS[group[1].lower()]))
            yield heading, body, sections[-1][1], True
        elif _ISSUES.match(heading.title):
            sections.append((heading.level, None))
        elif not _NONE.match(heading.title) and (
            sections or (not has_sections and heading.level > 2 and _LABEL.match(heading.title))
        ):
            finding_level = heading.level
            yield heading, body, sections[-1][1] if sections else None, False


def _finding(heading: Heading, body: str, section: str | None) -> Finding:
    if label := _LABEL.match(heading.title):
        return Finding(
            heading, _SPELLINGS[(label[1] or label[2]).lower()], True, int(label[3] or 0)
        )
    label = _LABEL_INSIDE.search(heading.title) or (None if section else _LABEL_INSIDE.search(body))
    return Finding(heading, _SPELLINGS[label[1].lower()] if label else section, bool(label))
