"""The plans that the editors open."""

PHASE = ".planning/phases/01-lighthouse"

EMOJI = """\
# ☐ Plan: Restore the lighthouse

**Depends On:** NONE

**Created:** 2026-03-01T09:00:00Z

**Updated:** 2026-03-01T09:00:00Z

**Current Phase:** ☐ Phase 1

**Current Task:** ☐ Task 1.1

## ☐ Phase 1 Lamp

- ☐ Task 1.1 Polish the lens
- ☐ Task 1.2 Wire the lamp (depends on: Task 1.1)

## ☐ Phase 2 Tower

- ☐ Task 2.1 Paint the stripes (depends on: Phase 1 - Task 1.2)
"""

# The second phase claims to be done, though its task is not.
STALE_EMOJI = EMOJI.replace("## ☐ Phase 2", "## ☑ Phase 2")

GSD = """\
---
phase: 01-lighthouse
plan: {number:02}
type: execute
wave: {wave}
depends_on: [{after}]
files_modified: [{file}]
autonomous: {autonomous}
requirements: [LAMP-01]
must_haves:
  truths: ["Ships see the light"]
---

<objective>
{title}
</objective>

<tasks>
{task}
</tasks>
"""

WORK = """\
<task type="auto">
  <name>Write {file}</name>
  <files>{file}</files>
  <read_first>README.md</read_first>
  <action>Write the module and its tests.</action>
  <verify><automated>pytest</automated></verify>
  <acceptance_criteria>The tests pass.</acceptance_criteria>
  <done>The module works.</done>
</task>"""

# The wide characters before the mistake would expose a column counted in the wrong unit.
DECISION = """\
<task type="checkpoint:decision" note="🚀灯台" auto_select="halogne">
  <name>Choose the bulb</name>
  <decision>Which bulb?</decision>
  <options>
    <option id="halogen"><name>Halogen</name></option>
    <option id="led"><name>LED</name></option>
  </options>
  <resume-signal>Name one.</resume-signal>
</task>"""


def gsd(number, title, file, *, wave=1, after="", task=WORK):
    """One plan of the phase, as `{path: text}`."""
    text = GSD.format(
        number=number,
        title=title,
        file=file,
        wave=wave,
        after=after,
        autonomous="true" if task is WORK else "false",
        task=task.format(file=file),
    )
    return {gsd_path(number): text}


def gsd_path(number):
    return f"{PHASE}/01-{number:02}-PLAN.md"


def line_of(text, piece):
    return text[: text.index(piece)].count("\n") + 1


MISTYPED = gsd(1, "Light the lamp", "src/lamp.py", task=DECISION)

SOUND_PHASE = (
    gsd(1, "Light the lamp", "src/lamp.py")
    | gsd(2, "Sound the horn", "src/horn.py")
    | gsd(3, "Keep the log", "src/log.py", wave=2, after='"01-01"')
)
