/** Offering to install the server, but only to someone who has a plan open. */

import * as vscode from "vscode";
import { looksLikePlan } from "./planSigns";

const DECLINED = "installDeclined";
const FIRST_LINES = new vscode.Range(0, 0, 200, 0);

/** Call `then` once, as soon as a document that looks like a plan is open. */
export function whenPlanIsOpen(then: () => void): vscode.Disposable {
  let isDone = false;
  const look = (document: vscode.TextDocument) => {
    const path = document.isUntitled ? undefined : document.uri.path;
    if (isDone || !looksLikePlan(path, document.getText(FIRST_LINES))) return;
    isDone = true;
    then();
  };
  vscode.workspace.textDocuments.forEach(look);
  return vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument(look),
    vscode.workspace.onDidChangeTextDocument((change) => {
      look(change.document);
    }),
  );
}

export async function offerInstall(memory: vscode.Memento): Promise<void> {
  if (memory.get(DECLINED)) return;
  const choice = await vscode.window.showInformationMessage(
    "Install the planls server to check this plan? " +
      "It gets a Python environment of its own, and pip downloads the libraries that it uses.",
    "Install",
    "Don't Ask Again",
  );
  if (choice === "Install") await vscode.commands.executeCommand("planls.install");
  else if (choice) await memory.update(DECLINED, true);
}
