import assert from "node:assert/strict";
import { test } from "node:test";
import { partsAt } from "../src/parts";
import { at, part, unit } from "./units";

test("a part with a file of its own is open wherever the cursor is in that file", () => {
  const parts = [part("01", "ready", at("a.md", 2)), part("02", "ready", at("b.md", 2))];
  const phase = unit("phase", "ready", { parts });
  assert.deepEqual(partsAt(phase, "b.md", 0), ["02"]);
  assert.deepEqual(partsAt(phase, "other.md", 5), []);
});

test("parts that share a file are told apart by the cursor's line", () => {
  const tasks = [part("1.1", "done", at("a.md", 6)), part("1.2", "ready", at("a.md", 8))];
  const parts = [part("1", "ready", { ...at("a.md", 4), parts: tasks })];
  const plan = unit("plan", "ready", { uri: "a.md", parts });
  assert.deepEqual(
    [0, 4, 7, 9].map((line) => partsAt(plan, "a.md", line)),
    [[], ["1"], ["1", "1.1"], ["1", "1.2"]],
  );
});
