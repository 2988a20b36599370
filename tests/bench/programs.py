"""The programs that are compared, where `make bench` installs them, and an editor for them."""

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
GSD_TOOLS = ["node", _NPM / "@opengsd/gsd-core/gsd-core/bin/gsd-tools.cjs"]
_SERVERS = {
    "planls": [*PLANLS, "serve"],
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
# Or yaml-language-server downloads a catalogue of schemas.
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
    """Milliseconds."""
    start = time.perf_counter()
    action(*arguments)
    return (time.perf_counter() - start) * 1000


def run(command, folder):
    """A checker's whole process, which must get as far as a report."""
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode > 1 or not done.stdout or done.stderr:
        raise RuntimeError(f"{command} failed: {done.stderr}")


class Editor(Wire):
    """One server, from its start to the first diagnostics of one document."""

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
        if self.server == "JSON server":  # It pushes half a second late, but answers at once.
            self.result("textDocument/diagnostic", {"textDocument": {"uri": self.uri}})
        elif self.server == "planls":
            self.diagnostics(self.uri, self._version)
        else:  # These name no version.
            self.sent("textDocument/publishDiagnostics")

    def position(self, offset):
        before = self.text[:offset]
        return at(before.count("\n"), len(before.rpartition("\n")[2].encode("utf-16-le")) // 2)

    def keystroke(self, offset):
        """The time from one more letter there to diagnostics. Every 60 letters are taken back."""
        end, key = offset + self._typed, next(self._keys)
        start = end if self._typed < 60 else offset
        change = {"range": {"start": self.position(start), "end": self.position(end)}, "text": key}
        self.text = self.text[:start] + key + self.text[end:]
        self._version, self._typed = self._version + 1, start - offset + 1
        if self.server == "marksman":  # It takes whole texts only.
            change = {"text": self.text}
        document = {"uri": self.uri, "version": self._version}
        started = time.perf_counter()
        self.notify(
            "textDocument/didChange", {"textDocument": document, "contentChanges": [change]}
        )
        self._await_diagnostics()
        return (time.perf_counter() - started) * 1000

    def request(self, kind, offset):
        """The time of a hover, code action or completion there."""
        where = self.position(offset)
        params = {"textDocument": {"uri": self.uri}, "position": where}
        if kind == "codeAction":
            params |= {"range": {"start": where, "end": where}, "context": {"diagnostics": []}}
        return timed(self.result, f"textDocument/{kind}", params)

    def await_scan(self):
        while self.scanning is not False and self.process.poll() is None:
            time.sleep(0.02)

    def cpu(self):
        """Milliseconds so far, in all threads."""
        return sum(self._usage.cpu_times()[:2]) * 1000

    def memory(self):
        """Resident megabytes."""
        return self._usage.memory_info().rss / 1e6
