import assert from "node:assert/strict";
import { test } from "node:test";
import { ProgramPaths } from "../src/server/programPaths";

const windows = new ProgramPaths(true);
const unix = new ProgramPaths(false);
const PLACES = { root: "c:\\shop", home: "C:\\Users\\me", searchPath: "C:\\tools" };

test("a virtual environment has each system's layout", () => {
  assert.equal(windows.inEnvironment("c:\\venv", "python"), "c:\\venv\\Scripts\\python.exe");
  assert.equal(unix.inEnvironment("/venv", "python"), "/venv/bin/python");
});

test("PATH is searched in order, without its relative and repeated folders", () => {
  assert.deepEqual(unix.onSearchPath("py", "/a::bin:/b:/a"), ["/a/py", "/b/py"]);
  assert.deepEqual(windows.onSearchPath("python3.12", '"C:\\Program Files\\Py";.;;D:\\bin\\'), [
    "C:\\Program Files\\Py\\python3.12.exe",
    "D:\\bin\\python3.12.exe",
  ]);
});

test("on Windows the setting may leave out .exe, and may have quotes or slashes", () => {
  const cases = {
    planls: "C:\\tools\\planls.exe",
    "planls.EXE": "C:\\tools\\planls.exe",
    ".venv/Scripts/planls": "c:\\shop\\.venv\\Scripts\\planls.exe",
    "${workspaceFolder}\\bin\\planls.exe": "c:\\shop\\bin\\planls.exe",
    "~\\.local\\bin\\planls": "C:\\Users\\me\\.local\\bin\\planls.exe",
    '"D:\\My Tools\\planls.exe"': "D:\\My Tools\\planls.exe",
  };
  for (const [setting, program] of Object.entries(cases)) {
    assert.deepEqual(windows.named(setting, PLACES), [program]);
  }
});

test("elsewhere the setting is taken as it is", () => {
  const places = { root: "/shop", home: "/home/me", searchPath: "/bin" };
  assert.deepEqual(unix.named("~/bin/planls", places), ["/home/me/bin/planls"]);
  assert.deepEqual(unix.named("planls", places), ["/bin/planls"]);
});

test("a workspace on Windows holds a program in any letter case, but none on another drive", () => {
  assert.ok(windows.contains("c:\\shop", "C:\\SHOP\\.venv\\Scripts\\planls.exe"));
  assert.ok(!windows.contains("c:\\shop", "D:\\shop\\planls.exe"));
  assert.ok(!windows.contains("c:\\shop", "c:\\shop2\\planls.exe"));
});
