/** Turns a laid-out diagram into HTML and SVG elements. */

import type { FromPicture } from "../src/messages";
import type { Conflict } from "../src/protocol";
import { joined, problemsText } from "../src/wording";
import type { Card, Diagram, Group } from "./diagram";
import { html, svg } from "./dom";
import type { Arrow, Box, Layout } from "./graph";

type Send = (message: FromPicture) => void;

export function draw(diagram: Diagram, layout: Layout, send: Send): HTMLElement {
  const conflicting = new Set(diagram.conflicts.flatMap((conflict) => conflict.ids));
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
    ...[...layout.cards].map(([card, box]) => placed(drawCard(card, conflicting, send), box)),
  );
  return placed(canvas, { ...layout, x: 0, y: 0 });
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

function drawCard(card: Card, conflicting: Set<string>, send: Send): HTMLElement {
  const { errors, warnings } = card.problems;
  const top = html("span", "top", html("b", "name", card.name));
  if (errors + warnings > 0) {
    const badge = html("span", errors ? "count errors" : "count", String(errors || warnings));
    badge.title = problemsText(card.problems);
    top.append(badge);
  }
  top.append(html("span", "state", card.state ?? ""));
  const classes = joined(["card", card.state, conflicting.has(card.id) && "conflict"], " ");
  const button = html("button", classes, top, html("span", "title", card.title));
  if (card.reason) button.append(html("span", "reason", card.reason));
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

/** A bracket that joins the cards: above them if they form a row, otherwise on their left. */
function drawConflict({ ids }: Conflict, layout: Layout): Element[] {
  const boxes = [...layout.cards].filter(([card]) => ids.includes(card.id)).map(([, box]) => box);
  const left = Math.min(...boxes.map((box) => box.x)) - 6;
  const top = Math.min(...boxes.map((box) => box.y)) - 6;
  const inRow = boxes.every((box) => box.y < top + box.height);
  const steps = boxes.map(({ x, y }) =>
    inRow
      ? `${x + 14},${top} ${x + 14},${y} ${x + 14},${top}`
      : `${left},${y + 14} ${x},${y + 14} ${left},${y + 14}`,
  );
  return boxes.length > 1 ? [svg("polyline", { class: "clash", points: steps.join(" ") })] : [];
}
