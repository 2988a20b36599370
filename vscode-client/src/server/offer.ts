/** With no server, waits until a plan is in sight and then says so, once. */

import * as vscode from "vscode";
import { setContext } from "../contextKeys";
import { configuredPath } from "./locate";

const DECLINED = "installDeclined";
const HEAD = new vscode.Range(0, 0, 60, 0);

// Only the server knows what a plan is. These signs just keep the offer from ordinary Markdown.
const PLAN_PATH = /\/\.planning\/.*PLAN\.md$|\/\.?ghs\/plans\/|\/\.paqad\/.*\/plan\.json$/;
const PLAN_TEXT =
  /^# (?:☐|❓|⚙|❌|☑|✅)\uFE0F? Plan\b|^wave: *["']?\d|^<task type=|"doc_type": *"paqad\.plan/m;

export class Offer implements vscode.Disposable {
  private watching?: vscode.Disposable;

  constructor(private readonly memory: vscode.Memento) {}

  whenNeeded(): void {
    const look = (document: vscode.TextDocument) => {
      if (!this.watching || !looksLikePlan(document)) return;
      this.dispose();
      setContext("needsServer", true);
      void (configuredPath() ? reportSetting() : this.offerInstall());
    };
    this.watching = vscode.Disposable.from(
      vscode.workspace.onDidOpenTextDocument(look),
      vscode.workspace.onDidChangeTextDocument((change) => {
        look(change.document);
      }),
    );
    vscode.workspace.textDocuments.forEach(look);
  }

  dispose(): void {
    this.watching?.dispose();
    this.watching = undefined;
    setContext("needsServer", false);
  }

  private async offerInstall(): Promise<void> {
    if (this.memory.get(DECLINED)) return;
    const choice = await vscode.window.showInformationMessage(
      "Install the planls server to check this plan? " +
        "It gets a Python environment of its own, and pip downloads the libraries that it uses.",
      "Install",
      "Don't Ask Again",
    );
    if (choice === "Install") await vscode.commands.executeCommand("planls.install");
    else if (choice) await this.memory.update(DECLINED, true);
  }
}

function looksLikePlan(document: vscode.TextDocument): boolean {
  const served = document.isUntitled || /\.(md|json)$/.test(document.uri.path);
  return served && (PLAN_PATH.test(document.uri.path) || PLAN_TEXT.test(document.getText(HEAD)));
}

async function reportSetting(): Promise<void> {
  const choice = await vscode.window.showErrorMessage(
    "planls cannot run the program that the planls.path setting names. Correct or clear it.",
    "Open Setting",
    "Show Log",
  );
  if (choice === "Show Log") await vscode.commands.executeCommand("planls.showLog");
  else if (choice)
    await vscode.commands.executeCommand("workbench.action.openSettings", "planls.path");
}
