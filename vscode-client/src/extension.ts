/** Connects the server to the views and commands. All knowledge of plans is in the server. */

import * as vscode from "vscode";
import { log } from "./log";
import { Server } from "./server/server";
import { changeStatusAtCursor, changeStatusOf } from "./views/changeStatus";
import { Overviews } from "./views/overviews";
import { Picture } from "./views/picture";
import { reveal } from "./views/reveal";
import type { Row } from "./views/rows";
import { createStatusBar } from "./views/statusBar";
import { createPlansView } from "./views/tree";

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const server = (running = new Server(context));
  const overviews = new Overviews(server, context.workspaceState);
  const picture = new Picture(overviews, vscode.Uri.joinPath(context.extensionUri, "dist"));
  const restart = () => server.restart();
  // The view passes a row, the editor's menus a URI, and the palette nothing.
  const commands = {
    changeStatus: (row?: Partial<Row>) =>
      row?.part ? changeStatusOf(server, row.part) : changeStatusAtCursor(server),
    showPicture: (row?: Partial<Row>) => picture.show(row?.unit),
    reveal,
    restart,
    install: () => server.install(),
    showLog: () => {
      log.show();
    },
  };
  context.subscriptions.push(
    log,
    overviews,
    picture,
    createPlansView(overviews, context.workspaceState),
    createStatusBar(overviews),
    ...Object.entries(commands).map(([name, run]) =>
      vscode.commands.registerCommand(`planls.${name}`, run),
    ),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration((change) => server.reconfigure(change)),
  );
  void restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
