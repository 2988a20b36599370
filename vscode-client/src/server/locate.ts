/** Which `planls` to run: the setting's, the workspace's, PATH's, then the extension's own. */

import * as path from "node:path";
import { log } from "../log";
import { configuredPath } from "./pathSetting";
import { ask, exists, inEnvironment, mayRun, namedBy, onPath, workspaceFolders } from "./programs";

const ENVIRONMENT_NAMES = [".venv", "venv"];

interface Candidate {
  origin: string;
  program: string;
}

export async function locateServer(ownEnvironment?: string): Promise<string | undefined> {
  const setting = configuredPath();
  // A user who names a program wants that one, so there is no fallback.
  const candidates = setting ? named(setting) : usual(ownEnvironment);
  for (const { origin, program } of candidates) {
    if (!exists(program)) {
      log.info(`There is no ${program} (${origin}).`);
    } else if (mayRun(program)) {
      const version = await ask(program, ["--version"]);
      if (version?.startsWith("planls ")) {
        log.info(`Using ${version} from ${origin}: ${program}`);
        return program;
      }
      if (version !== undefined) log.warn(`${program} (${origin}) is not planls.`);
    }
  }
  log.info(setting ? `Nothing to run for planls.path: ${setting}` : "No server on PATH either.");
  return undefined;
}

function named(setting: string): Candidate[] {
  return namedBy(setting).map((program) => ({ origin: "the planls.path setting", program }));
}

function usual(ownEnvironment?: string): Candidate[] {
  const environments = workspaceFolders().flatMap((folder) =>
    ENVIRONMENT_NAMES.map((name) => path.join(folder, name)),
  );
  return [
    ...environments.map((environment) => ({
      origin: "the workspace's environment",
      program: inEnvironment(environment, "planls"),
    })),
    ...onPath("planls").map((program) => ({ origin: "PATH", program })),
    ...(ownEnvironment ? [ownEnvironment] : []).map((environment) => ({
      origin: "the extension's environment",
      program: inEnvironment(environment, "planls"),
    })),
  ];
}
