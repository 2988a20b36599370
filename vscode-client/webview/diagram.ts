/** The cards and groups to draw, before layout. */

import type { FromPicture } from "../src/messages";
import { byWave, isFinished } from "../src/parts";
import type { Conflict, Part, Problems, State, Unit } from "../src/protocol";
import { partName, partTooltip, unitTooltip } from "../src/wording";

/** With more inner parts than this, a finished group is drawn as one card. */
const MANY_PARTS = 20;

export interface Card {
  id: string;
  name: string;
  title: string;
  tooltip: string;
  state: State | null;
  reason: string;
  problems: Problems;
  dependsOn: string[];
  click: FromPicture;
  /** Its position among the cards and groups beside it. */
  order: number;
}

export interface Group {
  title: string;
  order: number;
  cards: Card[];
  /** The part that contains the cards. A wave has none. */
  owner?: Card;
}

export interface Diagram {
  /** Whether the groups are waves, which are drawn in order. */
  inWaves: boolean;
  groups: Group[];
  loose: Card[];
  conflicts: Conflict[];
}

export function partsDiagram({ parts, conflicts }: Unit): Diagram {
  const { waves, loose } = byWave(parts);
  // Inner parts get cards of their own only if they have states.
  const inner = parts.flatMap((part) => part.parts);
  if (waves.length > 0 || !inner.some((part) => part.state)) {
    const groups = waves.map(([wave, members]) => ({
      title: `Wave ${wave}`,
      order: wave,
      cards: members.map(partCard),
    }));
    return { inWaves: groups.length > 0, groups, loose: loose.map(partCard), conflicts };
  }
  const folds = inner.length > MANY_PARTS && !parts.every(isFinished);
  const diagram: Diagram = { inWaves: false, groups: [], loose: [], conflicts };
  parts.forEach((part, order) => {
    const owner = partCard(part, order);
    const cards = folds && isFinished(part) ? [] : part.parts.map(partCard);
    if (cards.length > 0) diagram.groups.push({ title: partName(part), order, cards, owner });
    else diagram.loose.push(owner);
  });
  return diagram;
}

export function unitsDiagram(units: Unit[]): Diagram {
  const loose = units.map((unit, order): Card => {
    const { id, progress } = unit;
    return {
      ...unit,
      order,
      name: progress,
      tooltip: unitTooltip(unit),
      click: { kind: "unit", id },
    };
  });
  return { inWaves: false, groups: [], loose, conflicts: [] };
}

export function cardsOf({ groups, loose }: Diagram): Card[] {
  return [...groups.flatMap((group) => group.cards), ...loose];
}

function partCard(part: Part, order: number): Card {
  const { id } = part;
  return { ...part, order, name: id, tooltip: partTooltip(part), click: { kind: "part", id } };
}
