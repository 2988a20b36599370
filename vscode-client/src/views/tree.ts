/** The Plans view. */

import * as vscode from "vscode";
import { count } from "../wording";
import { provideBadges } from "./badges";
import type { Overviews } from "./overviews";
import { type Row, unitRow } from "./rows";

export function createPlansView(overviews: Overviews): vscode.Disposable {
  const view = vscode.window.createTreeView<Row>("planls.plans", {
    showCollapseAll: true,
    treeDataProvider: {
      onDidChangeTreeData: overviews.onDidChange,
      getChildren: (row) => row?.children ?? overviews.units.map(unitRow),
      getTreeItem: (row) => Object.assign(new vscode.TreeItem(row.id), row),
    },
  });
  const badge = overviews.onDidChange(() => {
    const errors = overviews.units.reduce((sum, unit) => sum + unit.problems.errors, 0);
    view.badge = { value: errors, tooltip: `${count(errors, "error")} in plans` };
  });
  return vscode.Disposable.from(view, badge, provideBadges());
}
