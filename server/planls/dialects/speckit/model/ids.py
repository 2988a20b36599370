"""Finds the ids of tasks, stories and requirements in text, and makes new ones."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from planls.dialects.kit.passages import Passage
from planls.dialects.speckit.model.patterns import (
    RANGE_SIGN,
    REQUIREMENT_ID,
    STORY_ID,
    TASK_ID,
    WORD_START,
)
from planls.limits import MAX_TASKS
from planls.text import Span

TASK, STORY, REQUIREMENT = "task", "story", "requirement"

_ANY_ID = re.compile(
    rf"{WORD_START}(?:(?P<task>{TASK_ID})|(?P<requirement>{REQUIREMENT_ID})|{STORY_ID}"
    r"|User Story (?P<spelt_story>[0-9]{1,6})(?![0-9]))"
)
_RANGE_SIGN = re.compile(rf"[*`]{{0,2}}{RANGE_SIGN}[*`]{{0,2}}")
_SHORT_RANGE_END = re.compile(r"(?:[-–~〜]|\.\.)[0-9]{3}")
_NUMBER = re.compile(r"[0-9]+")


class Cited(NamedTuple):
    kind: str
    id: str
    span: Span
    ends_range: bool = False


def story_id(number: str) -> str:
    """`US-001` and `User Story 1` both name `US1`."""
    return f"US{int(number)}"


def ids_in(passage: Passage) -> list[Cited]:
    """Every id in a passage, in fences too."""
    text, found = passage.text, list[Cited]()
    for match in _ANY_ID.finditer(text):
        span = Span(*match.span())
        if number := match["story"] or match["spelt_story"]:
            found.append(Cited(STORY, story_id(number), span))
            continue
        kind = TASK if match["task"] else REQUIREMENT
        last = found[-1] if found and found[-1].kind == kind else None
        in_range = bool(last and _RANGE_SIGN.fullmatch(text, last.span.end, span.start))
        if last and in_range:
            found[-1] = last._replace(ends_range=True)
        in_range = in_range or bool(_SHORT_RANGE_END.match(text, span.end))
        found.append(Cited(kind, match[0], span, in_range))
    return found


def split_id(id: str) -> tuple[str, str, str]:
    """`T-012a` gives `T-`, `012` and `a`."""
    number = _NUMBER.search(id)
    return (id[: number.start()], number[0], id[number.end() :]) if number else (id, "0", "")


@lru_cache(maxsize=MAX_TASKS)  # Each keystroke asks again for the same ids.
def number_of(id: str) -> int:
    return int(split_id(id)[1])


def free_ids(taken: Iterable[str], default: str = "T000") -> Iterator[str]:
    """The ids after the highest one, in its style."""
    prefix, digits, _ = split_id(max(taken, key=number_of, default=default))
    number = int(digits)
    while True:
        number += 1
        yield f"{prefix}{number:0{len(digits)}}"
