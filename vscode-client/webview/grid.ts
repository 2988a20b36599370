/** A layout without arrows, for long task lists: the groups from top to bottom, each a grid. */

import type { Card, Diagram } from "./diagram";
import { CARD, type Layout, sizeOf } from "./graph";

export const MARGIN = 10;
export const HEADING = 30;

export function inGrid({ groups, loose }: Diagram, space: number): Layout {
  const step = CARD.width + MARGIN;
  const columns = Math.max(1, Math.floor((space - MARGIN) / step));
  const width = columns * step + MARGIN;
  const layout: Layout = { width, height: 0, cards: new Map(), groups: new Map(), arrows: [] };
  const place = (cards: Card[]) => {
    for (let start = 0; start < cards.length; start += columns) {
      const row = cards.slice(start, start + columns);
      const height = Math.max(...row.map((card) => sizeOf(card).height));
      row.forEach((card, at) => {
        layout.cards.set(card, { x: MARGIN + at * step, y: layout.height, ...CARD, height });
      });
      layout.height += height + MARGIN;
    }
  };
  let pending: Card[] = [];
  for (const item of [...groups, ...loose].sort((a, b) => a.order - b.order)) {
    if (!("cards" in item)) {
      pending.push(item);
      continue;
    }
    place(pending);
    pending = [];
    const y = layout.height;
    layout.height += HEADING;
    place(item.cards);
    layout.groups.set(item, { x: 0, y, width, height: layout.height - y });
    layout.height += MARGIN;
  }
  place(pending);
  return layout;
}
