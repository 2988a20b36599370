/** Converts a diagram to a graph for the Eclipse Layout Kernel (ELK), and reads the result back. */

import ELK, { type ElkNode, type ElkPoint, type LayoutOptions } from "elkjs/lib/elk.bundled.js";
import { type Card, cardsOf, type Diagram, type Group } from "./diagram";

export const CARD = { width: 156, height: 72 };

/** A card with a reason has a line more. */
export function sizeOf(card: Card): typeof CARD {
  return card.reason ? { ...CARD, height: 89 } : CARD;
}

export interface Box extends ElkPoint {
  width: number;
  height: number;
}

export interface Arrow {
  from: Card;
  to: Card;
  points: ElkPoint[];
}

export interface Layout {
  width: number;
  height: number;
  cards: Map<Card, Box>;
  groups: Map<Group, Box>;
  arrows: Arrow[];
}

const elk = new ELK();
const ABSOLUTE = { "elk.json.shapeCoords": "ROOT", "elk.json.edgeCoords": "ROOT" };

export class Graph {
  /** Generated node ids, because a half-typed plan may repeat its own. */
  private readonly keys = new Map<Card | Group, string>();

  constructor(private readonly diagram: Diagram) {}

  card(card: Card, layoutOptions?: LayoutOptions): ElkNode {
    return { id: this.key(card), ...sizeOf(card), layoutOptions };
  }

  group(group: Group, layoutOptions: LayoutOptions): ElkNode {
    const children = group.cards.map((card, at) =>
      this.card(card, { "elk.position": `(${at},${at})` }),
    );
    return { id: this.key(group), children, layoutOptions };
  }

  async place(children: ElkNode[], options: LayoutOptions): Promise<Layout> {
    const links = linksOf(this.diagram);
    const edges = links.map(({ from, to }, index) => ({
      id: `edge${index}`,
      sources: [this.key(from)],
      targets: [this.key(to)],
    }));
    const layoutOptions = { ...ABSOLUTE, ...options };
    const root = await elk.layout<ElkNode>({ id: "root", layoutOptions, children, edges });
    const nodes = (root.children ?? []).flatMap((node) => [node, ...(node.children ?? [])]);
    const byKey = new Map(nodes.map((node) => [node.id, node]));
    const boxes = <T extends Card | Group>(items: T[]) =>
      new Map(items.map((item) => [item, boxOf(byKey.get(this.key(item)))]));
    return {
      ...boxOf(root),
      cards: boxes(cardsOf(this.diagram)),
      groups: boxes(this.diagram.groups),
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

  private key(item: Card | Group): string {
    const owner = ("cards" in item ? item.owner : undefined) ?? item;
    const key = this.keys.get(owner) ?? `node${this.keys.size}`;
    this.keys.set(owner, key);
    return key;
  }
}

function linksOf(diagram: Diagram): Omit<Arrow, "points">[] {
  const cards = [...cardsOf(diagram), ...diagram.groups.flatMap((group) => group.owner ?? [])];
  const firstById = new Map(cards.toReversed().map((card) => [card.id, card]));
  return cards.flatMap((to) =>
    [...new Set(to.dependsOn)]
      .flatMap((id) => firstById.get(id) ?? [])
      .map((from) => ({ from, to })),
  );
}

function boxOf({ x = 0, y = 0, width = 0, height = 0 }: Partial<Box> = {}): Box {
  return { x, y, width, height };
}
