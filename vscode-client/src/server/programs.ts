/** Finding and running programs, without letting an untrusted workspace choose one. */

import { execFile } from "node:child_process";
import { accessSync } from "node:fs";
import { homedir } from "node:os";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { log } from "../log";
import { ProgramPaths } from "./programPaths";

const paths = new ProgramPaths(process.platform === "win32");
const TIMEOUT_MS = 30_000;

export function workspaceFolders(): string[] {
  return (vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath);
}

/** Launchers such as pyenv's choose a program by the files in this folder. */
export function workingFolder(): string {
  return (vscode.workspace.isTrusted ? workspaceFolders()[0] : undefined) ?? homedir();
}

export function mayRun(program: string): boolean {
  const allowed =
    vscode.workspace.isTrusted || !workspaceFolders().some((f) => paths.contains(f, program));
  if (!allowed) log.info(`Not running ${program}: it is in a workspace that is not trusted.`);
  return allowed;
}

export function inEnvironment(environment: string, name: string): string {
  return paths.inEnvironment(environment, name);
}

export function onPath(name: string): string[] {
  return paths
    .onSearchPath(name, process.env.PATH ?? "")
    .filter((program) => exists(program) && mayRun(program));
}

export function namedBy(setting: string): string[] {
  const [home, searchPath] = [homedir(), process.env.PATH ?? ""];
  return paths.named(setting, { root: workspaceFolders()[0] ?? home, home, searchPath });
}

/** Not `existsSync`, which is false for the aliases that run Python from the Microsoft Store. */
export function exists(program: string): boolean {
  try {
    accessSync(program);
    return true;
  } catch {
    return false;
  }
}

/** What the program printed. The error for a failed one holds its standard error. */
export async function run(program: string, args: string[], signal: AbortSignal): Promise<string> {
  const options = { cwd: workingFolder(), signal, windowsHide: true };
  const running = promisify(execFile)(program, args, options);
  running.child.stdin?.end(); // A program that is not planls might wait for input.
  const { stdout } = await running;
  return stdout.trim();
}

/** The output of a quick command, or undefined if it fails. */
export async function ask(program: string, args: string[]): Promise<string | undefined> {
  try {
    return await run(program, args, AbortSignal.timeout(TIMEOUT_MS));
  } catch (error) {
    log.warn(`${program} does not run. ${String(error)}`);
    return undefined;
  }
}
