import * as vscode from "vscode";
import type { Position } from "vscode-languageclient";

/** Open a place in a plan, in an editor group where it does not cover the picture. */
export async function reveal(uri: string, start?: Position): Promise<void> {
  const { all, activeTabGroup } = vscode.window.tabGroups;
  const group = [activeTabGroup, ...all].find(
    ({ activeTab }) => !(activeTab?.input instanceof vscode.TabInputWebview),
  );
  const position = start && new vscode.Position(start.line, start.character);
  await vscode.window.showTextDocument(vscode.Uri.parse(uri), {
    viewColumn: group?.viewColumn ?? vscode.ViewColumn.Beside,
    selection: position && new vscode.Range(position, position),
  });
}
