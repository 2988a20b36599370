/**
 * The extension's virtual environments. Each install gets a new folder, because a virtual
 * environment cannot be moved, and the old one must keep working until the new one does.
 */

import { mkdir, mkdtemp, readdir, rm, stat, writeFile } from "node:fs/promises";
import * as path from "node:path";

const COMPLETE = "planls-installed";
const DAY_MS = 24 * 60 * 60 * 1000;
// Another window may still run its server from the previous environment.
const COMPLETE_TO_KEEP = 2;

export class Environments {
  constructor(
    private readonly root: string,
    private readonly version: string,
  ) {}

  /** The newest complete one for this release, so that a new extension never runs an old server. */
  async current(): Promise<string | undefined> {
    return (await this.complete()).find((folder) =>
      path.basename(folder).startsWith(`${this.version}_`),
    );
  }

  /** Run `build` on a new folder, which then becomes the current one. If it throws, nothing changes. */
  async add(build: (folder: string) => Promise<void>): Promise<void> {
    await mkdir(this.root, { recursive: true });
    const folder = await mkdtemp(path.join(this.root, `${this.version}_`));
    try {
      await build(folder);
      await writeFile(path.join(folder, COMPLETE), "");
    } catch (error) {
      await remove(folder);
      throw error;
    }
    await this.removeUnused();
  }

  private async removeUnused(): Promise<void> {
    const complete = await this.complete();
    for (const folder of await this.folders()) {
      // A recent incomplete folder may be an install that another window is running.
      const isUnused = complete.includes(folder)
        ? complete.indexOf(folder) >= COMPLETE_TO_KEEP
        : Date.now() - (await modifiedAt(folder)) > DAY_MS;
      if (isUnused) await remove(folder);
    }
  }

  /** Newest first. */
  private async complete(): Promise<string[]> {
    const dated = (await this.folders()).map(async (folder) => ({
      folder,
      time: await modifiedAt(path.join(folder, COMPLETE)),
    }));
    return (await Promise.all(dated))
      .filter(({ time }) => time > 0)
      .sort((a, b) => b.time - a.time)
      .map(({ folder }) => folder);
  }

  private async folders(): Promise<string[]> {
    const names = await readdir(this.root).catch(() => []);
    return names.map((name) => path.join(this.root, name));
  }
}

/** 0 if the file does not exist. */
async function modifiedAt(file: string): Promise<number> {
  return (await stat(file).catch(() => undefined))?.mtimeMs ?? 0;
}

/** Windows refuses while a program in the folder runs. A later install then tries again. */
async function remove(folder: string): Promise<void> {
  await rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => undefined);
}
