/** Builders for the server's answers. */

import type { Part, State, Unit } from "../src/protocol";

const problems = { errors: 0, warnings: 0 };

export function at(uri: string, line: number): Pick<Part, "location"> {
  const start = { line, character: 0 };
  return { location: { uri, range: { start, end: start } } };
}

export function part(id: string, state: State | null, more: Partial<Part> = {}): Part {
  const empty = { title: "", reason: "", detail: "", wave: null, dependsOn: [], parts: [] };
  return { id, state, canChangeStatus: false, problems, ...empty, ...at(id, 0), ...more };
}

export function unit(id: string, state: State | null, more: Partial<Unit> = {}): Unit {
  const empty = { reason: "", progress: "", current: "", dependsOn: [], conflicts: [], parts: [] };
  const finished = state === "done";
  return { id, title: id, dialect: "any", state, finished, problems, uri: null, ...empty, ...more };
}

export function readyParts(number: number, more: Partial<Part> = {}): Part[] {
  return Array.from({ length: number }, (_, index) => part(`p${index}`, "ready", more));
}
