/** What the server is sent: which documents, and the settings in its own spelling. */

import * as vscode from "vscode";
import { DidChangeConfigurationNotification, LanguageClient } from "vscode-languageclient/node";
import { log } from "../log";
import { workingFolder } from "./programs";

const SERVER_KEYS = {
  strict: "strict",
  all: "all",
  exclude: "exclude",
  rules: "rules",
  perPathIgnores: "per-path-ignores",
  codeLens: "code-lens",
  inlayHints: "inlay-hints",
};

function settings(): Record<string, unknown> {
  const section = vscode.workspace.getConfiguration("planls");
  const keys = Object.entries(SERVER_KEYS);
  return Object.fromEntries(keys.map(([ours, theirs]) => [theirs, section.get(ours)]));
}

export function sendSettings(client: LanguageClient): Promise<void> {
  const params = { settings: { planls: settings() } };
  return client.sendNotification(DidChangeConfigurationNotification.type, params);
}

export function createClient(command: string): LanguageClient {
  const server = { command, args: ["serve"], options: { cwd: workingFolder() } };
  const client: LanguageClient = new LanguageClient("planls", "planls", server, {
    documentSelector: [
      ...["markdown", "json", "jsonc"].map((language) => ({ scheme: "file", language })),
      // A pasted plan starts as plain text, and VS Code may then guess that it is YAML or XML.
      { scheme: "untitled" },
    ],
    outputChannel: log,
    middleware: {
      workspace: {
        configuration: ({ items }) =>
          items.map(({ section }) => (section === "planls" ? settings() : null)),
        didChangeConfiguration: () => sendSettings(client),
      },
    },
  });
  return client;
}
