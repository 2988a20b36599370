/** The latest overviews from the server. The view, the picture and the status bar all show these. */

import * as vscode from "vscode";
import { setContext } from "../contextKeys";
import { log } from "../log";
import type { Unit } from "../protocol";
import type { Server } from "../server/server";
import { Feed } from "./feed";
import { requestUnits } from "./requests";

const HAS_PLANS = "hasPlans";

export class Overviews implements vscode.Disposable {
  /** The editor that the user last worked in, even while the picture has the focus. */
  editor = vscode.window.activeTextEditor;
  /** The unit that `editor`'s document belongs to. */
  active?: Unit;

  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;

  private workspace: Unit[] = [];
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly server: Server,
    private readonly memory: vscode.Memento,
  ) {
    setContext(HAS_PLANS, memory.get(HAS_PLANS, false));
    // Two feeds, so that the open plan does not wait for a large workspace to be read.
    const active = new Feed(() => this.fetchActive(), logFailure);
    const workspace = new Feed(() => this.fetchWorkspace(), logFailure);
    const followEditor = () => {
      const { activeTextEditor, visibleTextEditors } = vscode.window;
      this.editor = activeTextEditor ?? visibleTextEditors.find((each) => each === this.editor);
      active.refresh();
    };
    this.subscriptions = vscode.Disposable.from(
      this.changed,
      active,
      workspace,
      server.onDidChangeOverview(() => {
        active.refresh();
        workspace.refresh();
      }),
      vscode.window.onDidChangeActiveTextEditor(followEditor),
      vscode.window.onDidChangeVisibleTextEditors(followEditor),
    );
  }

  get units(): Unit[] {
    const units = this.active ? [...this.workspace, this.active] : this.workspace;
    return [...new Map(units.map((unit) => [unit.id, unit])).values()];
  }

  /** A unit with its parts, which the workspace's list leaves out of finished units. */
  async withParts(id: string): Promise<Unit | undefined> {
    const unit = this.units.find((each) => each.id === id);
    if (!unit?.finished || unit.parts.length > 0) return unit;
    return (await requestUnits(this.server, { id }).catch(logFailure))?.[0];
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async fetchActive(): Promise<void> {
    const uri = this.editor?.document.uri;
    [this.active] = uri ? await requestUnits(this.server, { uri }) : [];
    setContext("inPlan", this.active !== undefined);
    if (this.active) this.setHasPlans(true);
    this.changed.fire();
  }

  private async fetchWorkspace(): Promise<void> {
    const client = this.server.runningClient;
    this.workspace = await requestUnits(this.server, { brief: true });
    // Only a running server knows that there are no plans. Otherwise a restart would close the view.
    if (client) this.setHasPlans(this.units.length > 0);
    this.changed.fire();
  }

  /** This decides whether the Plans view exists, and is remembered across reloads. */
  private setHasPlans(value: boolean): void {
    if (this.memory.get(HAS_PLANS, false) === value) return;
    setContext(HAS_PLANS, value);
    void this.memory.update(HAS_PLANS, value);
  }
}

function logFailure(error: unknown): undefined {
  log.warn(`The server sent no overview. ${String(error)}`);
}
