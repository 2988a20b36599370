"""What a dialect's `mistakes.py` supplies to `test_safe_fixes.py`.

- `MISTAKES`: a Hypothesis strategy of `Mistake`.
- `meaning(project)`: all that the plans say to their own tool, and their comments, as plain data.
"""

from typing import NamedTuple


class Mistake(NamedTuple):
    """A project's files with no error or warning, and the same files with one mistake put in."""

    sound: dict[str, str]
    broken: dict[str, str]
