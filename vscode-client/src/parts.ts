/** Queries over a unit's tree of parts. */

import type { Part, State, Unit } from "./protocol";

/** The states in which work cannot go on until someone steps in. */
const STUCK: (State | null)[] = ["question", "blocked", "failed", "halted", "unconfirmed"];

export function isStuck({ state }: Part | Unit): boolean {
  return STUCK.includes(state);
}

export function isFinished({ state }: Part): boolean {
  return state === "done" || state === "superseded";
}

export function everyPart(parts: Part[]): Part[] {
  return parts.flatMap((part) => [part, ...everyPart(part.parts)]);
}

/** The smallest pieces of work that have a state, such as a plan's tasks but not its phases. */
export function workItems(parts: Part[]): Part[] {
  return everyPart(parts).filter((part) => part.state && !part.parts.some(({ state }) => state));
}

/** The parts grouped by wave, in order, and the parts that have no wave. */
export function byWave(parts: Part[]): { waves: [number, Part[]][]; loose: Part[] } {
  const numbers = [...new Set(parts.flatMap((part) => part.wave ?? []))].sort((a, b) => a - b);
  return {
    waves: numbers.map((wave) => [wave, parts.filter((part) => part.wave === wave)]),
    loose: parts.filter((part) => part.wave === null),
  };
}

/** The ids of the parts that contain this line of a document, outermost first. */
export function partsAt(unit: Unit, uri: string, line: number): string[] {
  const find = (parts: Part[], parentUri: string | null): string[] => {
    const inFile = parts.filter(({ location }) => location.uri === uri);
    const started = inFile
      .filter(({ location }) => location.range.start.line <= line)
      .sort((a, b) => a.location.range.start.line - b.location.range.start.line);
    const hasOwnFile = inFile.length === 1 && parentUri !== uri;
    const part = hasOwnFile ? inFile[0] : started.at(-1);
    return part ? [part.id, ...find(part.parts, uri)] : [];
  };
  return find(unit.parts, unit.uri);
}
