"""One mistake in a sound ghs bundle, for `properties/test_safe_fixes.py`."""

import re

from tests.dialects.ghs.samples import CARD, CONTRACT, G3, ID, PLAN, REVIEW, STATUS, review, status
from tests.dialects.properties.mistake import IN_JSON, json_meaning, one_file_broken, variations

SECOND_CARD = """
### Task 2: Page the list <!-- last -->
- Files: src/pages.ts
- Points: Ten to a page.
  - file: keep its name
  - Use this setting:

```yaml
files: [rooms]
points: 10
```

- Anchors:
  - test_pages: page 2 begins with room 11
  - test_label: the label reads 页：2
"""
SOUND = {
    STATUS: status("revising", G3),
    PLAN: CONTRACT + CARD + SECOND_CARD,
    REVIEW: review("FAIL", medium=2),
}

IN_STATUS = [(ID, ["2026-04-02-room", f".ghs/plans/{ID}"]), ("revising", ["revised", "Revising"])]
IN_PLAN = [
    (r"(?m)^- (Files|Points|Anchors):", [r"\1:", r"* \1:", r"  - \1:", r"- **\1:**", r"- \1："]),
    (r"(?m)^- (Files|Points|Anchors):", [r"- **\1:", r"- \1", lambda label: label[0].lower()]),
    (r"(?m)^- (?:Files|Points|Anchors):.*\n", ["", r"\g<0>\n"]),
    (r"(?m)^(  - test_order): ", [r"\1：", r"\1 "]),
    (r"### Task (\d): ", [r"#### Task \1: ", r"## Task \1: ", r"### Task \1：", "### Task 3: "]),
    (r"(?m)^> SCOPE.*\n", ["", "> Scope contract\n"]),
    (r"(?m)^## (\w)(\w)", [r"## \2\1", r"### \1\2"]),
    (r"\A", ["<<<PLAN_START>>>\n", "Here is the plan.\n<<<PLAN_START>>>\n"]),
    (r"\Z", ["<<<PLAN_END>>>\n", "<<<PLAN_END>>>\nDone!\n", "PLAN DESIGN COMPLETE\n"]),
    (r"\Z", ["QUESTION: which page size?\n"]),
]
IN_REVIEW = [
    (r"(?<=: )\d(?= items)", ["0", "1", "3"]),
    (r"Medium #2: ", ["", "Severe #1: "]),
    (r"### Medium #2.*\n", ["", r"\g<0>### Notes\n"]),
    (r"(?m)^FAIL", ["PASS", ""]),
    (r"\Z", ["<<<REVIEW_END>>>\n"]),
]
MISTAKES = one_file_broken(
    SOUND,
    {
        STATUS: variations(SOUND[STATUS], IN_JSON + IN_STATUS),
        PLAN: variations(SOUND[PLAN], IN_PLAN),
        REVIEW: variations(SOUND[REVIEW], IN_REVIEW),
    },
)


def meaning(project):
    """The status file's data, and the other files' lines. The contract's wording is free."""
    texts = (re.sub("(?<=SCOPE CONTRACT).*", "", project.read(name)) for name in (PLAN, REVIEW))
    lines = [[line for line in text.splitlines() if line] for text in texts]
    return json_meaning(project.read(STATUS)), lines
