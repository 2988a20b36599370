"""One mistake in a sound emoji plan, for `properties/test_safe_fixes.py`.

A task's own mark is never changed to another valid one, because the plan then has a new meaning.
"""

import re

from hypothesis import strategies as st

from tests.dialects.emoji.plans import FLAVOURS, THEN, in_flavour, plan
from tests.dialects.properties.mistake import one_file_broken, variations

NAME = "search/PLAN.md"
SCHEMA = plan("## ☑ Phase 1 Tables\n\n- ☑ Task 1.1 Create them\n", "☑")
BODY = """\
## ☑ Phase 1 Index <!-- agreed -->

- ☑ Task 1.1 .env holds the key
  - keeps accents
- ☑ Task 1.2 Store **all** words (depends on: Task 1.1)

## ❓ Phase 2 Design

- ❓ Task 2.1 ❌ icon or text

## ⚙️ Phase 3 Query

- ⚙️ Task 3.1 Look a word up (depends on: Phase 1 - Task 1.2) <!-- slow -->
- ❌ Task 3.2 Rank the hits
- ☐ Task 3.3 Page through them (depends on: Task 3.1 , Task 3.2)

## Notes

Measured on a laptop.
"""
COLON = plan(BODY, "⚙️", "⚙️ Phase 3", "⚙️ Task 3.1", "../schema/PLAN.md").replace(
    "⚙️ Task 3.1\n", "⚙️ Task 3.1\n**Owner:** Ann\n| risk | cost |\n|---|---|\n| tax | 2 |\n", 1
)

MARK = "(?:☐|❓|⚙️|❌|☑|✅)"
PART = rf"(?m)^(-|##) ({MARK}) (Task|Phase) ([\d.]+) "
IN_PLAN = [
    (PART, [r"* \2 \3 \4 ", r"### \2 \3 \4 ", r"  \1 \2 \3 \4 ", r"\1\2 \3 \4 ", r"\1 \2\3 \4 "]),
    (PART, [r"\1 \2 **\3 \4** ", r"\1 \3 \4 \2 ", r"\1 \2 \3 9\4 ", r"\1 ~ \3 \4 "]),
    (r"(?m)^- \S+ Task 3\.1", ["- Task 3.1", "- ⚙️ 3.1", "- [x] Step 3.1"]),
    (r"(?m)^- \S+ Task 2\.1", ["- Task 2.1", "- ❓ Tsak 2.1"]),
    (r"☑|✅", ["☑️", "✔", "[x]", "done"]),
    (r"(?m)(?<=^- )(?:☑|✅)", ["✗", "❎"]),
    (r"⚙️", ["⚙", "wip", "🔧"]),
    (r"(?<=- )❓", ["?", "blocked"]),
    (rf"(?m)(?<=# ){MARK}|(?<=: ){MARK}|(?<=\* ){MARK}", ["☐", "☑", "❓", ""]),
    (r"(?m)^## \S+ Phase.*\n", [""]),
    (r"(?<=words)\b|(?<=laptop\.)", ["\n* ☑ Task 1.7 was dropped", "\n- ☐ 1.5 GB of memory"]),
    (r"\*\*([\w ]+):\*\*(?! Ann)", [r"**\1**:", r"\1:", r"- \1:", lambda name: name[0].lower()]),
    (r"\n(?=\*\*(?:Created|Updated|Current))", [" ", ""]),
    (r"\n\*\*(Current \w+):\*\* (\S+) ", [r" **\1:** \2\n", r" **\1:**\n\2 "]),
    (r"\n\*\*Current (\w+):", [r" **Current\n\1:"]),
    (r"/PLAN\.md", ["", "/"]),
    (r"Phase 1 - ", ["", "Phase 2 - "]),
    (THEN, ["yesterday", ""]),
]


def _mistakes(flavour):
    """Without the checksum, whose finding would be left standing after every mistake."""
    sound = in_flavour(COLON, flavour).partition("<!-- checksum")[0]
    files = {"schema/PLAN.md": SCHEMA, NAME: sound}
    return one_file_broken(files, {NAME: variations(sound, IN_PLAN)})


MISTAKES = st.one_of(*map(_mistakes, FLAVOURS))


def meaning(project):
    """The lines that are not blank. Both ticks mean done, and the phase of a task is optional."""
    text = project.read(NAME).replace("✅", "☑").replace("Phase 1 - ", "")
    return [re.sub(r"\*\*| +", " ", line).split() for line in text.splitlines() if line]
