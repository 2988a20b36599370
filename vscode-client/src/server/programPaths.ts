/** Where programs are found. The rules of either system can be had on the other, for tests. */

import { posix, win32 } from "node:path";

export class ProgramPaths {
  private readonly path;

  constructor(private readonly isWindows: boolean) {
    this.path = isWindows ? win32 : posix;
  }

  inEnvironment(environment: string, name: string): string {
    return this.path.join(environment, this.isWindows ? "Scripts" : "bin", this.fileName(name));
  }

  /** Relative folders are left out, because they would lie in the workspace. */
  onSearchPath(name: string, searchPath: string): string[] {
    const folders = searchPath.split(this.path.delimiter).map((each) => this.unquoted(each));
    return [...new Set(folders)]
      .filter((folder) => this.path.isAbsolute(folder))
      .map((folder) => this.path.join(folder, this.fileName(name)));
  }

  /** The programs that a setting may mean. A bare name is looked for on the search path. */
  named(setting: string, places: { root: string; home: string; searchPath: string }): string[] {
    const written = this.unquoted(setting);
    if (this.path.basename(written) === written) {
      return this.onSearchPath(written.replace(/\.exe$/i, ""), places.searchPath);
    }
    const expanded = written
      .replace(/^~(?=[\\/])/, () => places.home)
      .replace("${workspaceFolder}", () => places.root);
    return [this.fileName(this.path.resolve(places.root, expanded))];
  }

  contains(folder: string, file: string): boolean {
    const relative = this.path.relative(folder, file);
    return relative.split(this.path.sep)[0] !== ".." && !this.path.isAbsolute(relative);
  }

  private fileName(name: string): string {
    return this.isWindows && !/\.(?:exe|bat|cmd)$/i.test(name) ? `${name}.exe` : name;
  }

  /** Windows allows quotes around a folder in PATH, and Explorer's "Copy as path" adds them. */
  private unquoted(text: string): string {
    return this.isWindows ? text.replaceAll('"', "") : text;
  }
}
