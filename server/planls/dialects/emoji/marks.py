"""The five statuses, and the marks that people write for them."""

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
    Status.TODO: ("☐", "□", "◻", "⬜", "🔲", "[ ]"),
    Status.QUESTION: ("❓", "❔", "?", "？"),
    Status.DOING: ("⚙",),
    Status.ERROR: ("❌", "✖", "✗", "✘", "❎"),
    Status.DONE: ("☑", GREEN_TICK, "✔", "✓", "🗹", "[x]", "[X]"),
}
_MEANT = {mark: status for status, marks in _LOOKALIKES.items() for mark in marks}

KNOWN_MARK_PATTERN = f"[☐❓⚙❌☑{GREEN_TICK}][{SELECTORS}]?"
MARK_PATTERN = r"""(?:\[[ xX]\]|[^\w\s*`"'(\[#>|,:\-–—➖“‘][^\w\s*]{0,11}+)"""
"""Whatever stands where a mark belongs: a checkbox, or a few symbols that are not punctuation."""


def status_meant(mark: str) -> Status | None:
    """The status that a mark stands for, however it is spelt. A mark left out means to do."""
    return _MEANT.get(mark.rstrip(SELECTORS)) if mark else Status.TODO
