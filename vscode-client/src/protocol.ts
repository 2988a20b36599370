/** The answer to `planls/overview`, which docs/protocol.md describes. All its text is plain. */

import type { Location } from "vscode-languageclient";

export type State =
  | "ready"
  | "waiting"
  | "running"
  | "question"
  | "blocked"
  | "failed"
  | "halted"
  | "unconfirmed"
  | "done"
  | "superseded";

export interface Problems {
  errors: number;
  warnings: number;
}

/** A plan in a phase, a phase or task in a plan, a step of a change. */
export interface Part {
  id: string;
  title: string;
  state: State | null;
  /** Why it is in this state. */
  reason: string;
  canChangeStatus: boolean;
  detail: string;
  wave: number | null;
  /** The ids of other parts of the same unit. */
  dependsOn: string[];
  location: Location;
  problems: Problems;
  parts: Part[];
}

/** Parts that may run at the same time and write the same files. */
export interface Conflict {
  ids: string[];
  paths: string[];
}

/** One piece of work, such as a phase or a whole plan. */
export interface Unit {
  id: string;
  dialect: string;
  title: string;
  state: State | null;
  reason: string;
  /** A finished unit may come without its parts. */
  finished: boolean;
  progress: string;
  current: string;
  problems: Problems;
  uri: string | null;
  /** The ids of other units. */
  dependsOn: string[];
  conflicts: Conflict[];
  parts: Part[];
}
