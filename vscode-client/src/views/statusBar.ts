/** The active plan's current task, or else its progress. */

import * as vscode from "vscode";
import { joined, problemsText, withoutIcons } from "../wording";
import type { Overviews } from "./overviews";

const LONGEST = 48;

export function createStatusBar(overviews: Overviews): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("progress", vscode.StatusBarAlignment.Left);
  item.name = "Plan Progress";
  item.command = "planls.showPicture";
  const updates = overviews.onDidChange(() => {
    const unit = overviews.active;
    if (!unit) {
      item.hide();
      return;
    }
    const text = joined([unit.progress, shortened(unit.current)]) || shortened(unit.title);
    item.text = `$(checklist) ${withoutIcons(text)}`;
    item.tooltip = joined([unit.title, unit.current, problemsText(unit.problems)], "\n");
    item.show();
  });
  return vscode.Disposable.from(item, updates);
}

function shortened(text: string): string {
  const letters = Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
  return letters.length > LONGEST ? `${letters.slice(0, LONGEST - 1).join("")}…` : text;
}
