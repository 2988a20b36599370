/** The language client: which documents and settings the server gets, and what a crash does. */

import * as vscode from "vscode";
import {
  CloseAction,
  DidChangeConfigurationNotification,
  ErrorAction,
  type ErrorHandler,
  type InitializeParams,
  LanguageClient,
  type ShowDocumentParams,
  type ShowDocumentResult,
  State,
} from "vscode-languageclient/node";
import { log } from "../log";
import patterns from "./filePatterns.json";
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

/** `onGiveUp` is called when the server has crashed too often to be restarted again. */
export function createClient(command: string, onGiveUp: () => void): LanguageClient {
  const server = { command, args: ["serve"], options: { cwd: workingFolder() } };
  let afterCrash: ErrorHandler | undefined;
  let shown: Promise<unknown> = Promise.resolve();
  const client: Client = new Client("planls", "planls", server, {
    documentSelector: [
      ...["markdown", "json", "jsonc"].map((language) => ({ scheme: "file", language })),
      // By name too, because a user or another extension may give a plan another language.
      ...patterns.sentToServer.map((pattern) => ({ scheme: "file", pattern })),
      // A pasted plan starts as plain text, and VS Code may then guess that it is YAML or XML.
      { scheme: "untitled" },
    ],
    outputChannel: log,
    initializationOptions: settings,
    initializationFailedHandler: () => false,
    errorHandler: {
      error: () => ({ action: ErrorAction.Continue, handled: true }),
      closed: async () => {
        // A server that never started is not tried again.
        const action = (await afterCrash?.closed())?.action ?? CloseAction.DoNotRestart;
        if (afterCrash && action === CloseAction.DoNotRestart) onGiveUp();
        return { action, handled: true };
      },
    },
    middleware: {
      workspace: {
        configuration: ({ items }) =>
          items.map(({ section }) => (section === "planls" ? settings() : null)),
        // `Server.reconfigure` sends the settings, in order with any restart.
        didChangeConfiguration: () => Promise.resolve(),
      },
      window: {
        // One at a time, so that the file that the server names last keeps the focus.
        showDocument: (params) => {
          const result = shown.then(() => showDocument(client, params));
          shown = result.catch(() => undefined);
          return result;
        },
      },
    },
  });
  client.onDidChangeState(({ newState }) => {
    if (newState === State.Running) afterCrash ??= client.createDefaultErrorHandler();
  });
  return client;
}

class Client extends LanguageClient {
  /** The library's pop-ups about a server that is not running are replaced by ours. */
  override error(message: string, data?: unknown, show: boolean | "force" = true): void {
    super.error(message, data, this.isRunning() && show);
  }

  protected override fillInitializeParams(params: InitializeParams): void {
    super.fillInitializeParams(params);
    const planls = { labelLenses: true, triggerSuggest: true, savedFilesOnly: true };
    params.capabilities.experimental = { planls };
  }
}

/** Not in a preview tab, which the next file of the same fix would replace. */
async function showDocument(
  client: LanguageClient,
  { uri, selection, takeFocus }: ShowDocumentParams,
): Promise<ShowDocumentResult> {
  const converter = client.protocol2CodeConverter;
  await vscode.window.showTextDocument(converter.asUri(uri), {
    preview: false,
    preserveFocus: !takeFocus,
    selection: converter.asRange(selection),
  });
  return { success: true };
}
