import * as vscode from "vscode";

export const log = vscode.window.createOutputChannel("planls", { log: true });

/** Keep `message` free of a plan's or a program's words: a notification makes links of text. */
export async function complain(message: string, cause?: unknown): Promise<void> {
  log.error(message, ...(cause instanceof Error ? [cause.message] : []));
  if (await vscode.window.showErrorMessage(message, "Show Log")) log.show();
}
