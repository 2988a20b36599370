/** The panel that holds the picture. It follows the open plan, and webview/ draws it. */

import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import type { FromPicture, PictureState, ToPicture } from "../messages";
import { everyPart, isFinished, partsAt } from "../parts";
import type { Unit } from "../protocol";
import { shortened, withoutIcons } from "../wording";
import type { Overviews } from "./overviews";
import { reveal } from "./reveal";

const VIEW_TYPE = "planls.picture";

export class Picture implements vscode.Disposable {
  private panel?: vscode.WebviewPanel;
  private shownId?: string;
  /** The unit as it was last drawn, with its parts. */
  private shown?: Unit;
  /** The open document and its unit, when the picture last followed them. */
  private followed = "";
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly overviews: Overviews,
    private readonly assets: vscode.Uri,
  ) {
    this.subscriptions = vscode.Disposable.from(
      overviews.onDidChange(() => {
        this.follow();
        return this.update();
      }),
      vscode.window.onDidChangeTextEditorSelection(() => {
        this.draw();
      }),
      vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: (panel, state?: PictureState) => {
          this.shownId ??= state?.unitId;
          this.panel?.dispose();
          this.attach(panel);
          return this.update();
        },
      }),
    );
  }

  async show(chosen?: Unit): Promise<void> {
    const unit = chosen ?? this.overviews.active ?? (await pickUnit(this.overviews.units));
    if (!unit) return;
    // With no editor to open beside, the picture would take the first group for itself.
    if (!vscode.window.tabGroups.activeTabGroup.activeTab) await this.openFirstLivePart(unit);
    this.shownId = unit.id;
    if (this.panel) this.panel.reveal(this.panel.viewColumn, true);
    else {
      const place = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
      this.attach(vscode.window.createWebviewPanel(VIEW_TYPE, "Picture", place));
    }
    await this.update();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async openFirstLivePart({ id }: Unit): Promise<void> {
    const parts = (await this.overviews.withParts(id))?.parts ?? [];
    const part = parts.find((each) => !isFinished(each)) ?? parts[0];
    if (part) await reveal(part.location.uri, part.location.range.start);
  }

  private attach(panel: vscode.WebviewPanel): void {
    const { webview } = panel;
    this.panel = panel;
    panel.onDidDispose(() => (this.panel = undefined));
    webview.options = {
      enableScripts: true,
      enableForms: false,
      localResourceRoots: [this.assets],
    };
    webview.onDidReceiveMessage((message: FromPicture) => this.receive(message));
    webview.html = page(webview, this.assets);
  }

  /** A unit that the user chose stays until they move to another plan. */
  private follow(): void {
    const { active, editor } = this.overviews;
    const now = JSON.stringify([active?.id, editor?.document.uri.toString()]);
    if (active && now !== this.followed) this.shownId = active.id;
    this.followed = now;
  }

  private async update(): Promise<void> {
    const id = this.shownId;
    const unit = this.panel && id ? await this.overviews.withParts(id) : undefined;
    if (id !== this.shownId) return;
    this.shown = unit;
    this.draw();
  }

  private draw(): void {
    if (!this.panel) return;
    const unit = this.shown;
    const { units, editor } = this.overviews;
    const neighbours = unit ? units.filter((other) => linked(unit, other)) : [];
    const open =
      unit && editor
        ? partsAt(unit, editor.document.uri.toString(), editor.selection.active.line)
        : [];
    this.panel.title = unit ? `Picture: ${shortened(unit.title, 30)}` : "Picture";
    void this.panel.webview.postMessage({ unit, neighbours, open } satisfies ToPicture);
  }

  /** The webview sends only ids, so it cannot open anything that the server did not list. */
  private async receive(message: FromPicture): Promise<void> {
    if (message.kind === "ready") {
      this.draw();
    } else if (message.kind === "unit") {
      await this.show(this.overviews.units.find(({ id }) => id === message.id));
    } else {
      const part = everyPart(this.shown?.parts ?? []).find(({ id }) => id === message.id);
      if (part) await reveal(part.location.uri, part.location.range.start);
    }
  }
}

function linked(a: Unit, b: Unit): boolean {
  return a.id === b.id || a.dependsOn.includes(b.id) || b.dependsOn.includes(a.id);
}

async function pickUnit(units: Unit[]): Promise<Unit | undefined> {
  const choices = units.map((unit) => ({
    label: withoutIcons(unit.title),
    description: withoutIcons(unit.progress),
    unit,
  }));
  return (await vscode.window.showQuickPick(choices, { placeHolder: "Show the picture of" }))?.unit;
}

/** The empty page. A plan's text is never put into this HTML: it arrives as data, in messages. */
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
      <body><script nonce="${nonce}" src="${asset("picture.js")}"></script></body>
    </html>`;
}
