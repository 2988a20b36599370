/** Changing a status: the server's `quickfix.status` actions, as a list to pick from. */

import * as vscode from "vscode";
import type { Part } from "../protocol";
import { withoutIcons } from "../wording";

const KIND = "quickfix.status";
const RESOLVE_ALL = 100;

export async function changeStatusAtCursor(): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  if (editor) await changeStatus(editor.document, editor.selection.active);
}

/** The file may be out of sight, so it is saved, unless that would save other changes too. */
export async function changeStatusOf({ location }: Part): Promise<void> {
  const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(location.uri));
  const { line, character } = location.range.start;
  const wasSaved = !document.isDirty && !document.isUntitled;
  const changed = await changeStatus(document, new vscode.Position(line, character));
  if (changed && wasSaved) await document.save();
}

async function changeStatus(document: vscode.TextDocument, at: vscode.Position): Promise<boolean> {
  const version = document.version;
  const actions = await vscode.commands.executeCommand<vscode.CodeAction[]>(
    "vscode.executeCodeActionProvider",
    document.uri,
    new vscode.Range(at, at),
    KIND,
    RESOLVE_ALL,
  );
  if (actions.length === 0) {
    void vscode.window.showInformationMessage("No change of status is allowed here.");
    return false;
  }
  const choices = actions.map(({ title, edit }) => ({ label: withoutIcons(title), edit }));
  const choice = await vscode.window.showQuickPick(choices, { placeHolder: "Change the status" });
  if (!choice?.edit) return false;
  // An agent may rewrite the plan while the list is open, and the edit would then land elsewhere.
  if (document.version !== version) {
    void vscode.window.showWarningMessage("The plan changed while you chose. Choose again.");
    return false;
  }
  return vscode.workspace.applyEdit(choice.edit);
}
