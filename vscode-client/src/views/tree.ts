/** The Plans view. */

import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import { count, workSummary } from "../wording";
import { badgeUri, provideBadges } from "./badges";
import { stateIcon } from "./icons";
import type { Overviews } from "./overviews";
import { type Row, topRows, unitChildren } from "./rows";

const VIEW_ID = "planls.plans";
const WAS_VISIBLE = "plansViewVisible";
const BATCH_PAUSE_MS = 50;
const { Collapsed, Expanded, None } = vscode.TreeItemCollapsibleState;

export function createPlansView(overviews: Overviews, memory: vscode.Memento): vscode.Disposable {
  const redraw = new vscode.EventEmitter<void>();
  let drawn = "";
  const view = vscode.window.createTreeView<Row>(VIEW_ID, {
    showCollapseAll: true,
    treeDataProvider: {
      onDidChangeTreeData: redraw.event,
      getChildren: async (row) => {
        if (!row) return topRows(overviews.units);
        await pauseOncePerBatch();
        if (!row.unit?.finished) return row.children;
        const unit = await overviews.withParts(row.unit.id);
        return unit ? unitChildren(unit) : [];
      },
      getTreeItem: treeItem,
    },
  });
  const updates = overviews.onDidChange(() => {
    // A redraw takes a row's buttons away from under the mouse, so it must not come needlessly.
    const latest = JSON.stringify(overviews.units);
    if (latest === drawn) return;
    drawn = latest;
    redraw.fire();
    const errors = overviews.units.reduce((sum, unit) => sum + unit.problems.errors, 0);
    const tooltip = `${count(errors, "error")} in plans`;
    // VS Code keeps showing the last badge if it is set to undefined, but hides a zero.
    view.badge = { value: errors, tooltip: errors > 0 ? tooltip : "" };
    view.message = workSummary(overviews.units);
  });
  return vscode.Disposable.from(
    view,
    redraw,
    updates,
    provideBadges(),
    reopenAfterReload(view, memory),
  );
}

/** VS Code restores the side bar before the extension has said that this view exists. */
function reopenAfterReload(view: vscode.TreeView<Row>, memory: vscode.Memento): vscode.Disposable {
  if (memory.get(WAS_VISIBLE)) {
    void vscode.commands.executeCommand(`${VIEW_ID}.focus`, { preserveFocus: true });
  }
  return view.onDidChangeVisibility(({ visible }) => memory.update(WAS_VISIBLE, visible));
}

let pause: Promise<void> | undefined;

/**
 * VS Code asks for the children of several rows in one batch, and sets a timer for each row. If the
 * answer arrives before all of those have fired, it shows a row with another row's children.
 */
function pauseOncePerBatch(): Promise<void> {
  pause ??= sleep(BATCH_PAUSE_MS).then(() => {
    setImmediate(() => (pause = undefined));
  });
  return pause;
}

function treeItem(row: Row): vscode.TreeItem {
  const { unit, part } = row;
  const canExpand = row.children.length > 0 || unit?.finished;
  const item = new vscode.TreeItem(
    row.label,
    canExpand ? (row.expanded ? Expanded : Collapsed) : None,
  );
  item.id = row.id;
  item.description = row.description;
  item.tooltip = row.tooltip;
  const work = part ?? unit;
  item.iconPath = work ? stateIcon(work.state) : groupIcon(row);
  item.resourceUri = work && badgeUri(work.problems);
  // package.json shows a row's buttons by this value.
  if (part?.canChangeStatus) item.contextValue = "changeable";
  else if (unit && canExpand) item.contextValue = "drawable";
  const uri = part?.location.uri ?? unit?.uri;
  if (uri) {
    const place = [uri, part?.location.range.start];
    item.command = { command: "planls.reveal", title: "Open", arguments: place };
  }
  return item;
}

function groupIcon({ kind }: Row): vscode.ThemeIcon {
  if (kind === "waiting") return stateIcon("waiting");
  return new vscode.ThemeIcon(kind === "wave" ? "layers" : "check-all");
}
