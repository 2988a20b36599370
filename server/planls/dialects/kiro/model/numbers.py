"""The dotted numbers of tasks, requirements and criteria."""

import re
from collections.abc import Iterable, Iterator
from itertools import count

TASK_NUMBER = r"[0-9]{1,6}+[a-z]?(?:\.[0-9]{1,6}+[a-z]?){0,5}"
"""Such as `2`, `2.1`, `2.1.3` or `5a.1`."""

REQUIREMENT_WORD = (
    r"(?i:Requirements?|Anforderung(?:en)?|Requisitos?|Exigences?|Требовани[ея]|المتطلب(?:ات)?"
    r"|需求|要件|요구 ?사항)"
)
REQUIREMENT_PREFIX = rf"(?:{REQUIREMENT_WORD}|(?i:REQ)[-.]?|R-?)[ \t]?"
"""What may be written before a requirement's number."""

_DIGITS = re.compile(r"[0-9]+")


def numeric(number: str) -> tuple[int, ...]:
    """`2.10a` gives `(2, 10)`, which sorts as people count."""
    return tuple(map(int, _DIGITS.findall(number)))


def is_below(number: str, parent: str) -> bool:
    """Whether `number` continues `parent`, as `2.1` and `2a` continue `2`."""
    rest = number.removeprefix(parent)
    return number.startswith(parent) and rest != "" and not rest[0].isdigit()


def parent_of(number: str) -> str:
    """`2.1` gives `2`, and `2` gives an empty text."""
    return number.rpartition(".")[0]


class FreeNumbers:
    """Hands out the numbers that come after the highest one under each parent."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._highest: dict[str, int] = {}
        self._counters: dict[str, Iterator[int]] = {}
        for number in taken:
            while number:
                parent = parent_of(number)
                self._highest[parent] = max(self._highest.get(parent, 0), numeric(number)[-1])
                number = parent

    def next_under(self, parent: str = "") -> str:
        number = next(self._counters.setdefault(parent, count(self._highest.get(parent, 0) + 1)))
        return f"{parent}.{number}" if parent else str(number)
