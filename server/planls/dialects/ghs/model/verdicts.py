"""Reads the verdict, the counts and the round that a review states."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from planls.dialects.ghs.model.markdown import Heading
from planls.dialects.ghs.model.severities import FLAGS, GRADE, MARKS, grade_of, undecorated
from planls.text import Span

Part = tuple[Heading, Span]
"""A heading, and the text from it to the next."""

_LEAD = r"^[-+ \t*_|]*+"
_VERDICT = (
    r"(?:(?:final|overall|review) )?(?:verdict|conclusion)|review result"
    r"|(?:评审|审查|最终)?(?:结论|判定|裁定)|(?:评审|审查)结果"
)
_VERDICT_TITLE = re.compile(_VERDICT, FLAGS)
_WORD = re.compile(r"\b(PASS|FAIL)(?:ED)?\b", re.ASCII)
_RESULT = r"(?-i:(PASS|FAIL))(?:ED)?\b(?![ \t*]*+(?:=|[/|] ?\**(?:PASS|FAIL)))"
_STATED = re.compile(rf"^[-+#0-9. \t*_]*+(?:{_VERDICT}){MARKS}[:：][^\w\r\n]*+{_RESULT}", FLAGS)
_LEADING = re.compile(rf"^[^\w>\r\n一-鿿]*+(?:{_RESULT}|(pass|fail)(?:ed)?[ \t*_.]*+\r?$)", FLAGS)
# A bare word in a sentence proves nothing: "it will PASS once this is fixed".
_SET_OFF = re.compile(rf"(?:[:：(（—–>]| - |(?<!not )\*\*)[^\w\r\n一-鿿]{{0,8}}+{_RESULT}", FLAGS)
_SIGNAL = re.compile(rf"^(?:PLAN )?REVIEW COMPLETE *+\| *+Verdict: *+{_RESULT}([^\r\n]*+)", FLAGS)

_COUNT = rf"{GRADE}(?: issues| items|问题|项)?{MARKS}[:：|]{MARKS}([0-9]{{1,6}})(?![0-9])"
_ONE_COUNT = re.compile(_COUNT, FLAGS)
_COUNT_LINE = re.compile(
    rf"{_LEAD}(?:{_COUNT}(?:[ \t*_|,，;；/]|items?|issues?|[个项条])*+)++"
    r"(?:(?<=[^0-9 ])|(?<=[^0-9 ] )|(?=[(（\r]|$))",
    FLAGS,
)
_SUMMARY_TITLE = re.compile(r"(?<!plan )summary|统计|汇总", FLAGS)
_HISTORY_TITLE = re.compile(r"previous|prior|earlier|last round|history|notes|上一?轮", FLAGS)
_ROUND = re.compile(
    rf"{_LEAD}(?:review )?(?:round|评审轮次|轮次)[^0-9\r\n]{{1,16}}([0-9]{{1,6}})", FLAGS
)


class Stated(NamedTuple):
    """A verdict or a count, as it is written."""

    span: Span
    text: str


def verdicts(prose: str, parts: list[Part]) -> list[Stated]:
    """The verdict in the text, then the one in the `REVIEW COMPLETE` line."""
    elsewhere = (_STATED.search(prose, *span) for _, span in _present(prose, parts))
    own = next(filter(None, _titled(prose, parts)), None) or next(filter(None, elsewhere), None)
    return [
        Stated(Span(*found.span(group)), found[group].upper())
        for found in (own, _SIGNAL.search(prose))
        if found and (group := 1 if found[1] else 2)
    ]


def _titled(prose: str, parts: list[Part]) -> Iterator[re.Match[str] | None]:
    """Candidate verdicts from the verdict section, the most reliable first."""
    for position, (heading, body) in enumerate(parts):
        if _VERDICT_TITLE.match(undecorated(heading.title)):
            for inner, text in parts[position + 1 : position + 2]:
                body = Span(body.start, text.end) if inner.level > heading.level else body
            yield _only(prose, heading.title_span)
            yield _LEADING.search(prose, *body)
            yield _STATED.search(prose, *body)
            legend = prose.find("\n>", *body)
            yield _only(prose, Span(body.start, legend)) if legend >= 0 else None
            yield _only(prose, body)


def _only(prose: str, span: Span) -> re.Match[str] | None:
    """The verdict in `span`. Text with both PASS and FAIL only explains the terms."""
    return _SET_OFF.search(prose, *span) if len(set(_WORD.findall(prose, *span))) == 1 else None


def stated_counts(prose: str, parts: list[Part]) -> list[tuple[str, Stated]]:
    """By grade: those of the summary, then those of the signal line."""
    likeliest = sorted(_present(prose, parts), key=lambda part: not _SUMMARY_TITLE.search(part[0]))
    summaries = ([f.span() for f in _COUNT_LINE.finditer(prose, *span)] for _, span in likeliest)
    signal = _SIGNAL.search(prose)
    lines = [*next(filter(None, summaries), ()), *([signal.span(2)] if signal else ())]
    counts = (found for line in lines for found in _ONE_COUNT.finditer(prose, *line))
    return [(grade_of(found[1]), Stated(Span(*found.span(2)), found[2])) for found in counts]


def round_of(prose: str) -> int | None:
    return int(found[1]) if (found := _ROUND.search(prose)) else None


def _present(prose: str, parts: list[Part]) -> Iterator[tuple[str, Span]]:
    """Each section's title and span, except for sections about earlier rounds."""
    yield "", Span(0, parts[0][0].span.start if parts else len(prose))
    for heading, body in parts:
        if heading.level == 1 or not _HISTORY_TITLE.search(heading.title):
            yield heading.title, Span(heading.span.start, body.end)
