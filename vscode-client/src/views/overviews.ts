/** The server's latest word on the workspace, which every view draws from. */

import * as vscode from "vscode";
import { setContext } from "../contextKeys";
import type { Unit } from "../protocol";
import type { Server } from "../server/server";
import { Feed } from "./feed";

export class Overviews implements vscode.Disposable {
  /** The unit of the active editor's document. */
  active?: Unit;

  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;

  private workspace: Unit[] = [];
  private readonly subscriptions: vscode.Disposable;

  constructor(server: Server) {
    // Two feeds, as the open plan should not wait for a large workspace to be read.
    const active = new Feed(async () => {
      const document = vscode.window.activeTextEditor?.document;
      [this.active] = document ? await server.overview(document.uri) : [];
      this.announce();
    });
    const workspace = new Feed(async () => {
      this.workspace = await server.overview();
      this.announce();
    });
    this.subscriptions = vscode.Disposable.from(
      this.changed,
      active,
      workspace,
      server.onDidChangeOverview(() => {
        active.refresh();
        workspace.refresh();
      }),
      vscode.window.onDidChangeActiveTextEditor(() => {
        active.refresh();
      }),
    );
  }

  get units(): Unit[] {
    const units = this.active ? [...this.workspace, this.active] : this.workspace;
    return [...new Map(units.map((unit) => [unit.id, unit])).values()];
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private announce(): void {
    setContext("hasPlans", this.units.length > 0);
    setContext("inPlan", this.active !== undefined);
    this.changed.fire();
  }
}
