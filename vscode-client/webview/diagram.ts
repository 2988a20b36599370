/** The cards and groups to draw, before layout. */

import type { FromPicture } from "../src/messages";
import { byWave } from "../src/parts";
import type { Conflict, Part, Problems, State, Unit } from "../src/protocol";
import { partName, partTooltip, unitTooltip } from "../src/wording";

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
}

export interface Group {
  title: string;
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
      cards: members.map(partCard),
    }));
    return { inWaves: groups.length > 0, groups, loose: loose.map(partCard), conflicts };
  }
  const groups = parts
    .filter((part) => part.parts.length > 0)
    .map((part) => ({
      title: partName(part),
      cards: part.parts.map(partCard),
      owner: partCard(part),
    }));
  const childless = parts.filter((part) => part.parts.length === 0);
  return { inWaves: false, groups, loose: childless.map(partCard), conflicts };
}

export function unitsDiagram(units: Unit[]): Diagram {
  const loose = units.map((unit): Card => {
    const { id, progress } = unit;
    return { ...unit, name: progress, tooltip: unitTooltip(unit), click: { kind: "unit", id } };
  });
  return { inWaves: false, groups: [], loose, conflicts: [] };
}

export function cardsOf({ groups, loose }: Diagram): Card[] {
  return [...groups.flatMap((group) => group.cards), ...loose];
}

function partCard(part: Part): Card {
  const { id } = part;
  return { ...part, name: id, tooltip: partTooltip(part), click: { kind: "part", id } };
}
