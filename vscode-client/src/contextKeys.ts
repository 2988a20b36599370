import * as vscode from "vscode";

/** Set one of the conditions that package.json's `when` clauses read. */
export function setContext(key: "hasPlans" | "inPlan" | "needsServer", value: boolean): void {
  void vscode.commands.executeCommand("setContext", `planls.${key}`, value);
}
