/** The messages between the extension and the picture's webview. */

import type { Unit } from "./protocol";

export interface ToPicture {
  unit?: Unit;
  /** The unit, the units that it depends on, and those that depend on it. */
  neighbours: Unit[];
  /** The ids of the parts at the editor's cursor. */
  open: string[];
}

export type FromPicture = { kind: "ready" } | { kind: "part" | "unit"; id: string };

/** What VS Code keeps for the picture across a reload. */
export interface PictureState {
  unitId?: string;
}
