"""Clients with fewer or other capabilities than VS Code and Neovim."""

import pytest

from tests.lsp.plans import DECISION, EMOJI, STALE, gsd, gsd_name
from tests.lsp.wire import Wire, at

# Every hook of every dialect fails, but for those that checking needs.
CRASHING_HOOKS = """
from planls import dialects

for name in dialects.NAMES:
    for hook in ("actions scaffold amend describe complete mentions neighbours outline lenses "
                 "hints unit overview").split():
        object.__setattr__(dialects.load(name), hook, lambda *arguments: 1 / 0)
"""

LISTING_DIALECTS = """
import sys
from planls.lsp import sync

sync.HANDLERS["test/modules"] = lambda server, params: list(sys.modules)
"""


@pytest.fixture(scope="module")
def bare():
    """It names no capability at all."""
    with Wire() as wire:
        yield wire.start()


def place(uri, text, piece):
    *above, line = text[: text.index(piece)].split("\n")
    position = at(len(above), len(line))
    return {
        "textDocument": {"uri": uri},
        "position": position,
        "range": {"start": position, "end": position},
        "context": {"diagnostics": [], "includeDeclaration": True, "triggerKind": 1},
    }


def opened(wire, project, name, text, piece):
    uri = (project.root / name).as_uri()
    wire.open(uri, text)
    return place(uri, text, piece)


def test_hover_is_plain_text(bare, project):
    found = bare.result("textDocument/hover", opened(bare, project, gsd_name(1), gsd(1), "wave"))
    assert found["contents"]["kind"] == "plaintext"
    assert found["contents"]["value"].startswith("wave")
    assert "`" not in found["contents"]["value"]


def test_a_snippet_loses_its_tab_stops(bare, project):
    text = gsd(1).replace("</tasks>", "<ta\n</tasks>")
    params = opened(bare, project, gsd_name(1), text, "\n</tasks>")
    items = bare.result("textDocument/completion", params)["items"]
    texts = [item["textEdit"]["newText"] for item in items]
    assert any("<action>" in text for text in texts)
    assert not any("$" in text for text in texts)
    assert not any("insertTextFormat" in item for item in items)


def test_every_action_comes_with_plain_changes(bare, project):
    actions = bare.result("textDocument/codeAction", opened(bare, project, "PLAN.md", STALE, "☑"))
    assert {tuple(action["edit"]) for action in actions} == {("changes",)}


def test_nothing_moves_a_file(bare, project):
    params = opened(bare, project, gsd_name(1), gsd(1), '1"\ntype')
    refusal = bare.ask("textDocument/rename", params | {"newName": "07"})["error"]
    assert "move files" in refusal["message"]


def test_the_outline_is_flat(bare, project):
    params = opened(bare, project, "PLAN.md", EMOJI, "#")
    last = bare.result("textDocument/documentSymbol", params)[-1]
    assert (last["name"], last["containerName"]) == ("☐ Task 2.1 Slice the loaf", "☐ Phase 2 Serve")


def test_a_lens_lists_its_places_in_a_message(bare, project):
    project.write({gsd_name(2): gsd(2, wave=2, after="01-01")})
    lenses = bare.result("textDocument/codeLens", opened(bare, project, gsd_name(1), gsd(1), "-"))
    [command] = (lens["command"] for lens in lenses if "01-02" in lens["command"]["title"])
    bare.result("workspace/executeCommand", command)
    [message] = bare.pop_ups()
    assert "01-02-PLAN.md:" in message


def test_a_minimal_client_gets_diagnostics_and_no_requests(bare):
    bare.pop_ups()
    assert {message["method"] for message in bare.heard} <= {"textDocument/publishDiagnostics"}


def test_a_full_client_gets_watchers_progress_and_its_first_settings(project):
    project.write({"PLAN.md": STALE})
    capabilities = {
        "general": {"positionEncodings": ["utf-7", "utf-32"]},
        "window": {"workDoneProgress": True},
        "workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}},
    }
    with Wire() as wire:
        settings = {"rules": {"stale-status": "hint"}}
        wire.start(project.root, capabilities, initializationOptions=settings)
        assert wire.capabilities["positionEncoding"] == "utf-32"
        [registration] = wire.sent("client/registerCapability")["params"]["registrations"]
        assert registration["method"] == "workspace/didChangeWatchedFiles"
        asked = wire.sent("window/workDoneProgress/create")
        wire.send({"jsonrpc": "2.0", "id": asked["id"], "result": None})
        assert wire.sent("$/progress")["params"]["value"]["kind"] == "begin"
        wire.wait_for(
            lambda m: m["method"] == "$/progress" and m["params"]["value"]["kind"] == "end"
        )
        [found] = wire.diagnostics((project.root / "PLAN.md").as_uri())
        assert found["severity"] == 4
        wire.notify("workspace/didChangeConfiguration", {"settings": {"planls": {"rules": {}}}})
        assert wire.diagnostics((project.root / "PLAN.md").as_uri())[0]["severity"] == 1


def test_a_file_that_is_no_plan_loads_no_dialect(project):
    with Wire(LISTING_DIALECTS) as wire:
        params = opened(wire.start(), project, "README.md", "# Bread", "#")
        assert wire.result("textDocument/codeAction", params) == []
        assert [name for name in wire.result("test/modules") if name.endswith(".dialect")] == []


def test_a_crash_in_a_dialect_fails_no_request(project):
    features = "hover completion definition references documentHighlight documentLink codeAction"
    features += " prepareRename documentSymbol foldingRange codeLens inlayHint"
    with Wire(CRASHING_HOOKS) as wire:
        text = gsd(1, more=DECISION).replace("rye", "oat", 1)
        params = opened(wire.start(), project, gsd_name(1), text, "wave")
        for feature in features.split():
            assert "result" in wire.ask(f"textDocument/{feature}", params)
        assert wire.result("workspace/symbol", {"query": ""}) == []
        assert wire.result("planls/overview") == {"units": []}
        fixes = wire.result(
            "textDocument/codeAction", place(params["textDocument"]["uri"], text, "oat")
        )
        assert fixes[0]["diagnostics"][0]["code"] == "unknown-auto-select"
        assert "ZeroDivisionError" in wire.log()


@pytest.mark.parametrize("extras", [False, True])
def test_only_a_client_that_says_so_gets_commands_of_vs_code(project, extras):
    project.write({"src/oven/door.py": "", gsd_name(1): gsd(1)})
    capabilities = {"experimental": {"planls": {"labelLenses": extras, "triggerSuggest": extras}}}
    with Wire() as wire:
        wire.start(project.root, capabilities)
        params = opened(wire, project, gsd_name(1), gsd(1, file="src/"), "]\nautonomous")
        items = wire.result("textDocument/completion", params)["items"]
        [folder] = (item for item in items if "oven" in item["label"])
        assert ("command" in folder) == extras
        [label, *_] = (lens["command"] for lens in wire.result("textDocument/codeLens", params))
        assert label["command"] == ("" if extras else "planls.runLens")
        assert extras or wire.result("workspace/executeCommand", label) is None
