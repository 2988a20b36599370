import assert from "node:assert/strict";
import { test } from "node:test";
import type { Part } from "../src/protocol";
import { partsDiagram } from "../webview/diagram";
import { layOut } from "../webview/layout";
import { initialScale, scaleToFit, SMALLEST_READABLE } from "../webview/scale";
import { part, readyParts, unit } from "./units";

/** Half of the editor area of a 1440 by 900 window. */
const PANEL = { width: 520, height: 720 };

function lay(parts: Part[]) {
  return layOut(partsDiagram(unit("phase", "ready", { parts })), PANEL);
}

function chain(length: number): Part[] {
  return Array.from({ length }, (_, at) =>
    part(`p${at}`, "ready", { wave: at + 1, dependsOn: [`p${at - 1}`] }),
  );
}

test("a few waves are columns", async () => {
  const [first, second] = (await lay(chain(2))).groups.values();
  assert.ok(first && second);
  assert.equal(first.y, second.y);
  assert.ok(first.x + first.width < second.x);
});

test("many waves are rows, all within the panel's width", async () => {
  const layout = await lay(chain(6));
  const bands = [...layout.groups.values()];
  assert.ok(layout.width <= PANEL.width);
  assert.equal(layout.arrows.length, 5);
  assert.ok(
    bands.slice(1).every(({ y }, at) => y >= (bands[at]?.y ?? 0) + (bands[at]?.height ?? 0)),
  );
});

test("a repeated id and a cycle are still drawn", async () => {
  const cycle = [
    part("a", "blocked", { dependsOn: ["b"] }),
    part("b", "blocked", { dependsOn: ["a"] }),
  ];
  const layout = await lay([...readyParts(2, { id: "x", wave: 1 }), ...cycle]);
  assert.deepEqual([layout.cards.size, layout.arrows.length], [4, 2]);
});

test("text starts readable, and only Fit shrinks it further", () => {
  const wide = { width: 2080, height: 100 };
  assert.equal(initialScale(wide, PANEL) * 12, 11);
  assert.equal(scaleToFit(wide, PANEL), 0.25);
  assert.equal(initialScale({ width: 100, height: 5000 }, PANEL), 1);
});

test("a long task list is a grid in file order, and a finished group is one card", async () => {
  const layout = await lay([
    part("a", "done", { parts: readyParts(30, { state: "done" }) }),
    part("b", "ready", { parts: readyParts(9), dependsOn: ["a"] }),
    part("c", "waiting"),
  ]);
  const placed = [...layout.cards].sort(([, a], [, b]) => a.y - b.y || a.x - b.x);
  const ids = readyParts(9).map(({ id }) => id);
  assert.deepEqual(
    placed.map(([card]) => card.id),
    ["a", ...ids, "c"],
  );
  assert.equal(new Set(placed.map(([, box]) => box.y)).size, 5);
  assert.ok(scaleToFit(layout, PANEL) >= SMALLEST_READABLE);
});
