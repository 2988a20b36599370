"""The five statuses, and the marks that people write for them."""

import re
from enum import StrEnum


class Status(StrEnum):
    """Each value is the usual mark."""

    TODO = "☐"
    QUESTION = "❓"
    DOING = "⚙️"
    ERROR = "❌"
    DONE = "☑"

    @property
    def word(self) -> str:
        return "to do" if self is Status.TODO else self.name.lower()


GREEN_TICK = "✅"
SELECTORS = "\ufe0e\ufe0f"

MEANINGS = {
    Status.TODO: "Nobody is working on it.",
    Status.QUESTION: "It waits for an answer.",
    Status.DOING: "It is being worked on.",
    Status.ERROR: "Work on it hit a failure or a blocker.",
    Status.DONE: "It is finished.",
}

_LOOKALIKES = {
    Status.TODO: ("☐", "□", "◻", "⬜", "🔲", "[ ]", "todo"),
    Status.QUESTION: ("❓", "❔", "?", "？", "question"),
    Status.DOING: ("⚙", "doing", "wip"),
    Status.ERROR: ("❌", "✖", "✗", "✘", "❎", "error", "blocked"),
    Status.DONE: ("☑", GREEN_TICK, "✔", "✓", "🗹", "[x]", "done"),
}
# A cross may also mean "cancelled" or a ticked box, and blocked work may be waiting for an answer.
_AMBIGUOUS = ("✖", "✗", "✘", "❎", "blocked")
_MEANT = {mark: status for status, marks in _LOOKALIKES.items() for mark in marks}

KNOWN_MARK_PATTERN = f"[☐❓⚙❌☑{GREEN_TICK}][{SELECTORS}]?"
_SYMBOLS = r"""\[[^][\n]\]|[^\w\s*`"'(\[#>|,:\-–—➖“‘][^\w\s*]{0,11}+"""
_WORDS = "|".join(["x", *filter(str.isalpha, _MEANT)])
MARK_PATTERN = rf"(?:(?:{_SYMBOLS})(?:[ ]{KNOWN_MARK_PATTERN})?|(?:{_WORDS})\b)"
"""Anything written in place of a mark: a checkbox, a few symbols, two marks, or a status word."""


def is_known(mark: str) -> bool:
    """Whether this is one of the format's own marks, with or without a variation selector."""
    return re.fullmatch(KNOWN_MARK_PATTERN, mark) is not None


def is_ambiguous(mark: str) -> bool:
    """Whether `status_meant` only guesses the status of this mark."""
    return mark.rstrip(SELECTORS).lower() in _AMBIGUOUS


def status_meant(mark: str) -> Status | None:
    """The status that a mark stands for, however it is spelt. A missing mark means ☐."""
    return _MEANT.get(mark.rstrip(SELECTORS).lower()) if mark else Status.TODO
