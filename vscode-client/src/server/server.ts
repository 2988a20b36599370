/** The server's life: find it, start it, replace it, and ask it for overviews. */

import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { log } from "../log";
import type { Unit } from "../protocol";
import { createClient, sendSettings } from "./client";
import { Installer } from "./install";
import { locateServer } from "./locate";
import { Offer } from "./offer";

export class Server {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeOverview = this.changed.event;

  private readonly installer: Installer;
  private readonly offer: Offer;
  private client?: LanguageClient;
  private queue = Promise.resolve();

  constructor(context: vscode.ExtensionContext) {
    this.installer = new Installer(context);
    this.offer = new Offer(context.globalState);
    context.subscriptions.push(this.changed, this.offer);
  }

  restart(): Promise<void> {
    return this.whileStopped(() => this.start());
  }

  install(): Promise<void> {
    return this.whileStopped(async () => {
      const installed = await this.installer.install();
      await this.start({ quietly: !installed });
    });
  }

  async reconfigure(change: vscode.ConfigurationChangeEvent): Promise<void> {
    if (change.affectsConfiguration("planls.path")) await this.restart();
    else if (change.affectsConfiguration("planls") && this.client) await sendSettings(this.client);
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    await client?.dispose().catch((error: unknown) => {
      log.warn(`The server did not stop cleanly. ${String(error)}`);
    });
  }

  /** Every unit of the workspace, or the one that a document belongs to. */
  async overview(document?: vscode.Uri): Promise<Unit[]> {
    if (!this.client?.isRunning()) return [];
    const params = document ? { uri: this.client.code2ProtocolConverter.asUri(document) } : {};
    return (await this.client.sendRequest<{ units: Unit[] }>("planls/overview", params)).units;
  }

  /** One at a time, or two quick restarts would leave two servers. */
  private whileStopped(work: () => Promise<void>): Promise<void> {
    this.queue = this.queue
      .then(() => this.stop())
      .then(work)
      .catch((error: unknown) => {
        log.error(`The server did not start. ${String(error)}`);
      });
    return this.queue;
  }

  private async start({ quietly = false } = {}): Promise<void> {
    const program = await locateServer(this.installer.environment);
    if (!program && quietly) return;
    this.offer.dispose();
    if (!program) {
      this.offer.whenNeeded();
      return;
    }
    const changed = () => {
      this.changed.fire();
    };
    this.client = createClient(program);
    this.client.onNotification("planls/overviewChanged", changed);
    this.client.onDidChangeState(changed);
    await this.client.start();
  }
}
