/** Starting, restarting and installing the server. A working one is never given up for a broken one. */

import * as path from "node:path";
import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { type ServerProblem, setContext, setServerProblem } from "../contextKeys";
import { log } from "../log";
import { createClient, sendSettings } from "./client";
import { Environments } from "./environments";
import { installServer, offerToClearPath } from "./install";
import { locateServer } from "./locate";
import { reportCrashes, reportFailedStart, reportNoReplacement, reportWrongPath } from "./notices";
import { offerInstall, whenPlanIsOpen } from "./offer";
import { clearPathSetting, configuredPath, openPathSetting } from "./pathSetting";

export class Server {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeOverview = this.changed.event;

  private readonly environments: Environments;
  private client?: LanguageClient;
  private program?: string;
  private problem: ServerProblem = "";
  private waitingForPlan?: vscode.Disposable;
  private restarts = Promise.resolve();
  private installing?: Promise<void>;

  constructor(private readonly context: vscode.ExtensionContext) {
    const { version } = context.extension.packageJSON as { version: string };
    const root = path.join(context.globalStorageUri.fsPath, "environments");
    this.environments = new Environments(root, version);
    context.subscriptions.push(
      this.changed,
      new vscode.Disposable(() => void this.waitingForPlan?.dispose()),
      vscode.commands.registerCommand("planls.openPathSetting", openPathSetting),
      vscode.commands.registerCommand("planls.clearPathSetting", clearPathSetting),
    );
  }

  /** The client, while its server runs. */
  get runningClient(): LanguageClient | undefined {
    return this.client?.isRunning() ? this.client : undefined;
  }

  /** Restarts run one at a time, or two quick ones would leave two servers. */
  restart(): Promise<void> {
    this.restarts = this.restarts
      .then(() => this.findAndStart())
      .catch((error: unknown) => {
        log.error(`The server did not restart. ${String(error)}`);
      });
    return this.restarts;
  }

  /** A second call during an install joins that install. The running server stays up meanwhile. */
  install(): Promise<void> {
    this.installing ??= this.installAndRestart().finally(() => {
      this.installing = undefined;
      setServerProblem(this.problem);
    });
    return this.installing;
  }

  async reconfigure(change: vscode.ConfigurationChangeEvent): Promise<void> {
    const client = this.runningClient;
    if (change.affectsConfiguration("planls") && client) await sendSettings(client);
    if (change.affectsConfiguration("planls.path")) await this.restart();
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    await client?.dispose().catch((error: unknown) => {
      log.warn(`The server did not stop cleanly. ${String(error)}`);
    });
  }

  private async installAndRestart(): Promise<void> {
    if (this.problem) setServerProblem("installing");
    const wheels = this.context.asAbsolutePath("dist/wheel");
    if (!(await installServer(this.environments, wheels))) return;
    if (configuredPath()) void offerToClearPath();
    else await this.restart();
  }

  private async findAndStart(): Promise<void> {
    const program = await locateServer(await this.environments.current());
    const previous = this.runningClient && this.program;
    if (!program) {
      this.reportNoProgram(previous !== undefined);
      return;
    }
    if (await this.start(program)) return;
    if (previous && previous !== program && (await this.start(previous))) {
      reportFailedStart({ previousRuns: true });
    } else {
      this.setProblem("stopped", reportFailedStart);
    }
  }

  private reportNoProgram(previousRuns: boolean): void {
    const isNamed = configuredPath() !== "";
    if (previousRuns && isNamed) reportWrongPath({ previousRuns });
    else if (previousRuns) reportNoReplacement();
    else if (isNamed) this.setProblem("wrongPath", reportWrongPath);
    else this.setProblem("missing", () => void offerInstall(this.context.globalState));
  }

  /** Stop the running server, if any, and start this program. Returns whether it started. */
  private async start(program: string): Promise<boolean> {
    await this.stop();
    const client = createClient(program, () => {
      this.setProblem("stopped");
      reportCrashes();
    });
    const changed = () => {
      this.changed.fire();
    };
    client.onNotification("planls/overviewChanged", changed);
    client.onDidChangeState(changed);
    [this.client, this.program] = [client, program];
    try {
      await client.start();
    } catch {
      this.client = undefined; // The client has logged the reason.
      return false;
    }
    log.info("The server is running.");
    this.setProblem("");
    return true;
  }

  /** Someone who only edits ordinary Markdown is not bothered: `notify` waits for an open plan. */
  private setProblem(problem: ServerProblem, notify?: () => void): void {
    this.problem = problem;
    setServerProblem(problem);
    this.waitingForPlan?.dispose();
    this.waitingForPlan = problem
      ? whenPlanIsOpen(() => {
          // Never reset, or the view would close between a start and the first overview.
          setContext("needsServer", true);
          notify?.();
        })
      : undefined;
  }
}
