/** Turns a diagram that has its coordinates into elements. */

import type { FromPicture } from "../src/messages";
import type { Conflict } from "../src/protocol";
import { joined, problemsText } from "../src/wording";
import type { Card, Diagram, Group } from "./diagram";
import { html, svg } from "./dom";
import type { Arrow, Box, Layout } from "./graph";

type Send = (message: FromPicture) => void;

/** Below this the text is too small, and the picture scrolls instead. */
const SMALLEST_SCALE = 0.75;

export function draw(diagram: Diagram, layout: Layout, send: Send): HTMLElement {
  const clashing = new Set(diagram.conflicts.flatMap((conflict) => conflict.ids));
  const lines = svg(
    "svg",
    { "aria-hidden": "true" },
    arrowHead(),
    ...layout.arrows.map(drawArrow),
    ...diagram.conflicts.flatMap((conflict) => drawConflict(conflict, layout)),
  );
  const canvas = html(
    "div",
    "canvas",
    ...[...layout.groups].map(([group, box]) => placed(drawGroup(group), box)),
    lines,
    ...[...layout.cards].map(([card, box]) => placed(drawCard(card, clashing, send), box)),
  );
  return placed(canvas, { ...layout, x: 0, y: 0 });
}

export function fit(canvas: HTMLElement, available: number): void {
  const scale = available / parseFloat(canvas.style.width);
  canvas.style.zoom = String(Math.min(1, Math.max(SMALLEST_SCALE, scale)));
}

function placed(element: HTMLElement, { x, y, width, height }: Box): HTMLElement {
  const sides = Object.entries({ left: x, top: y, width, height });
  for (const [name, pixels] of sides) element.style.setProperty(name, `${pixels}px`);
  return element;
}

function drawGroup({ title, owner }: Group): HTMLElement {
  const heading = html("h3", "", title);
  heading.title = owner?.tooltip ?? "";
  return html("section", "group", heading);
}

function drawCard(card: Card, clashing: Set<string>, send: Send): HTMLElement {
  const { errors, warnings } = card.problems;
  const top = html("span", "top", html("b", "name", card.name));
  if (errors + warnings > 0) {
    const badge = html("span", errors ? "count errors" : "count", String(errors || warnings));
    badge.title = problemsText(card.problems);
    top.append(badge);
  }
  top.append(html("span", "state", card.state ?? ""));
  const classes = joined(["card", card.state, clashing.has(card.id) && "conflict"], " ");
  const button = html("button", classes, top, html("span", "title", card.title));
  button.title = card.tooltip;
  button.dataset.id = card.id;
  button.addEventListener("click", () => {
    send(card.click);
  });
  return button;
}

function arrowHead(): Element {
  const size = { markerWidth: "8", markerHeight: "8", markerUnits: "userSpaceOnUse" };
  const marker = { id: "head", refX: "8", refY: "4", orient: "auto", ...size };
  return svg("marker", marker, svg("path", { d: "M0 0L8 4L0 8Z" }));
}

function drawArrow({ from, to, points }: Arrow): Element {
  return svg("polyline", {
    class: "arrow",
    points: points.map(({ x, y }) => `${x},${y}`).join(" "),
    "marker-end": "url(#head)",
    "data-from": from.id,
    "data-to": to.id,
  });
}

/** A bracket down the left side of the cards, with a tick to each. */
function drawConflict({ ids }: Conflict, layout: Layout): Element[] {
  const boxes = [...layout.cards].filter(([card]) => ids.includes(card.id)).map(([, box]) => box);
  const x = Math.min(...boxes.map((box) => box.x)) - 6;
  const steps = boxes.map((box) => `${x},${box.y + 14} ${box.x},${box.y + 14} ${x},${box.y + 14}`);
  return boxes.length > 1 ? [svg("polyline", { class: "clash", points: steps.join(" ") })] : [];
}
