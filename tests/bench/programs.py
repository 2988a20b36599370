"""The programs that the benchmark compares, and a client that drives the language servers."""

import os
import subprocess
import sys
import time
from itertools import cycle
from pathlib import Path

import psutil

from tests.lsp.wire import Wire, at

_TOOLS = Path(__file__).parents[2] / ".tools/bench"
_NPM = _TOOLS / "npm/node_modules"
_MARKSMAN = _TOOLS / "marksman"

PLANLS = [Path(sys.executable).with_name("planls")]
BASELINE = [_TOOLS / "baseline/python/bin/planls"]
"""An earlier commit of planls, which the Makefile names."""
GSD_TOOLS = ["node", _NPM / "@opengsd/gsd-core/gsd-core/bin/gsd-tools.cjs"]
_SERVERS = {
    "planls": [*PLANLS, "serve"],
    "baseline": [*BASELINE, "serve"],
    "empty pygls": [sys.executable, Path(__file__).with_name("empty_server.py")],
    "marksman": [_MARKSMAN / "bin/marksman", "server"],
    "yaml-language-server": ["node", _NPM / ".bin/yaml-language-server", "--stdio"],
    "JSON server": ["node", _NPM / ".bin/vscode-json-language-server", "--stdio"],
}
_ENVIRONMENT = os.environ | {
    "CONDA_PREFIX": str(_MARKSMAN),
    "DOTNET_ROOT": str(_MARKSMAN / "lib/dotnet"),
    "DOTNET_EnableDiagnostics": "0",
}
# Without these settings, yaml-language-server downloads a catalogue of schemas.
_SETTINGS = {
    "yaml": {"schemaStore": {"enable": False}, "kubernetesCRDStore": {"enable": False}},
}
_CAPABILITIES = {
    "workspace": {
        "configuration": True,
        "workspaceEdit": {"documentChanges": True, "resourceOperations": ["create", "rename"]},
    },
    "textDocument": {
        "publishDiagnostics": {"relatedInformation": True, "codeDescriptionSupport": True},
        "diagnostic": {},
        "hover": {"contentFormat": ["markdown"]},
        "completion": {"completionItem": {"snippetSupport": True}},
        "codeAction": {"dataSupport": True, "resolveSupport": {"properties": ["edit"]}},
    },
    "window": {"workDoneProgress": True},
}
_LANGUAGES = {".md": "markdown", ".json": "json", ".yaml": "yaml"}


def timed(action, *arguments):
    """The time that a call takes, in milliseconds."""
    start = time.perf_counter()
    action(*arguments)
    return (time.perf_counter() - start) * 1000


def _cpu_of_children():
    """The CPU time of all the programs that have finished, in milliseconds."""
    return sum(psutil.Process().cpu_times()[2:4]) * 1000


def run(command, folder):
    """Run a checker, and raise an error unless it prints a report."""
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode > 1 or not done.stdout or done.stderr:
        raise RuntimeError(f"{command} failed: {done.stderr}")


def wall_and_cpu(command, folder):
    """Run a checker. Returns its wall time and its CPU time, in milliseconds."""
    before = _cpu_of_children()
    return timed(run, command, folder), _cpu_of_children() - before


class Editor(Wire):
    """Starts a server, opens one document in it, and waits for the first diagnostics."""

    def __init__(self, server, root, name, text):
        self.server, self.uri, self.text = server, (root / name).as_uri(), text
        self.scanning = None
        """Whether planls is checking closed plans. None until it has begun."""
        self._version, self._typed = 0, 0
        self._keys = cycle(" and then some more words")
        started = time.perf_counter()
        super().__init__(command=_SERVERS[server], env=_ENVIRONMENT)
        folders = [{"uri": root.as_uri(), "name": root.name}]
        self.start(root, _CAPABILITIES, processId=None, workspaceFolders=folders)
        item = {"uri": self.uri, "languageId": _LANGUAGES[Path(name).suffix], "text": text}
        self.notify("textDocument/didOpen", {"textDocument": item | {"version": 0}})
        self._await_diagnostics()
        self.start_time = (time.perf_counter() - started) * 1000
        self._usage = psutil.Process(self.process.pid)

    def _receive(self, message):
        params = message.get("params") or {}
        if "method" not in message or params.get("uri") == self.uri:
            super()._receive(message)
        elif "id" in message:
            settings = [_SETTINGS.get(item.get("section")) for item in params.get("items", ())]
            self.send({"jsonrpc": "2.0", "id": message["id"], "result": settings or None})
        elif message["method"] == "$/progress":
            self.scanning = params["value"]["kind"] != "end"

    def _await_diagnostics(self):
        if self.server == "JSON server":
            # It publishes diagnostics half a second late, but answers a request for them at once.
            self.result("textDocument/diagnostic", {"textDocument": {"uri": self.uri}})
        elif self.server == "planls":
            self.diagnostics(self.uri, self._version)
        else:  # The other servers do not say which version they checked.
            self.sent("textDocument/publishDiagnostics")

    def position(self, offset):
        before = self.text[:offset]
        return at(before.count("\n"), len(before.rpartition("\n")[2].encode("utf-16-le")) // 2)

    def keystroke(self, offset):
        """Type one letter and time the diagnostics. The typed text is deleted every 60 letters."""
        end, key = offset + self._typed, next(self._keys)
        start = end if self._typed < 60 else offset
        change = {"range": {"start": self.position(start), "end": self.position(end)}, "text": key}
        self.text = self.text[:start] + key + self.text[end:]
        self._version, self._typed = self._version + 1, start - offset + 1
        if self.server == "marksman":  # It does not accept incremental changes.
            change = {"text": self.text}
        document = {"uri": self.uri, "version": self._version}
        started = time.perf_counter()
        self.notify(
            "textDocument/didChange", {"textDocument": document, "contentChanges": [change]}
        )
        self._await_diagnostics()
        return (time.perf_counter() - started) * 1000

    def request(self, kind, offset):
        """Time a hover, code action or completion request at an offset."""
        where = self.position(offset)
        params = {"textDocument": {"uri": self.uri}, "position": where}
        if kind == "codeAction":
            params |= {"range": {"start": where, "end": where}, "context": {"diagnostics": []}}
        return timed(self.result, f"textDocument/{kind}", params)

    def await_scan(self):
        while self.scanning is not False and self.process.poll() is None:
            time.sleep(0.02)

    def cpu(self):
        """The CPU time that the server has used in all threads, in milliseconds."""
        return sum(self._usage.cpu_times()[:2]) * 1000

    def memory(self):
        """The server's resident memory, in megabytes."""
        return self._usage.memory_info().rss / 1e6
