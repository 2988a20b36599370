"""Protocol faults, over raw pipes. Every request is answered and no process is left behind."""

import io
import json
import signal
import subprocess
import sys

import pytest

from planls.lsp.main import build
from tests.lsp.plans import EMOJI, STALE
from tests.lsp.wire import PATIENCE, Wire, at, framed, notification, request
from tests.platforms import needs_signals

TAB = "untitled:Untitled-1"
HOVER = "textDocument/hover"

# Handlers that fail in each way, and one that counts what pygls holds on to.
FAULTY_HANDLERS = """
import asyncio
from planls.lsp import sync

async def wait(server, params):
    await asyncio.sleep(3600)

sync.HANDLERS.update({
    "test/raise": lambda server, params: 1 / 0,
    "test/unwritable": lambda server, params: {1, 2},
    "test/wait": wait,
    "test/print": lambda server, params: print("noise", flush=True),
    "test/futures": lambda server, params: len(server.protocol._request_futures),
})
"""


@pytest.fixture(scope="module")
def shared():
    with Wire(FAULTY_HANDLERS) as wire:
        yield wire.start()


@pytest.fixture
def wire(shared):
    yield shared
    assert shared.pop_ups() == []


def code_of(answer):
    return answer["error"]["code"]


def place(uri, line=0, character=0):
    return {"textDocument": {"uri": uri}, "position": at(line, character)}


@pytest.mark.parametrize("params", [None, {}, [], {"textDocument": 3, "position": "here"}])
def test_wrong_parameters_are_answered(wire, params):
    assert code_of(wire.ask(HOVER, params)) == -32602


def test_our_own_request_needs_no_parameters(wire):
    assert "units" in wire.result("planls/overview")
    assert code_of(wire.ask("planls/overview", {"uri": 3})) == -32602


def test_an_unknown_method_is_refused(wire):
    assert code_of(wire.ask("textDocument/formatting", {"wrong": True})) == -32601
    wire.result("planls/overview")
    assert "Traceback" not in wire.log()


@pytest.mark.parametrize("method", ["test/raise", "test/unwritable"])
def test_a_failed_handler_is_answered(wire, method):
    assert code_of(wire.ask(method)) == -32603


def test_a_failed_notification_is_logged_and_not_shown(wire):
    wire.notify("test/raise")
    wire.notify("textDocument/didOpen", {"textDocument": None})
    wire.notify("$/cancelRequest")
    assert wire.pop_ups() == []
    assert "ZeroDivisionError" in wire.log()
    assert "textDocument/didOpen" in wire.log()


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (b"{nope", -32700),
        (b"", -32700),
        (b"\xff\xfe", -32700),
        (b"[" * 100_000, -32700),
        (json.dumps([request(1, HOVER)]).encode(), -32600),
        (b"{}", -32600),
        (b'{"id": [], "method": "shutdown"}', -32600),
    ],
    ids=["broken", "empty", "binary", "deep", "batch", "bare", "id"],
)
def test_a_malformed_message_gets_an_error_with_no_id(wire, body, code):
    wire.send(body)
    assert code_of(wire.answer_to(None)) == code


def test_a_request_with_no_method_is_answered(wire):
    wire.send({"jsonrpc": "2.0", "id": "bare"})
    assert code_of(wire.answer_to("bare")) == -32600


def test_an_unexpected_response_is_ignored(wire):
    wire.send({"jsonrpc": "2.0", "id": "stray", "error": {"code": 1, "message": "no"}})
    wire.pop_ups()
    assert [message for message in wire.heard if message.get("id") == "stray"] == []


@pytest.mark.parametrize(
    "header",
    [
        b"content-length: %d\r\n\r\n",
        b"Content-Type: application/vscode-jsonrpc; charset=utf-8\r\nContent-Length:%d\r\n\r\n",
        b"Content-Length: %d\n\n",
        b"rest of a longer message}Content-Length: %d\r\n\r\n",
    ],
)
def test_headers_are_read_loosely(wire, header):
    body = json.dumps(request("loose", HOVER, place("file:///nothing"))).encode()
    wire.write(header % len(body) + body)
    assert wire.answer_to("loose")["result"] is None


def test_a_stray_print_breaks_no_message(wire):
    assert wire.result("test/print") is None
    assert "noise" in wire.log()


def test_a_request_that_is_under_way_is_cancelled(wire):
    wire.send(request("slow", "test/wait"))
    wire.pop_ups()
    wire.notify("$/cancelRequest", {"id": "slow"})
    assert code_of(wire.answer_to("slow")) == -32800


def test_a_cancellation_that_comes_too_late_changes_nothing(wire):
    wire.send(request("done", HOVER, place("file:///nothing")))
    assert "result" in wire.answer_to("done")
    wire.notify("$/cancelRequest", {"id": "done"})
    wire.pop_ups()
    assert [message for message in wire.heard if message.get("id") == "done"] == []


def test_a_value_from_a_later_protocol_is_let_through(wire):
    wire.open(TAB, EMOJI)
    params = place(TAB) | {"context": {"triggerKind": 99}}
    assert "items" in wire.result("textDocument/completion", params)


@pytest.mark.parametrize(
    "uri", ["file:///no/such/PLAN.md", "git:/x/PLAN.md?%7B%7D", "", "http://[", "file:///a%00b.md"]
)
def test_an_unknown_document_has_no_answers(wire, uri):
    whole = {"range": {"start": at(0, 0), "end": at(9, 9)}, "context": {"diagnostics": []}}
    assert wire.result(HOVER, place(uri)) is None
    assert wire.result("textDocument/codeAction", place(uri) | whole) == []
    assert wire.result("planls/overview", {"uri": uri}) == {"units": []}
    wire.notify("textDocument/didClose", place(uri))


@pytest.mark.parametrize(
    "uri",
    [
        "untitled:Untitled-2",
        "git:/work/PLAN.md?%7B%22ref%22%3A%22HEAD%22%7D",
        "file:///no%20such/caf%C3%A9%20%231/PLAN.md",
        "file:///no such/café/PLAN.md",
        "file:///C%3A/Users/no-one/PLAN.md",
        "file:///d:/no-one/PLAN.md",
    ],
)
def test_a_uri_is_sent_back_as_the_client_wrote_it(wire, uri):
    found = wire.open(uri, STALE)
    assert "stale-status" in [diagnostic["code"] for diagnostic in found]
    params = place(uri) | {"range": found[0]["range"], "context": {"diagnostics": []}}
    assert list(wire.result("textDocument/codeAction", params)[0]["edit"]["changes"]) == [uri]
    wire.notify("textDocument/didClose", place(uri))
    assert wire.diagnostics(uri) == []


@pytest.mark.parametrize("position", [(999, 0), (0, 999), (-1, -1), (2**40, 2**40)])
def test_a_position_out_of_range_is_answered(wire, position):
    wire.open(TAB, EMOJI)
    for feature in ("hover", "completion", "definition", "documentHighlight", "prepareRename"):
        assert "result" in wire.ask(f"textDocument/{feature}", place(TAB, *position))


def test_a_burst_of_edits_is_checked_at_its_end_and_leaks_nothing(wire):
    assert wire.open(TAB, EMOJI) == []
    line = EMOJI.split("\n").index("## ☐ Phase 2 Serve")
    mark = {"start": at(line, 3), "end": at(line, 4)}
    edits = [
        notification(
            "textDocument/didChange",
            {
                "textDocument": {"uri": TAB, "version": version},
                "contentChanges": [{"range": mark, "text": "☑☐"[version % 2]}],
            },
        )
        for version in range(1, 1001)
    ]
    wire.heard.clear()
    wire.send(*edits)
    assert [found["code"] for found in wire.diagnostics(TAB, 1000)] == ["stale-status"]
    assert len(wire.heard) < 500
    assert wire.result("test/futures") == 0


def test_a_request_sees_the_edit_before_it(wire):
    wire.open(TAB, "")
    change = {"textDocument": {"uri": TAB, "version": 1}, "contentChanges": [{"text": EMOJI}]}
    asked = request("next", "textDocument/documentSymbol", place(TAB))
    wire.send(notification("textDocument/didChange", change), asked)
    assert wire.answer_to("next")["result"]


def test_requests_before_initialize_and_after_shutdown_are_refused():
    with Wire(FAULTY_HANDLERS) as wire:
        assert code_of(wire.ask(HOVER, place(TAB))) == -32002
        assert code_of(wire.ask("initialize")) == -32602
        kinds = {"textDocument": {"documentSymbol": {"symbolKind": {"valueSet": [27]}}}}
        wire.start(capabilities=kinds | {"workspace": []}, initializationOptions=[])
        assert code_of(wire.ask("initialize", {"capabilities": {}})) == -32600

        settings = {"planls": {"rules": {"stale-status": "off"}}, "other": {"jsonrpc": "2.0"}}
        wire.notify("workspace/didChangeConfiguration", {"settings": settings})
        assert wire.open(TAB, STALE) == []

        wire.send(request("pending", "test/wait"))
        assert wire.result("shutdown") is None
        assert code_of(wire.answer_to("pending")) == -32800
        assert code_of(wire.ask(HOVER, place(TAB))) == -32600
        wire.notify("exit")
        assert wire.process.wait(PATIENCE) == 0


def test_exit_without_shutdown_is_a_failure():
    with Wire() as wire:
        wire.start().notify("exit")
        assert wire.process.wait(PATIENCE) == 1


def test_the_server_ends_with_its_input_even_in_mid_message():
    with Wire() as wire:
        wire.start().write(framed(request(9, "shutdown"))[:-5])
        wire.process.stdin.close()
        assert wire.process.wait(PATIENCE) == 1
        assert wire.log() == ""


def test_the_server_ends_when_nobody_reads_its_answers():
    pipe = subprocess.PIPE
    command = [sys.executable, "-m", "planls", "serve", "--stdio"]
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0) as server:
        server.stdout.close()
        server.stdin.write(framed(request(1, "initialize", {"capabilities": {}})))
        assert server.wait(PATIENCE) == 1
        assert server.stderr.read() == b""


@needs_signals
def test_an_interrupt_ends_the_server():
    with Wire("import signal; signal.signal(signal.SIGINT, signal.default_int_handler)") as wire:
        wire.start().process.send_signal(signal.SIGINT)
        assert wire.process.wait(PATIENCE) == 130
        assert wire.log() == ""


def test_the_server_ends_with_its_client_though_the_pipe_stays_open():
    waits = [sys.executable, "-c", "import sys; sys.stdin.read()"]
    with Wire() as wire:
        with subprocess.Popen(waits, stdin=subprocess.PIPE) as client:
            wire.start(processId=client.pid)
        assert wire.process.wait(PATIENCE) == 1


async def test_a_request_cancelled_while_it_waits_in_line_is_not_worked_on():
    server, output = build("0"), io.BytesIO()
    server.protocol.set_writer(output)
    messages = [
        request(1, "initialize", {"capabilities": {}}),
        request(2, HOVER, place(TAB)),
        notification("$/cancelRequest", {"id": 2}),
    ]
    server.protocol.receive([json.dumps(message).encode() for message in messages])
    server.stop()
    answer = json.loads(output.getvalue().rpartition(b"\r\n")[2])
    assert (answer["id"], code_of(answer)) == (2, -32800)
