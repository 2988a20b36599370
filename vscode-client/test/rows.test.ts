import assert from "node:assert/strict";
import { test } from "node:test";
import { type Row, topRows } from "../src/views/rows";
import { part, readyParts, unit } from "./units";

/** The rows that are visible before the user expands or collapses any. */
function screen(rows: Row[], indent = ""): string[] {
  return rows.flatMap((row) => [
    `${indent}${row.label} | ${row.description ?? ""}`.replace(/ \| $/, ""),
    ...(row.expanded ? screen(row.children, `${indent}  `) : []),
  ]);
}

test("live work comes first with its causes, and finished work takes one row", () => {
  const history = Array.from({ length: 37 }, (_, index) => unit(`old${index}`, "done"));
  const next = unit("10-ship", "waiting", {
    reason: "needs phase 9",
    progress: "0/1 done",
    parts: [part("10-01", "waiting")],
  });
  const current = unit("09-cart", "running", {
    progress: "2/4 done",
    parts: [
      part("09-01", "done", { wave: 1 }),
      part("09-02", "done", { wave: 1 }),
      part("09-03", "ready", { wave: 2, title: "Add tax", parts: [part("task", null)] }),
      part("09-04", "waiting", { wave: 3, title: "Pay", reason: "needs 09-03" }),
    ],
  });
  assert.deepEqual(screen(topRows([...history, next, current])), [
    "09-cart | 2/4 done · running",
    "  Wave 2",
    "    09-03 | ready · Add tax",
    "  Wave 3",
    "    09-04 | waiting: needs 09-03 · Pay",
    "  Finished | 2",
    "10-ship | waiting: needs phase 9 · 0/1 done",
    "Finished | 37",
  ]);
});

test("a unit that would push others off the first screen starts collapsed", () => {
  const sizes = [20, 20, 3];
  const units = sizes.map((size, at) => unit(`u${at}`, "ready", { parts: readyParts(size) }));
  assert.deepEqual(
    topRows(units).map((row) => row.expanded),
    [true, false, true],
  );
});

test("when the screen is full, waiting work is folded so that ready and stuck work shows", () => {
  const waiting = Array.from({ length: 20 }, (_, at) => part(`w${at}`, "waiting", { wave: at }));
  const units = [
    unit("a", "running", { parts: [part("a1", "ready", { wave: 1 }), ...waiting] }),
    unit("b", "halted", { parts: [part("b1", "halted", { wave: 1, reason: "no disk" })] }),
  ];
  assert.deepEqual(screen(topRows(units)), [
    "a | running",
    "  a1 | ready",
    "  Waiting | 20",
    "b | halted",
    "  b1 | halted: no disk",
  ]);
});

test("when the screen is full, only the first group that can start is expanded", () => {
  const groups = ["a", "b", "c"].map((id) => part(id, "ready", { parts: readyParts(12) }));
  const [row] = topRows([unit("u", "ready", { parts: groups })]);
  assert.deepEqual(
    row?.children.map(({ expanded }) => expanded),
    [true, false, false],
  );
});

test("a long name makes room for the cause", () => {
  const waiting = unit("11-annotation-store-and-enums", "waiting", { reason: "needs phase 10" });
  assert.deepEqual(screen(topRows([waiting])), ["11-annot… | waiting: needs phase 10"]);
});

test("stuck work comes before work that has not started", () => {
  const units = [unit("a", null), unit("b", "ready"), unit("c", "failed")];
  assert.deepEqual(screen(topRows(units)), ["c | failed", "b | ready", "a"]);
});

test("with nothing live, the finished units are listed", () => {
  assert.deepEqual(screen(topRows([unit("a", "done")])), ["Finished | 1", "  a"]);
});

test("parts with the same id get rows with different ids", () => {
  const [row] = topRows([unit("a", "ready", { parts: [part("x", "ready"), part("x", "ready")] })]);
  assert.equal(new Set(row?.children.map(({ id }) => id)).size, 2);
});
