"""How Spec Kit's ids are spelt. These are not compiled here, so that detection can import them."""

WORD_START = r"(?<![A-Za-z0-9_])"
"""Unlike `\\b`, it lets Chinese or Japanese text touch an id."""
WORD_END = r"(?![A-Za-z0-9])"

# `T001`, `T-001`, `T012a`, `T001.1` or `T001-MIN`. But `T001-T003` and `T001-003` are ranges.
TASK_ID = (
    rf"T-?[0-9]{{1,9}}+(?:[A-Za-z][A-Za-z0-9]{{0,7}}+)?+"
    rf"(?:[-._](?!T-?[0-9]|[0-9]{{3}})[A-Za-z0-9]{{1,12}}+){{0,3}}{WORD_END}"
)
STORY_ID = r"US-?(?P<story>[0-9]{1,6})(?![0-9])"
REQUIREMENT_ID = rf"(?:N?FR|SC)-?[0-9]{{1,9}}+(?:[.-][0-9]{{1,2}}(?![0-9])){{0,3}}[a-z]?{WORD_END}"
RANGE_SIGN = r"[ \t]?(?:[-–—~〜]|\.\.\.?|…| through | to )[ \t]?"

TASK_START = (
    r"[ \t]*+(?P<heading>#{2,6}[ \t]++)?(?:[-*+]|[0-9]{1,9}[.)])[ \t]++"
    rf"\[(?P<mark>[^\]P\r\n])\][ \t]*+(?P<emphasis>[*_~`]{{0,5}})(?P<bracket>\[)?(?P<id>{TASK_ID})"
)
