/** What the user is told when the server cannot run. Each notice has buttons for the next step. */

import * as vscode from "vscode";
import { log } from "../log";
import { configuredPath } from "./pathSetting";

const PREVIOUS_RUNS = " The previous server is still in use.";
const PATH_BUTTONS = { "Open Setting": "openPathSetting", "Clear Setting": "clearPathSetting" };

export function reportWrongPath({ previousRuns = false } = {}): void {
  const message = "The planls.path setting names no working planls program.";
  report(message + (previousRuns ? PREVIOUS_RUNS : ""), PATH_BUTTONS);
}

export function reportNoReplacement(): void {
  report(`No planls program was found.${PREVIOUS_RUNS}`, { "Install Server": "install" });
}

export function reportFailedStart({ previousRuns = false } = {}): void {
  const isNamed = configuredPath() !== "";
  const program = isNamed ? "The program that planls.path names" : "The planls server";
  report(`${program} did not start.${previousRuns ? PREVIOUS_RUNS : ""}`, {
    Restart: "restart",
    ...(isNamed && PATH_BUTTONS),
  });
}

export function reportCrashes(): void {
  report("The planls server crashed several times, and was not restarted.", { Restart: "restart" });
}

/** `buttons` maps each label to a command of this extension. */
function report(message: string, buttons: Record<string, string>): void {
  log.error(message);
  const commands: Record<string, string> = { ...buttons, "Show Log": "showLog" };
  void vscode.window.showErrorMessage(message, ...Object.keys(commands)).then((choice) => {
    const command = choice && commands[choice];
    if (command) void vscode.commands.executeCommand(`planls.${command}`);
  });
}
