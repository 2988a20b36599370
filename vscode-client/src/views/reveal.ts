import * as vscode from "vscode";
import type { Position } from "vscode-languageclient";

/** Open a place in a plan, in the group that holds text, so that the picture stays in sight. */
export async function reveal(uri: string, start?: Position): Promise<void> {
  const editor = vscode.window.activeTextEditor ?? vscode.window.visibleTextEditors[0];
  const position = start && new vscode.Position(start.line, start.character);
  await vscode.window.showTextDocument(vscode.Uri.parse(uri), {
    viewColumn: editor?.viewColumn ?? vscode.ViewColumn.One,
    selection: position && new vscode.Range(position, position),
  });
}
