/** Reading, opening and clearing the `planls.path` setting. */

import * as vscode from "vscode";

export function configuredPath(): string {
  return section().get("path", "").trim();
}

/** Open the Settings tab that holds the value. A remote window has no such setting under User. */
export async function openPathSetting(): Promise<void> {
  const outsideWorkspace = vscode.env.remoteName ? "openRemoteSettings" : "openSettings";
  const command = isSetInWorkspace() ? "openWorkspaceSettings" : outsideWorkspace;
  await vscode.commands.executeCommand(`workbench.action.${command}`, { query: "planls.path" });
}

/** Clear the value that is in effect. A workspace's value may have been hiding the user's. */
export async function clearPathSetting(): Promise<void> {
  const { Workspace, Global } = vscode.ConfigurationTarget;
  const target = isSetInWorkspace() ? Workspace : Global;
  await section().update("path", undefined, target);
  // A remote window cannot remove a value from the local user's settings, but it can override it.
  if (target === Global && configuredPath()) await section().update("path", "", target);
}

function isSetInWorkspace(): boolean {
  return vscode.workspace.isTrusted && section().inspect("path")?.workspaceValue !== undefined;
}

function section(): vscode.WorkspaceConfiguration {
  return vscode.workspace.getConfiguration("planls");
}
