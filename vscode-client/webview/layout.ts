/** Chooses a layout: one band for each wave, parts nested inside their parents, or a grid. */

import type { Diagram } from "./diagram";
import { Graph, type Layout } from "./graph";
import { HEADING, inGrid, MARGIN } from "./grid";
import { scaleToFit, type Size, SMALLEST_READABLE } from "./scale";

const UNDER_HEADING = `[top=${HEADING},left=${MARGIN},bottom=${MARGIN},right=${MARGIN}]`;
const LAYERED = {
  "elk.algorithm": "layered",
  "elk.separateConnectedComponents": "false",
  "elk.spacing.nodeNode": "14",
  "elk.spacing.edgeEdge": "6",
  "elk.layered.spacing.edgeEdgeBetweenLayers": "6",
  "elk.layered.spacing.edgeNodeBetweenLayers": "14",
  "elk.layered.spacing.nodeNodeBetweenLayers": "24",
  "elk.layered.nodePlacement.strategy": "NETWORK_SIMPLEX",
};
const IN_FILE_ORDER = {
  "elk.layered.considerModelOrder.strategy": "NODES_AND_EDGES",
  "elk.layered.crossingMinimization.forceNodeModelOrder": "true",
};
// ELK fails on IN_FILE_ORDER inside a group, where each card's `elk.position` does the same job.
const BY_POSITION = { "elk.layered.crossingMinimization.semiInteractive": "true" };

type Direction = "DOWN" | "RIGHT";

/** Lays the diagram out from left to right, or from top to bottom if that fits the space better. */
export async function layOut(diagram: Diagram, space: Size): Promise<Layout> {
  const arrange = diagram.inWaves ? inWaves : nested;
  const right = await arrange(diagram, "RIGHT");
  if (scaleToFit(right, space) === 1) return right;
  const down = await arrange(diagram, "DOWN");
  // Scrolling down is easier than scrolling sideways, so height counts for less.
  const tall = { ...space, height: space.height * 2 };
  const best = scaleToFit(down, tall) > scaleToFit(right, tall) ? down : right;
  const widest = space.width / SMALLEST_READABLE;
  // Each waiting card names what it needs, so a task list can do without arrows that do not fit.
  const joinsCards = best.arrows.some(({ to }) => best.cards.has(to));
  const keepsArrows = joinsCards && scaleToFit(best, tall) >= SMALLEST_READABLE;
  return diagram.inWaves || keepsArrows ? best : inGrid(diagram, widest);
}

async function inWaves(diagram: Diagram, direction: Direction): Promise<Layout> {
  const graph = new Graph(diagram);
  const waves = [...diagram.groups.map((group) => group.cards), diagram.loose];
  const children = waves.flatMap((cards, wave) =>
    cards.map((card) => graph.card(card, { "elk.partitioning.partition": String(wave) })),
  );
  const sideways = direction === "RIGHT";
  const layout = await graph.place(children, {
    ...LAYERED,
    ...IN_FILE_ORDER,
    "elk.direction": direction,
    "elk.padding": UNDER_HEADING,
    "elk.partitioning.activate": "true",
    "elk.layered.spacing.nodeNodeBetweenLayers": sideways ? "36" : "48",
    "elk.layered.spacing.edgeNodeBetweenLayers": sideways ? "18" : "24",
  });
  for (const group of diagram.groups) {
    const boxes = group.cards.flatMap((card) => layout.cards.get(card) ?? []);
    const x = sideways ? Math.min(...boxes.map((box) => box.x)) - MARGIN : 0;
    const y = sideways ? 0 : Math.min(...boxes.map((box) => box.y)) - HEADING;
    const right = sideways
      ? Math.max(...boxes.map((box) => box.x + box.width)) + MARGIN
      : layout.width;
    const bottom = sideways
      ? layout.height
      : Math.max(...boxes.map((box) => box.y + box.height)) + MARGIN;
    layout.groups.set(group, { x, y, width: right - x, height: bottom - y });
  }
  return layout;
}

function nested(diagram: Diagram, direction: Direction): Promise<Layout> {
  const graph = new Graph(diagram);
  const children = [
    ...diagram.groups.map((group) =>
      graph.group(group, { ...LAYERED, ...BY_POSITION, "elk.padding": UNDER_HEADING }),
    ),
    ...diagram.loose.map((card) => graph.card(card)),
  ];
  return graph.place(children, {
    ...LAYERED,
    ...IN_FILE_ORDER,
    "elk.direction": direction,
    "elk.padding": "[top=1,left=1,bottom=1,right=1]",
    "elk.hierarchyHandling": "INCLUDE_CHILDREN",
  });
}
