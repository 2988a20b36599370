/** Ways through a unit's tree of parts. */

import type { Part } from "./protocol";

export function everyPart(parts: Part[]): Part[] {
  return parts.flatMap((part) => [part, ...everyPart(part.parts)]);
}

/** The parts that have a wave, by wave and in order, and those that have none. */
export function byWave(parts: Part[]): { waves: [number, Part[]][]; loose: Part[] } {
  const numbers = [...new Set(parts.flatMap((part) => part.wave ?? []))].sort((a, b) => a - b);
  return {
    waves: numbers.map((wave) => [wave, parts.filter((part) => part.wave === wave)]),
    loose: parts.filter((part) => part.wave === null),
  };
}
