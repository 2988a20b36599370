/** Installing the wheel that the extension carries into a virtual environment of its own. */

import { readdir, rm } from "node:fs/promises";
import * as path from "node:path";
import * as vscode from "vscode";
import { complain, log } from "../log";
import { ask, inEnvironment, onPath, run } from "./programs";

const PYTHONS = ["python3", "python", "py", "python3.14", "python3.13", "python3.12", "python3.11"];
const NO_PYTHON =
  "planls needs Python 3.11 or later, and there is none on PATH. " +
  'Install Python, restart the editor, then run "planls: Install Server".';
// Without this, `-m venv` would run a venv.py that lies in the working folder.
const ISOLATED = "-I";

export class Installer {
  /** One for each release, so that a new extension never runs an old server. */
  readonly environment: string;
  private readonly wheels: string;

  constructor(context: vscode.ExtensionContext) {
    const { version } = context.extension.packageJSON as { version: string };
    this.environment = path.join(context.globalStorageUri.fsPath, "environments", version);
    this.wheels = context.asAbsolutePath("dist/wheel");
  }

  /** Says whether it worked, and tells the user why if it did not. */
  async install(): Promise<boolean> {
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
      const failure = await this.build(python, abort.signal);
      if (failure && !token.isCancellationRequested) void complain(failure);
      return !failure;
    });
  }

  private async build(python: string, signal: AbortSignal): Promise<string | undefined> {
    let failure = "Python could not make a virtual environment. On Debian, install python3-venv.";
    try {
      log.info(`Installing into ${this.environment} with ${python}`);
      await rm(path.dirname(this.environment), { recursive: true, force: true });
      await run(python, [ISOLATED, "-m", "venv", this.environment], signal);
      failure = "pip could not install planls. It needs the network, for the libraries it uses.";
      const wheels = (await readdir(this.wheels)).map((name) => path.join(this.wheels, name));
      const pip = [ISOLATED, "-m", "pip", "install", "--no-input", ...wheels];
      log.info(await run(inEnvironment(this.environment, "python"), pip, signal));
      return undefined;
    } catch (error) {
      log.error(String(error));
      return failure;
    }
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
