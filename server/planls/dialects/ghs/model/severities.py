"""The severities of a review's findings, and the ways that reviewers write them."""

import re
from typing import NamedTuple

BLOCKING = ("Unwarranted", "Severe", "Medium")
GRADES = (*BLOCKING, "Optimization")

GRADE = r"(Unwarranted|Severe|Medium|Optimi[sz]ation|严重|中等|优化)"
FLAGS = re.IGNORECASE | re.MULTILINE | re.ASCII
MARKS = r"[ \t*_]*+"

_SPELLINGS = {
    **{grade.lower(): grade for grade in GRADES},
    **dict.fromkeys(("optimisation", "opt", "o", "优化"), "Optimization"),
    **dict.fromkeys(("s", "严重"), "Severe"),
    **dict.fromkeys(("m", "中等"), "Medium"),
}
_NOUN = r"(?:issues?|items?|findings?|suggestions?|问题|项|建议)"
_DECORATION = re.compile(r"\W*+")
_GROUP = re.compile(rf"{GRADE}s? ?{_NOUN}?\s*+(?:[(（][^)）]*+[)）])?$", FLAGS)
# "Medium-term caching" and "Optimization drops rows" are titles, not labels.
_LABEL = re.compile(
    rf"(?:{GRADE}|Opt(?=[ #]*+[0-9]))(?: ?{_NOUN})?"
    rf"(?:[ \t#-]*+([0-9]{{1,6}})|(?={MARKS}(?:[]】)）(（:：|/—–]|- |$)))",
    FLAGS,
)
_INITIAL = re.compile(r"([SMO])[ #-]?([0-9]{1,6})(?=( *+(?:[]*:：.—–]|- ))| |$)")
_FIELD = re.compile(
    rf"(?:severity|严重程度|严重性|严重度|级别|等级){MARKS}[:：]{MARKS}{GRADE}", FLAGS
)
_ASIDE = re.compile(
    rf"(?:[\[【(（—–]| - ){MARKS}{GRADE}(?=[ #0-9*_]*+(?:[]】)）,，]|$))",
    FLAGS,
)
_NONE = re.compile(
    rf"[-\s*_(（]*+(?:\Z|(?:(?:none|n/a|no (?:new )?(?:{GRADE} )?{_NOUN})"
    r"(?: (?:were|found|identified|remaining|remain|in|this|round))*+"
    rf"|(?:本轮)?(?:无|暂无|没有|未发现) ?{GRADE}? ?(?:级别?)?{_NOUN}?)"
    r"[ \t*_)）]*+(?:[.。(（—–\r\n]|\Z))",
    FLAGS,
)


class Label(NamedTuple):
    grade: str
    number: int = 0


def grade_of(spelling: str) -> str:
    return _SPELLINGS[spelling.lower()]


def undecorated(title: str) -> str:
    """Without the emoji, brackets and emphasis that begin it."""
    return _DECORATION.sub("", title, 1)


def group_of(title: str) -> str | None:
    """The severity that a section heading such as `Medium Issues` names."""
    found = _GROUP.match(undecorated(title))
    return grade_of(found[1]) if found else None


def leading_label(title: str, section: str | None) -> Label | None:
    title = undecorated(title)
    if found := _LABEL.match(title):
        return Label(grade_of(found[1] or "opt"), int(found[2] or 0))
    # `M1` may as well be a milestone, and `S3` a store.
    found = _INITIAL.match(title)
    if found and (grade_of(found[1]) == section if section else found[3]):
        return Label(grade_of(found[1]), int(found[2]))
    return None


def label_of(title: str, body: str, section: str | None) -> Label | None:
    if label := leading_label(title, section):
        return label
    found = _ASIDE.search(title) or _FIELD.search(title) or _FIELD.search(body)
    return Label(grade_of(found[1])) if found else None


def says_none(text: str) -> bool:
    """Whether it is blank, or begins by saying that nothing was found."""
    return _NONE.match(text) is not None
