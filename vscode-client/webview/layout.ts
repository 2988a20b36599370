/** The two arrangements: waves side by side, and parts inside the parts that hold them. */

import type { Diagram } from "./diagram";
import { CARD, Graph, type Layout } from "./graph";

const MARGIN = 10;
const HEADING = 30;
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

export async function layOut(diagram: Diagram): Promise<Layout> {
  if (diagram.columns) return inColumns(diagram);
  // A panel is tall: a long chain reads best downwards, and a wide fan sideways.
  const [down, right] = [await nested(diagram, "DOWN"), await nested(diagram, "RIGHT")];
  return down.width < right.width ? down : right;
}

async function inColumns(diagram: Diagram): Promise<Layout> {
  const graph = new Graph(diagram);
  const columns = [...diagram.groups.map((group) => group.cards), diagram.loose];
  const children = columns.flatMap((cards, column) =>
    cards.map((card) => graph.card(card, { "elk.partitioning.partition": String(column) })),
  );
  const layout = await graph.place(children, {
    ...LAYERED,
    ...IN_FILE_ORDER,
    "elk.direction": "RIGHT",
    "elk.padding": UNDER_HEADING,
    "elk.partitioning.activate": "true",
    "elk.layered.spacing.nodeNodeBetweenLayers": "40",
    "elk.layered.spacing.edgeNodeBetweenLayers": "20",
  });
  for (const group of diagram.groups) {
    const lefts = group.cards.flatMap((card) => layout.cards.get(card)?.x ?? []);
    const x = Math.min(...lefts) - MARGIN;
    const width = Math.max(...lefts) + CARD.width + MARGIN - x;
    layout.groups.set(group, { x, y: 0, width, height: layout.height });
  }
  return layout;
}

function nested(diagram: Diagram, direction: "DOWN" | "RIGHT"): Promise<Layout> {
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
