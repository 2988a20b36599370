/** Shows the open plan's progress, and what is running, ready or stuck. */

import * as vscode from "vscode";
import { statusBarText, unitTooltip, withoutIcons } from "../wording";
import { stateIcon } from "./icons";
import type { Overviews } from "./overviews";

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
    const icon = unit.state ? stateIcon(unit.state).id : "checklist";
    item.text = `$(${icon}) ${withoutIcons(statusBarText(unit))}`;
    item.tooltip = unitTooltip(unit);
    item.show();
  });
  return vscode.Disposable.from(item, updates);
}
