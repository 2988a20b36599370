/** Problem counts at the right edge of a row, where a long title cannot push them out of sight. */

import * as vscode from "vscode";
import type { Problems } from "../protocol";

const SCHEME = "planls-problems";

/** VS Code decorates a row by its URI, so the level and the count are encoded in a URI. */
export function badgeUri({ errors, warnings }: Problems): vscode.Uri | undefined {
  if (errors + warnings === 0) return undefined;
  const path = errors > 0 ? "/error" : "/warning";
  return vscode.Uri.from({ scheme: SCHEME, path, query: String(errors || warnings) });
}

export function provideBadges(): vscode.Disposable {
  return vscode.window.registerFileDecorationProvider({
    provideFileDecoration({ scheme, path, query }) {
      if (scheme !== SCHEME) return undefined;
      const colour = new vscode.ThemeColor(`list.${path.slice(1)}Foreground`);
      // A badge holds two characters.
      return new vscode.FileDecoration(query.length > 1 ? "9+" : query, undefined, colour);
    },
  });
}
