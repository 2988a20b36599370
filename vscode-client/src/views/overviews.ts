/** The server's latest word on the workspace, which every view draws from. */

import * as vscode from "vscode";
import { setContext } from "../contextKeys";
import { log } from "../log";
import type { Unit } from "../protocol";
import type { Server } from "../server/server";

// Often enough to follow typing, and seldom enough to leave the server to the diagnostics.
const PAUSE_MS = 150;

export class Overviews implements vscode.Disposable {
  units: Unit[] = [];
  /** The unit of the active editor's document. */
  active?: Unit;

  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;

  private readonly subscriptions: vscode.Disposable;
  private timer?: NodeJS.Timeout;
  private stale = false;

  constructor(private readonly server: Server) {
    const schedule = this.schedule.bind(this);
    this.subscriptions = vscode.Disposable.from(
      this.changed,
      server.onDidChangeOverview(schedule),
      vscode.window.onDidChangeActiveTextEditor(schedule),
    );
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.subscriptions.dispose();
  }

  /** One round of requests is out at a time. Changes that come meanwhile share the next. */
  private schedule(): void {
    this.stale = true;
    this.timer ??= setTimeout(() => void this.refresh(), PAUSE_MS);
  }

  private async refresh(): Promise<void> {
    this.stale = false;
    await this.fetch()
      .catch((error: unknown) => {
        log.warn(`The server gave no overview. ${String(error)}`);
      })
      .finally(() => {
        this.timer = undefined;
        if (this.stale) this.schedule();
      });
  }

  private async fetch(): Promise<void> {
    const document = vscode.window.activeTextEditor?.document;
    const [active] = document ? await this.server.overview(document.uri) : [];
    const units = await this.server.overview();
    // An untitled tab, or a file from elsewhere, may be no part of the workspace.
    this.units = active && !units.some(({ id }) => id === active.id) ? [active, ...units] : units;
    this.active = active;
    setContext("hasPlans", this.units.length > 0);
    setContext("inPlan", active !== undefined);
    this.changed.fire();
  }
}
