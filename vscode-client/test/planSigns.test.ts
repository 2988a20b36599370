import assert from "node:assert/strict";
import { test } from "node:test";
import { looksLikePlan } from "../src/server/planSigns";

const PLAN = "Pasted:\n# ☐ Plan: Paint the fence\n";

test("a plan is known by its path, or by its text even before it is saved", () => {
  assert.ok(looksLikePlan("/p/.planning/phases/01-a/01-01-PLAN.md", ""));
  assert.ok(looksLikePlan("/p/notes.md", PLAN));
  assert.ok(looksLikePlan(undefined, PLAN));
});

test("ordinary files, and source code that quotes a plan, are no plans", () => {
  assert.ok(!looksLikePlan("/p/plan.md", "# Plan\n- [ ] Buy paint\n"));
  assert.ok(!looksLikePlan("/p/test_plans.py", PLAN));
});
