"""Drives a `Session` as the server does, in this process and without timers."""

from lsprotocol import types

from planls.config import Options
from planls.engine.session import Session
from planls.lsp.documents import Documents


class Driver:
    def __init__(self, root, encoding="utf-16"):
        self.root, self.documents, self.told = root, Documents(encoding), {}
        self.session = Session(self)
        self.session.configure(Options(roots=(root,)))

    def checked(self, path, checked):
        self.told[path] = checked.findings() if checked else []

    def outdated(self):
        pass

    def settings_checked(self, path, found):
        assert not (found and found.problems)

    def open(self, path, text=None, **options):
        text = path.read_bytes().decode() if text is None else text
        item = types.TextDocumentItem(path.as_uri(), "", 0, text)
        self.session.open(self.documents.add(item), **options)

    def close(self, path):
        del self.documents.open[path]
        self.session.close(path)

    def text(self, path):
        return self.documents.open[path].lines.text

    def type(self, path, span, text):
        where = self.documents.positions(self.session.buffers[path].source).range(span)
        change = types.TextDocumentContentChangePartial(where, text)
        self.session.edit(self.documents.change(path, 0, [change]))

    def reload(self, path):
        """As VS Code does when a file changes on disk: it sends the new text as an edit."""
        change = types.TextDocumentContentChangeWholeDocument(path.read_bytes().decode())
        self.session.edit(self.documents.change(path, 0, [change]))

    def settle(self):
        for _ in range(2):  # The first poll ends the sweep that was under way.
            self.session.poll(others=10_000)
        self.session.flush()
        while self.session.backlog:
            self.session.step()

    def rules(self, path):
        """The file's findings once everything is checked, as "level rule"."""
        self.settle()
        return [f"{found.severity} {found.rule}" for found in self.told.get(path, [])]
