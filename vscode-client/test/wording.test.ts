import assert from "node:assert/strict";
import { test } from "node:test";
import { shortened, statusBarText, withoutIcons, workSummary } from "../src/wording";
import { part, unit } from "./units";

test("the summary counts the smallest live items once each", () => {
  const tasks = [part("a", "ready"), part("b", "failed"), part("c", "question"), part("d", "done")];
  const live = unit("live", "running", { parts: [part("phase", "running", { parts: tasks })] });
  const closed = unit("closed", "ready", { finished: true, parts: [part("e", "ready")] });
  assert.equal(workSummary([live, closed]), "1 ready · 2 stuck");
  assert.equal(workSummary([closed]), "All work is finished.");
  assert.equal(workSummary([]), "");
});

test("the status bar names the current work, or else what the unit waits for", () => {
  const waiting = unit("a", "waiting", { progress: "0/2 done", reason: "needs phase 9" });
  assert.equal(statusBarText(waiting), "0/2 done · waiting: needs phase 9");
  assert.equal(statusBarText({ ...waiting, current: "7 ready" }), "0/2 done · 7 ready");
  assert.equal(statusBarText(unit("Title", null)), "Title");
});

test("shortening keeps an emoji whole", () => {
  assert.equal(shortened("a👩‍👩‍👧bc", 3), "a👩‍👩‍👧…");
  assert.equal(shortened("abc", 3), "abc");
});

test("a plan's text is not drawn as an icon", () => {
  assert.equal(withoutIcons("run $(bug) for $5"), "run \\$(bug) for $5");
});
