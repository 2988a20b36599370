// Bundles each test file with esbuild, then runs the bundles with Node's test runner.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { build } from "esbuild";

const outdir = mkdtempSync(join(tmpdir(), "planls-tests-"));
try {
  const { metafile } = await build({
    entryPoints: ["test/*.test.ts"],
    bundle: true,
    platform: "node",
    sourcemap: "inline",
    metafile: true,
    outdir,
  });
  const command = [
    "--enable-source-maps",
    "--test",
    "--test-reporter=spec",
    ...Object.keys(metafile.outputs),
  ];
  process.exitCode = spawnSync(process.execPath, command, { stdio: "inherit" }).status ?? 1;
} finally {
  rmSync(outdir, { recursive: true });
}
