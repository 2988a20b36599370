"""Plans with no mistake in them. A test makes the one that it needs."""

PHASE = ".planning/phases/01-bakery"

EMOJI = """\
# ☐ Plan: Bake the bread

**Depends On:** NONE

**Created:** 2026-03-01T09:00:00Z

**Updated:** 2026-03-01T09:00:00Z

**Current Phase:** ☐ Phase 1

**Current Task:** ☐ Task 1.1

## ☐ Phase 1 Dough

- ☐ Task 1.1 Feed the starter
- ☐ Task 1.2 Knead 🥖 麵團 (depends on: Task 1.1)

## ☐ Phase 2 Serve

- ☐ Task 2.1 Slice the loaf
"""

STALE = EMOJI.replace("## ☐ Phase 2", "## ☑ Phase 2")

_GSD = """\
---
phase: 01-bakery
plan: "{number:02}"
type: execute
wave: {wave}
depends_on: [{after}]
files_modified: [{file}]
autonomous: {autonomous}
requirements: [OVEN-01]
must_haves:
  truths: ["The loaf rises"]
  artifacts: []
  key_links: []
---

<objective>
Bake batch {number}
</objective>

<tasks>
<task type="auto">
  <name>Heat oven {number}</name>
  <files>{file}</files>
  <read_first>README.md</read_first>
  <action>Write the module and its tests.</action>
  <verify><automated>pytest</automated></verify>
  <acceptance_criteria>The tests pass.</acceptance_criteria>
  <done>The oven is hot.</done>
</task>
{more}</tasks>

<verification>The tests pass.</verification>
<success_criteria>There is bread.</success_criteria>
"""

# The wide characters before the value would expose a column counted in the wrong unit.
DECISION = """\
<task type="checkpoint:decision" gate="blocking" note="🥖麵\u2028é" auto_select="rye">
  <name>Choose the flour</name>
  <decision>Which flour?</decision>
  <context>It sets the taste.</context>
  <options>
    <option id="rye"><name>Rye</name><pros>Dark</pros><cons>Dense</cons></option>
    <option id="spelt"><name>Spelt</name><pros>Sweet</pros><cons>Dear</cons></option>
  </options>
  <resume-signal>Name one.</resume-signal>
</task>
"""


def gsd_name(number):
    return f"{PHASE}/01-{number:02}-PLAN.md"


def gsd(number, *, file=None, wave=1, after="", more=""):
    return _GSD.format(
        number=number,
        file=file or f"src/oven{number}.py",
        wave=wave,
        after=after,
        autonomous="false" if more else "true",
        more=more,
    )
