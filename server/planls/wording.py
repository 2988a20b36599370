"""Phrases that messages share, and "did you mean"."""

from collections.abc import Iterable
from math import inf

_LONGEST_QUOTE = 80
_LONGEST_LIST = 12


def clip(text: str, length: int = _LONGEST_QUOTE) -> str:
    """A user's text on one line, short enough for a message."""
    line = " ".join(text[: length * 4].split())
    return line if len(line) <= length else line[: length - 1] + "…"


def quoted(text: str) -> str:
    return f"`{clip(text)}`" if text.strip() else "an empty value"


def _join(words: Iterable[str], conjunction: str) -> str:
    listed = list(words)
    if len(listed) > _LONGEST_LIST:
        listed[_LONGEST_LIST - 1 :] = [f"{len(listed) - _LONGEST_LIST + 1} more"]
    return f"{', '.join(listed[:-1])} {conjunction} {listed[-1]}" if listed[1:] else "".join(listed)


def one_of(words: Iterable[str]) -> str:
    return _join(words, "or")


def all_of(words: Iterable[str]) -> str:
    return _join(words, "and")


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def distance(left: str, right: str) -> int:
    """The edit distance between two words, ignoring case. Swapping two letters counts as one."""
    from rapidfuzz.distance import OSA  # Imported late, because most plans have no typos.

    return OSA.distance(left[:200].lower(), right[:200].lower())


def nearest_first(word: str, choices: Iterable[str]) -> list[str]:
    """The choices, most similar first. A choice that contains the word counts as similar."""
    part = word.lower() if len(word) > 3 else None

    def remoteness(choice: str) -> float:
        return min(distance(word, choice), 2.5 if part and part in choice.lower() else inf)

    return sorted(choices, key=remoteness)


def near_miss(word: str, choices: Iterable[str]) -> str | None:
    """The choice that `word` is probably a misspelling of."""
    allowed = 1 if len(word) < 6 else 2
    similar = (choice for choice in choices if _may_be_within(allowed, word, choice))
    return next((c for c in nearest_first(word, similar) if distance(word, c) <= allowed), None)


def _may_be_within(edits: int, left: str, right: str) -> bool:
    """Rules most pairs out without rapidfuzz. An edit adds and removes one letter at most."""
    if abs(len(left) - len(right)) > edits:
        return False
    ours, theirs = set(left[:200].lower()), set(right[:200].lower())
    return len(ours - theirs) <= edits and len(theirs - ours) <= edits
