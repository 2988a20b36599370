/** Installing the wheel that comes with the extension into a virtual environment of its own. */

import { readdir } from "node:fs/promises";
import * as path from "node:path";
import * as vscode from "vscode";
import { complain, log } from "../log";
import type { Environments } from "./environments";
import { clearPathSetting, configuredPath } from "./pathSetting";
import { ask, inEnvironment, onPath, run } from "./programs";

const PYTHONS = ["python3", "python", "py", "python3.14", "python3.13", "python3.12", "python3.11"];
const NO_PYTHON =
  "planls needs Python 3.11 or later, and there is none on PATH. " +
  'Install Python, restart the editor, then run "planls: Install Server".';
// Without this flag, `-m venv` would run a venv.py in the working folder.
const ISOLATED = "-I";

/** Returns whether it worked. If it did not, the user has been told why, and nothing has changed. */
export async function installServer(environments: Environments, wheels: string): Promise<boolean> {
  const python = await findPython();
  if (!python) {
    void complain(NO_PYTHON);
    return false;
  }
  const location = vscode.ProgressLocation.Notification;
  const options = { location, title: "Installing planls", cancellable: true };
  return vscode.window.withProgress(options, async (_, token) => {
    const abort = new AbortController();
    token.onCancellationRequested(() => {
      abort.abort();
    });
    const failure = await build(environments, python, wheels, abort.signal);
    if (failure && token.isCancellationRequested) {
      const message = "The install of planls was cancelled. Nothing has changed.";
      log.info(message);
      void vscode.window.showInformationMessage(message);
    } else if (failure) void complain(`${failure} Nothing has changed.`);
    return !failure;
  });
}

/** `planls.path` takes precedence over the installed server, so offer to clear it. */
export async function offerToClearPath(): Promise<void> {
  if (!configuredPath()) return;
  const message = "planls is installed, but it is not used while the planls.path setting is set.";
  if (await vscode.window.showWarningMessage(message, "Clear Setting")) await clearPathSetting();
}

/** Returns the message for the step that failed, if one did. */
async function build(
  environments: Environments,
  python: string,
  wheels: string,
  signal: AbortSignal,
): Promise<string | undefined> {
  let failure = "planls could not create a folder in the extension's storage.";
  try {
    await environments.add(async (folder) => {
      log.info(`Installing into ${folder} with ${python}`);
      failure = "Python could not make a virtual environment. On Debian, install python3-venv.";
      await run(python, [ISOLATED, "-m", "venv", folder], signal);
      failure = "pip could not install planls or a library that it downloads. The log says why.";
      const files = (await readdir(wheels)).map((name) => path.join(wheels, name));
      const pip = [ISOLATED, "-m", "pip", "install", "--no-input", ...files];
      log.info(await run(inEnvironment(folder, "python"), pip, signal));
      failure = "The newly installed planls does not run. The log says why.";
      await run(inEnvironment(folder, "planls"), ["--version"], signal);
    });
    return undefined;
  } catch (error) {
    if (!signal.aborted) log.error(String(error));
    return failure;
  }
}

async function findPython(): Promise<string | undefined> {
  const question = [ISOLATED, "-c", "import sys; print(sys.version_info >= (3, 11))"];
  for (const python of PYTHONS.flatMap(onPath)) {
    const answer = await ask(python, question);
    if (answer === "True") return python;
    if (answer) log.info(`${python} is older than 3.11.`);
  }
  return undefined;
}
