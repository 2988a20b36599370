/** Changing a status: the user picks from the server's status actions. */

import * as vscode from "vscode";
import type { Part } from "../protocol";
import type { Server } from "../server/server";
import { withoutIcons } from "../wording";
import { requestStatusActions } from "./requests";
import { reveal } from "./reveal";

export async function changeStatusAtCursor(server: Server): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  const action = editor && (await pickAction(server, editor.document, editor.selection.active));
  if (action) await apply(action);
}

/** Opens the plan, so that the edit can be seen and undone. Saves it if it had no other changes. */
export async function changeStatusOf(server: Server, { location }: Part): Promise<void> {
  const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(location.uri));
  const { start } = location.range;
  const action = await pickAction(
    server,
    document,
    new vscode.Position(start.line, start.character),
  );
  if (!action) return;
  const wasSaved = !document.isDirty && !document.isUntitled;
  const applied = await apply(action);
  await reveal(location.uri, start);
  if (applied && wasSaved) await document.save();
}

async function pickAction(
  server: Server,
  document: vscode.TextDocument,
  position: vscode.Position,
): Promise<vscode.CodeAction | undefined> {
  const version = document.version;
  const actions = await requestStatusActions(server, document, position);
  if (actions.length === 0) {
    void vscode.window.showInformationMessage("There is no status to change here.");
    return undefined;
  }
  const choices = actions.map((action) => ({ label: withoutIcons(action.title), action }));
  const choice = await vscode.window.showQuickPick(choices, { placeHolder: "Change the status" });
  // An agent may rewrite the plan while the list is open, which would misplace the edit.
  if (choice && document.version !== version) {
    void vscode.window.showWarningMessage("The plan changed while you chose. Choose again.");
    return undefined;
  }
  return choice?.action;
}

async function apply({ edit, command }: vscode.CodeAction): Promise<boolean> {
  if (edit && !(await vscode.workspace.applyEdit(edit, { isRefactoring: true }))) return false;
  const parameters: unknown[] = command?.arguments ?? [];
  if (command) await vscode.commands.executeCommand(command.command, ...parameters);
  return true;
}
