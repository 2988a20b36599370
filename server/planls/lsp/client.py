"""What the client can do."""

from collections.abc import Mapping
from typing import Any

_ENCODINGS = ("utf-8", "utf-16", "utf-32")


def dig(tree: object, path: str) -> Any:
    """The value at a dotted path in JSON of any shape, or None."""
    for key in path.split("."):
        tree = tree.get(key) if isinstance(tree, Mapping) else None
    return tree


class Client:
    def __init__(self, capabilities: object = None) -> None:
        def has(path: str) -> bool:
            return dig(capabilities, path) is True

        def listed(path: str) -> list[Any]:
            found = dig(capabilities, path)
            return found if isinstance(found, list) else []

        offered = (name for name in listed("general.positionEncodings") if name in _ENCODINGS)
        self.encoding: str = next(offered, "utf-16")

        completion = "textDocument.completion.completionItem"
        self.markdown_hover = listed("textDocument.hover.contentFormat")[:1] == ["markdown"]
        self.markdown_completion = listed(f"{completion}.documentationFormat")[:1] == ["markdown"]
        self.snippets = has(f"{completion}.snippetSupport")

        self.rule_links = has("textDocument.publishDiagnostics.codeDescriptionSupport")
        self.nested_symbols = has("textDocument.documentSymbol.hierarchicalDocumentSymbolSupport")
        self.prepares_rename = has("textDocument.rename.prepareSupport")
        self.resolves_edits = has("textDocument.codeAction.dataSupport") and "edit" in listed(
            "textDocument.codeAction.resolveSupport.properties"
        )

        operations = listed("workspace.workspaceEdit.resourceOperations")
        self.document_changes = has("workspace.workspaceEdit.documentChanges")
        self.creates_files = "create" in operations
        self.renames_files = "rename" in operations
        self.deletes_files = "delete" in operations
        self.applies_edits = has("workspace.applyEdit")

        self.has_settings = has("workspace.configuration")
        self.notifies_of_settings = has("workspace.didChangeConfiguration.dynamicRegistration")
        self.watches_files = has("workspace.didChangeWatchedFiles.dynamicRegistration")
        self.refreshes_lenses = has("workspace.codeLens.refreshSupport")
        self.refreshes_hints = has("workspace.inlayHint.refreshSupport")
        self.shows_progress = has("window.workDoneProgress")
        self.shows_documents = has("window.showDocument.support")

        # The protocol has no capability for these. See docs/protocol.md.
        self.label_lenses = has("experimental.planls.labelLenses")
        self.triggers_suggest = has("experimental.planls.triggerSuggest")
        self.opens_saved_files_only = has("experimental.planls.savedFilesOnly")
