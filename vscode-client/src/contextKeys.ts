import * as vscode from "vscode";

/** Set one of the conditions that package.json's `when` clauses read. */
export function setContext(key: "hasPlans" | "inPlan" | "needsServer", value: boolean): void {
  void vscode.commands.executeCommand("setContext", `planls.${key}`, value);
}

/** Why no server runs, or "" if one does. It selects the text of the empty Plans view. */
export type ServerProblem = "" | "missing" | "installing" | "wrongPath" | "stopped";

export function setServerProblem(problem: ServerProblem): void {
  void vscode.commands.executeCommand("setContext", "planls.serverProblem", problem);
}
