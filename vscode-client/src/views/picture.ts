/** The panel that holds the picture. It follows the active plan; webview/ draws it. */

import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import type { FromPicture, ToPicture } from "../messages";
import { everyPart } from "../parts";
import type { Unit } from "../protocol";
import { withoutIcons } from "../wording";
import type { Overviews } from "./overviews";
import { reveal } from "./reveal";

export class Picture implements vscode.Disposable {
  private panel?: vscode.WebviewPanel;
  private shownId?: string;
  private activeId?: string;
  private readonly updates: vscode.Disposable;

  constructor(
    private readonly overviews: Overviews,
    private readonly assets: vscode.Uri,
  ) {
    this.updates = overviews.onDidChange(() => {
      // Only a move to another plan replaces a unit that was chosen by hand.
      const activeId = overviews.active?.id;
      if (activeId && activeId !== this.activeId) this.shownId = this.activeId = activeId;
      this.draw();
    });
  }

  async show(chosen?: Unit): Promise<void> {
    const unit = chosen ?? this.overviews.active ?? (await pickUnit(this.overviews.units));
    if (!unit) return;
    this.shownId = unit.id;
    this.panel ??= this.createPanel();
    this.panel.reveal(undefined, true);
    this.draw();
  }

  dispose(): void {
    this.updates.dispose();
    this.panel?.dispose();
  }

  private createPanel(): vscode.WebviewPanel {
    const panel = vscode.window.createWebviewPanel(
      "planls.picture",
      "Picture",
      { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
      { enableScripts: true, enableForms: false, localResourceRoots: [this.assets] },
    );
    panel.webview.onDidReceiveMessage((message: FromPicture) => this.receive(message));
    panel.onDidDispose(() => (this.panel = undefined));
    panel.webview.html = page(panel.webview, this.assets);
    return panel;
  }

  private unit(id = this.shownId): Unit | undefined {
    return this.overviews.units.find((unit) => unit.id === id);
  }

  private draw(): void {
    if (!this.panel) return;
    const unit = this.unit();
    const neighbours = unit ? this.overviews.units.filter((other) => linked(unit, other)) : [];
    this.panel.title = unit ? `Picture: ${unit.title}` : "Picture";
    void this.panel.webview.postMessage({ unit, neighbours } satisfies ToPicture);
  }

  /** The webview names things by id, so it can open nothing that the server did not list. */
  private async receive(message: FromPicture): Promise<void> {
    if (message.kind === "ready") {
      this.draw();
    } else if (message.kind === "unit") {
      await this.show(this.unit(message.id));
    } else {
      const part = everyPart(this.unit()?.parts ?? []).find(({ id }) => id === message.id);
      if (part) await reveal(part.location.uri, part.location.range.start);
    }
  }
}

function linked(a: Unit, b: Unit): boolean {
  return a === b || a.dependsOn.includes(b.id) || b.dependsOn.includes(a.id);
}

async function pickUnit(units: Unit[]): Promise<Unit | undefined> {
  const choices = units.map((unit) => ({
    label: withoutIcons(unit.title),
    description: withoutIcons(unit.progress),
    unit,
  }));
  return (await vscode.window.showQuickPick(choices, { placeHolder: "Show the picture of" }))?.unit;
}

/** No text of a plan is ever put in here. It arrives as data, in messages. */
function page(webview: vscode.Webview, assets: vscode.Uri): string {
  const asset = (name: string) =>
    webview.asWebviewUri(vscode.Uri.joinPath(assets, name)).toString();
  const nonce = randomUUID();
  const policy = `default-src 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'`;
  return `<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="${policy}">
        <link rel="stylesheet" href="${asset("picture.css")}">
      </head>
      <body><main></main><script nonce="${nonce}" src="${asset("picture.js")}"></script></body>
    </html>`;
}
