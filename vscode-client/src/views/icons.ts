import * as vscode from "vscode";
import type { State } from "../protocol";

const LOOKS: Record<State, [icon: string, colour: string]> = {
  ready: ["circle-large-outline", "icon.foreground"],
  waiting: ["clock", "disabledForeground"],
  running: ["play-circle", "charts.blue"],
  question: ["question", "charts.purple"],
  blocked: ["circle-slash", "charts.red"],
  failed: ["error", "charts.red"],
  halted: ["stop-circle", "charts.red"],
  unconfirmed: ["warning", "charts.yellow"],
  done: ["pass", "charts.green"],
  superseded: ["archive", "disabledForeground"],
};

export function stateIcon(state: State | null): vscode.ThemeIcon {
  const [icon, colour] = state ? LOOKS[state] : ["circle-small", "icon.foreground"];
  return new vscode.ThemeIcon(icon, new vscode.ThemeColor(colour));
}
