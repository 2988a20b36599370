/** Gives a diagram its coordinates, with the Eclipse Layout Kernel. */

import ELK, { type ElkNode, type ElkPoint, type LayoutOptions } from "elkjs/lib/elk.bundled.js";
import { type Card, cardsOf, type Diagram, type Group } from "./diagram";

const CARD = { width: 164, height: 72 };
const PADDING = 10;
const HEADING = 30;
const SPACING = {
  "elk.spacing.nodeNode": "20",
  "elk.layered.spacing.nodeNodeBetweenLayers": "28",
  "elk.layered.spacing.edgeNodeBetweenLayers": "16",
  // Cards that share a dependency share its line.
  "elk.layered.mergeEdges": "true",
  "elk.layered.nodePlacement.bk.fixedAlignment": "BALANCED",
};
const COMMON = {
  ...SPACING,
  "elk.algorithm": "layered",
  "elk.separateConnectedComponents": "false",
  "elk.json.shapeCoords": "ROOT",
  "elk.json.edgeCoords": "ROOT",
  "elk.padding": "[top=1,left=1,bottom=1,right=1]",
};

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Layout {
  width: number;
  height: number;
  cards: Map<Card, Box>;
  groups: Map<Group, Box>;
  arrows: { from: Card; to: Card; points: ElkPoint[] }[];
}

const elk = new ELK();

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
    cards.map((card) => graph.node(card, { "elk.partitioning.partition": String(column) })),
  );
  const layout = await graph.place(children, {
    "elk.direction": "RIGHT",
    "elk.partitioning.activate": "true",
    "elk.layered.considerModelOrder.strategy": "NODES_AND_EDGES",
    "elk.layered.spacing.nodeNodeBetweenLayers": "48",
    "elk.layered.spacing.edgeNodeBetweenLayers": "24",
    "elk.padding": `[top=${HEADING},left=${PADDING},bottom=${PADDING},right=${PADDING}]`,
  });
  for (const group of diagram.groups) {
    const lefts = group.cards.flatMap((card) => layout.cards.get(card)?.x ?? []);
    const x = Math.min(...lefts) - PADDING;
    const width = Math.max(...lefts) + CARD.width + PADDING - x;
    layout.groups.set(group, { x, y: 0, width, height: layout.height });
  }
  return layout;
}

function nested(diagram: Diagram, direction: string): Promise<Layout> {
  const graph = new Graph(diagram);
  const padding = `[top=${HEADING},left=${PADDING},bottom=${PADDING},right=${PADDING}]`;
  const groups = diagram.groups.map((group) => ({
    id: graph.key(group.owner ?? group),
    children: group.cards.map((card) => graph.node(card)),
    layoutOptions: { ...SPACING, "elk.padding": padding },
  }));
  return graph.place([...groups, ...diagram.loose.map((card) => graph.node(card))], {
    "elk.direction": direction,
    "elk.hierarchyHandling": "INCLUDE_CHILDREN",
  });
}

/** A diagram in ELK's terms. It gets keys of its own, as a half-typed plan may repeat an id. */
class Graph {
  private readonly keys = new Map<Card | Group, string>();

  constructor(private readonly diagram: Diagram) {}

  key(item: Card | Group): string {
    const key = this.keys.get(item) ?? `node${this.keys.size}`;
    this.keys.set(item, key);
    return key;
  }

  node(card: Card, layoutOptions?: LayoutOptions): ElkNode {
    return { id: this.key(card), ...CARD, layoutOptions };
  }

  async place(children: ElkNode[], options: LayoutOptions): Promise<Layout> {
    const links = this.links();
    const edges = links.map(({ from, to }, index) => ({
      id: `edge${index}`,
      sources: [this.key(from)],
      targets: [this.key(to)],
    }));
    const graph: ElkNode = {
      id: "root",
      layoutOptions: { ...COMMON, ...options },
      children,
      edges,
    };
    const root = await elk.layout(graph);
    const nodes = (root.children ?? []).flatMap((node) => [node, ...(node.children ?? [])]);
    const boxes = new Map(nodes.map((node) => [node.id, boxOf(node)]));
    const placed = <T>(items: T[], keyed: (item: T) => Card | Group) =>
      new Map(
        items.flatMap((item) => {
          const box = boxes.get(this.key(keyed(item)));
          return box ? [[item, box] as const] : [];
        }),
      );
    return {
      ...boxOf(root),
      cards: placed(cardsOf(this.diagram), (card) => card),
      groups: placed(this.diagram.groups, (group) => group.owner ?? group),
      arrows: links.map((link, index) => ({
        ...link,
        points: (root.edges?.[index]?.sections ?? []).flatMap((section) => [
          section.startPoint,
          ...(section.bendPoints ?? []),
          section.endPoint,
        ]),
      })),
    };
  }

  private links(): { from: Card; to: Card }[] {
    const owners = this.diagram.groups.flatMap((group) => group.owner ?? []);
    const cards = [...cardsOf(this.diagram), ...owners];
    const byId = new Map(cards.toReversed().map((card) => [card.id, card]));
    return cards.flatMap((to) =>
      [...new Set(to.dependsOn)].flatMap((id) => byId.get(id) ?? []).map((from) => ({ from, to })),
    );
  }
}

function boxOf({ x = 0, y = 0, width = 0, height = 0 }: ElkNode): Box {
  return { x, y, width, height };
}
