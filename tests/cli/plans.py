"""Small plans with known findings."""

CLEAN = """\
# ⚙️ Plan: Lighthouse

**Depends On:** NONE
**Created:** 2026-05-04T08:00:00Z
**Updated:** 2026-05-04T08:00:00Z
**Current Phase:** ⚙️ Phase 1
**Current Task:** ⚙️ Task 1.1

## ⚙️ Phase 1 Lamp

- ⚙️ Task 1.1 Polish the lens
- ☐ Task 1.2 Wire the timer (depends on: Task 1.1)
"""
STALE = CLEAN.replace("## ⚙️", "## ☐")
"""One error, `stale-status`, with a safe fix."""
EMPTY_PHASE = CLEAN + "\n## ☐ Phase 2 Horn\n"
"""One warning, `empty-phase`."""
DONE = CLEAN.replace("⚙️", "☑").replace("☐", "☑").replace("☑ Task 1.1\n", "☑ Task 1.2\n")

PHASE = ".planning/phases/01-lamp"
FIRST, SECOND = f"{PHASE}/01-01-PLAN.md", f"{PHASE}/01-02-PLAN.md"


def gsd(number=1, *, wave=1, depends_on="", file=None, phase="01-lamp"):
    file = file or f"src/lamp{number}.py"
    return f"""\
---
phase: {phase}
plan: "{number:02}"
type: execute
wave: {wave}
depends_on: [{depends_on}]
files_modified:
  - {file}
autonomous: true
requirements: [LAMP-01]
must_haves:
  truths:
    - The lamp turns
---

<objective>Turn the lamp.</objective>

<tasks>
<task type="auto">
  <name>Drive the motor</name>
  <files>{file}</files>
  <read_first>{file}</read_first>
  <action>Add the function `turn`.</action>
  <verify><automated>pytest tests/test_lamp.py</automated></verify>
  <acceptance_criteria>- pytest exits 0</acceptance_criteria>
  <done>The lamp turns</done>
</task>
</tasks>
"""


SUMMARY = "---\nstatus: complete\n---\n\n# Summary\n\nThe lamp turns.\n"
NO_ACTION = gsd().replace("  <action>Add the function `turn`.</action>\n", "")
"""One error, `missing-task-element`."""
CONFLICT = {FIRST: gsd(1, file="src/lamp.py"), SECOND: gsd(2, file="src/lamp.py")}
"""`wave-file-conflict` in each, with an unsafe fix."""
FINISHED_WITH_A_MISTAKE = {FIRST: NO_ACTION, f"{PHASE}/01-01-SUMMARY.md": SUMMARY}
