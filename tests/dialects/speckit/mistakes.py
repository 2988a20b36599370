"""One mistake in a sound Spec Kit feature, for `properties/test_safe_fixes.py`."""

from tests.dialects.properties.mistake import one_file_broken, variations
from tests.dialects.speckit.samples import TASKS, feature

SOUND = feature(
    "## Phase 1: Totals",
    "- [X] T001 Add the table in db/cart.sql <!-- keep -->",
    "T002 [P] [US1] Test an empty cart in tests/test_total.py",
    "T003 [US1] Test a full cart in tests/test_total.py",
    "- [x] **T004** [P] [US2] Read the code in src/coupon.py",
    "T005 [US2] Sum the lines in src/total.py (depends on T001)",
    "  - Round down.",
    "",
    "**Total tasks**: 5",
)
IN_TASKS = [
    (r"- \[(.)\] ", [r"-[\1] ", r"[\1] ", r" [\1] ", r"- [\1 ] ", r"- [ \1] ", r"-[\1]", "- [P] "]),
    (r"- \[ \] ", ["- [] "]),
    (r"T003 ", ["T003 [P] ", "T003 **[P]** ", "T003 `[P]` ", "T002 "]),
    (r"T003 \[US1\]", ["T003 [US1] [P]", "T003 [US1][P]", "T003 [P][US1]"]),
    (r"on T001", ["on T010", "on T005"]),
    (r": 5", [": 4", ": 50"]),
]
MISTAKES = one_file_broken(SOUND, {TASKS: variations(SOUND[TASKS], IN_TASKS)})


def meaning(project):
    return project.read(TASKS)
