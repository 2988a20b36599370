/** The requests that the views send to the server. With no server, each gives an empty list. */

import * as vscode from "vscode";
import { CodeActionRequest } from "vscode-languageclient/node";
import type { Unit } from "../protocol";
import type { Server } from "../server/server";

/** The whole workspace with finished units cut short, the unit of a document, or a unit by id. */
type OverviewParams = { brief: true } | { uri: vscode.Uri } | { id: string };

export async function requestUnits(server: Server, params: OverviewParams): Promise<Unit[]> {
  const client = server.runningClient;
  if (!client) return [];
  const sent = "uri" in params ? { uri: client.code2ProtocolConverter.asUri(params.uri) } : params;
  return (await client.sendRequest<{ units: Unit[] }>("planls/overview", sent)).units;
}

/** The legal moves or, with none, "Reopen", which is a refactoring where the format forbids it. */
export async function requestStatusActions(
  server: Server,
  document: vscode.TextDocument,
  position: vscode.Position,
): Promise<vscode.CodeAction[]> {
  const legal = await requestActions(server, document, position, "quickfix.status");
  if (legal.length > 0) return legal;
  const others = await requestActions(server, document, position, "refactor");
  return others.filter(({ title }) => title.startsWith("Reopen "));
}

/**
 * Asks the server directly. VS Code's `executeCodeActionProvider` gives up whenever another
 * extension registers a provider, as the Markdown extension does when the first plan opens.
 */
async function requestActions(
  server: Server,
  document: vscode.TextDocument,
  position: vscode.Position,
  kind: string,
): Promise<vscode.CodeAction[]> {
  const client = server.runningClient;
  if (!client) return [];
  const toProtocol = client.code2ProtocolConverter;
  const found = await client.sendRequest(CodeActionRequest.type, {
    textDocument: toProtocol.asTextDocumentIdentifier(document),
    range: toProtocol.asRange(new vscode.Range(position, position)),
    context: { diagnostics: [], only: [kind] },
  });
  const actions = await client.protocol2CodeConverter.asCodeActionResult(found ?? []);
  return actions.filter((action) => action instanceof vscode.CodeAction);
}
