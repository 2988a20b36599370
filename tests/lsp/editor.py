"""A small editor on pytest-lsp's client. Tests name places by their text, not by numbers."""

import asyncio
import re
from pathlib import Path
from urllib.request import url2pathname

from lsprotocol import types
from pygls.protocol import default_converter
from pytest_lsp import LanguageClient
from pytest_lsp.client import DEFAULT_CLIENT_FEATURES, register_lsp_features

from tests.lsp.wire import PATIENCE
from tests.support import CURSOR

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_LINE_END = re.compile(r"\r\n|\r|\n")


def make_client():
    """One that records what it is sent in `heard`, and leaves edits to the `Editor`."""
    client = LanguageClient(converter_factory=default_converter)
    client.heard = []

    def recorded(method, answer=None):
        def handle(params):
            client.heard.append((method, params))
            return answer

        return handle

    answers = {
        types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS: None,
        types.WORKSPACE_APPLY_EDIT: types.ApplyWorkspaceEditResult(applied=True),
        types.CLIENT_REGISTER_CAPABILITY: None,
        types.WORKSPACE_CODE_LENS_REFRESH: None,
        types.WORKSPACE_INLAY_HINT_REFRESH: None,
        "planls/overviewChanged": None,
    }
    own = {method: recorded(method, answer) for method, answer in answers.items()}
    register_lsp_features(client, DEFAULT_CLIENT_FEATURES | own)
    return client


async def eventually(look):
    async with asyncio.timeout(PATIENCE):
        while not (found := look()):
            await asyncio.sleep(0.005)
    return found


class Editor:
    def __init__(self, client, project):
        self.client, self.project = client, project
        self.texts, self.versions = {}, {}
        self._codec, self._unit = _CODECS[client.encoding]

    def uri(self, name):
        return name if ":" in name else (self.project.root / name).as_uri()

    def name(self, uri):
        if not uri.startswith("file:"):
            return uri
        return Path(url2pathname(uri[len("file://") :])).relative_to(self.project.root).as_posix()

    def document(self, name):
        return types.TextDocumentIdentifier(self.uri(name))

    def text(self, name):
        return self.texts[name] if name in self.texts else self.project.read(name)

    def heard(self, method):
        return [params for sent, params in self.client.heard if sent == method]

    # Places

    def position(self, text, offset):
        *above, line = _LINE_END.split(text[:offset])
        return types.Position(len(above), len(line.encode(self._codec)) // self._unit)

    def offset(self, text, position):
        start = [0, *(end.end() for end in _LINE_END.finditer(text))][position.line]
        before = text[start:].encode(self._codec)[: position.character * self._unit]
        return start + len(before.decode(self._codec))

    def at(self, name, marked):
        """A document and the position of `‸` in the first match of `marked`."""
        text = self.text(name)
        offset = text.index(marked.replace(CURSOR, "")) + marked.index(CURSOR)
        return {"text_document": self.document(name), "position": self.position(text, offset)}

    def under(self, name, range):
        text = self.text(name)
        return text[self.offset(text, range.start) : self.offset(text, range.end)]

    def shown(self, location):
        name = self.name(location.uri)
        return Path(name).name, self.under(name, location.range)

    # Editing

    async def open(self, name, text=None):
        self.texts[name] = self.project.read(name) if text is None else text
        self.versions[name] = self.versions.get(name, 0) + 1
        item = types.TextDocumentItem(
            self.uri(name), "markdown", self.versions[name], self.texts[name]
        )
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return await self._checked(name)

    async def replace(self, name, old, new):
        text = self.texts[name]
        start = text.index(old)
        where = types.Range(self.position(text, start), self.position(text, start + len(old)))
        return await self._edit(name, [types.TextEdit(where, new)])

    def save(self, name):
        """Only the notification: the test writes the file."""
        self.client.text_document_did_save(types.DidSaveTextDocumentParams(self.document(name)))

    def close(self, name):
        del self.texts[name]
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(self.document(name)))

    async def apply(self, edit):
        for uri, edits in (edit.changes or {}).items():
            await self._edit(self.name(uri), edits)
        for step in edit.document_changes or ():
            if isinstance(step, types.RenameFile):
                old, new = self.name(step.old_uri), self.name(step.new_uri)
                self.project.write({new: self.text(old)})
                (self.project.root / old).unlink()
                if old in self.texts:
                    self.close(old)
            elif isinstance(step, types.CreateFile):
                self.project.write({self.name(step.uri): ""})
            elif isinstance(step, types.DeleteFile):
                (self.project.root / self.name(step.uri)).unlink()
                self.close(self.name(step.uri))
            else:
                name = self.name(step.text_document.uri)
                expected = self.versions[name] if name in self.texts else None
                assert step.text_document.version == expected
                await self._edit(name, step.edits)

    async def _edit(self, name, edits):
        if name not in self.texts:
            await self.open(name)
        changes = []
        for edit in reversed(edits):
            text = self.texts[name]
            start, end = self.offset(text, edit.range.start), self.offset(text, edit.range.end)
            self.texts[name] = text[:start] + edit.new_text + text[end:]
            changes.append(types.TextDocumentContentChangePartial(edit.range, edit.new_text))
        self.versions[name] += 1
        document = types.VersionedTextDocumentIdentifier(self.versions[name], self.uri(name))
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, changes))
        return await self._checked(name)

    # Findings

    def published(self, name):
        lists = self.heard(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        return [params for params in lists if params.uri == self.uri(name)]

    def diagnostics(self, name):
        return next((list(p.diagnostics) for p in reversed(self.published(name))), [])

    def findings(self, name):
        """The last published, as "rule: underlined text"."""
        return [f"{d.code}: {self.under(name, d.range)}" for d in self.diagnostics(name)]

    async def shows(self, name, *rules):
        """Wait until the file has the findings of just these rules."""
        await eventually(lambda: [d.code for d in self.diagnostics(name)] == list(rules))

    async def _checked(self, name):
        await eventually(lambda: self.versions[name] in [p.version for p in self.published(name)])
        return self.findings(name)

    # Asking

    async def actions(self, name, marked, only=None):
        position = self.at(name, marked)["position"]
        params = types.CodeActionParams(
            self.document(name),
            types.Range(position, position),
            types.CodeActionContext([], only),
        )
        found = await self.client.text_document_code_action_async(params)
        return {action.title: action for action in found}

    async def run(self, action):
        if action.edit is None:
            action = await self.client.code_action_resolve_async(action)
        await self.apply(action.edit)
        if command := action.command:
            params = types.ExecuteCommandParams(command.command, command.arguments)
            await self.client.workspace_execute_command_async(params)

    async def take_messages(self):
        """The pop-ups that were shown since the last call."""
        await self.overview()
        shown, self.client.messages = self.client.messages, []
        return [each.message for each in shown]

    async def overview(self, name=None):
        params = {"uri": self.uri(name)} if name else {}
        return (await self.client.protocol.send_request_async("planls/overview", params)).units

    def configure(self, settings):
        """As VS Code does: the notice is empty, and the server asks."""
        self.client.set_configuration(settings, section="planls")
        self.client.workspace_did_change_configuration(types.DidChangeConfigurationParams(None))

    def change_folders(self, added=(), removed=()):
        folders = [
            [types.WorkspaceFolder(p.as_uri(), p.name) for p in ps] for ps in (added, removed)
        ]
        event = types.WorkspaceFoldersChangeEvent(*folders)
        self.client.workspace_did_change_workspace_folders(
            types.DidChangeWorkspaceFoldersParams(event)
        )
