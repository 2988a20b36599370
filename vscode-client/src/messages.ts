/** What the extension and the picture's webview say to each other. */

import type { Unit } from "./protocol";

export interface ToPicture {
  unit?: Unit;
  /** The unit with those that it depends on and those that depend on it. */
  neighbours: Unit[];
}

export type FromPicture = { kind: "ready" } | { kind: "part" | "unit"; id: string };
