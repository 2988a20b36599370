/** Finding and running programs, without letting an untrusted workspace choose one. */

import { execFile } from "node:child_process";
import { accessSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { log } from "../log";

const WINDOWS = process.platform === "win32";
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
    vscode.workspace.isTrusted || !workspaceFolders().some((f) => contains(f, program));
  if (!allowed) log.info(`Not running ${program}: it is in a workspace that is not trusted.`);
  return allowed;
}

function contains(folder: string, file: string): boolean {
  const relative = path.relative(folder, file);
  return relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative);
}

export function inEnvironment(environment: string, name: string): string {
  return path.join(environment, WINDOWS ? "Scripts" : "bin", fileName(name));
}

export function onPath(name: string): string[] {
  const folders = new Set(process.env.PATH?.split(path.delimiter));
  return [...folders]
    .filter((folder) => path.isAbsolute(folder))
    .map((folder) => path.join(folder, fileName(name)))
    .filter((program) => exists(program) && mayRun(program));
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

function fileName(name: string): string {
  return WINDOWS ? `${name}.exe` : name;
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
