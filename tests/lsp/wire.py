"""A client that speaks raw bytes over pipes, for what a well-behaved one would never send."""

import json
import queue
import subprocess
import sys
import tempfile
import threading
from itertools import count

PATIENCE = 30


def framed(message):
    body = message if isinstance(message, bytes) else json.dumps(message).encode()
    return b"Content-Length: %d\r\n\r\n%b" % (len(body), body)


def notification(method, params=None):
    return {"jsonrpc": "2.0", "method": method} | ({} if params is None else {"params": params})


def request(number, method, params=None):
    return notification(method, params) | {"id": number}


def at(line, character):
    return {"line": line, "character": character}


class Wire:
    patience = PATIENCE

    def __init__(self, prelude="", *, command=None, env=None):
        """`prelude` is Python that runs in planls before it serves. `command` is another server."""
        script = f"{prelude}\nfrom planls.cli import main\nraise SystemExit(main())"
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        pipe = subprocess.PIPE
        command = command or [sys.executable, "-c", script, "serve"]
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=self._log, env=env)
        self.heard = []
        """Messages that nobody has waited for yet."""
        self._inbox = queue.SimpleQueue()
        self._numbers = count(1)
        threading.Thread(target=self._listen, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self._log.close()

    def _listen(self):
        with self.process.stdout as stream:
            while header := stream.readline():
                while stream.readline().strip():
                    pass  # The other headers.
                self._receive(json.loads(stream.read(int(header.split(b":")[1]))))
        self._inbox.put(None)

    def _receive(self, message):
        self._inbox.put(message)

    def log(self):
        self._log.seek(0)
        return self._log.read().decode()

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send(self, *messages):
        self.write(b"".join(map(framed, messages)))

    def wait_for(self, test):
        found = next(filter(test, self.heard), None)
        while found is None:
            message = self._inbox.get(timeout=self.patience)
            assert message, f"The server has ended:\n{self.log()}"
            self.heard.append(message)
            found = message if test(message) else None
        self.heard.remove(found)
        return found

    def sent(self, method):
        return self.wait_for(lambda message: message.get("method") == method)

    def answer_to(self, number):
        return self.wait_for(lambda message: "method" not in message and message["id"] == number)

    def ask(self, method, params=None):
        number = next(self._numbers)
        self.send(request(number, method, params))
        return self.answer_to(number)

    def result(self, method, params=None):
        return self.ask(method, params)["result"]

    def notify(self, method, params=None):
        self.send(notification(method, params))

    def start(self, root=None, capabilities=None, **more):
        params = {"capabilities": capabilities or {}, "rootUri": root and root.as_uri()} | more
        self.capabilities = self.result("initialize", params)["capabilities"]
        self.notify("initialized", {})
        return self

    def open(self, uri, text):
        item = {"uri": uri, "languageId": "plaintext", "version": 0, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": item})
        return self.diagnostics(uri, 0)

    def change(self, uri, version, *changes):
        document = {"uri": uri, "version": version}
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": changes})
        return self.diagnostics(uri, version)

    def diagnostics(self, uri, version=None):
        def test(message):
            params = message.get("params") or {}
            is_list = message.get("method") == "textDocument/publishDiagnostics"
            return is_list and (params["uri"], params.get("version")) == (uri, version)

        return self.wait_for(test)["params"]["diagnostics"]

    def pop_ups(self):
        """All that were sent before now."""
        self.ask("planls/none")
        shown = [m for m in self.heard if m.get("method") == "window/showMessage"]
        self.heard = [message for message in self.heard if message not in shown]
        return [message["params"]["message"] for message in shown]
