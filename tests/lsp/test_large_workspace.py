"""Requests about the whole workspace, when it has too many plans to wait for their check."""

import pytest

from tests.lsp.plans import STALE, gsd, gsd_name
from tests.lsp.wire import Wire, notification, request

COUNT = 60
SMALL_LIMIT = "from planls.lsp import scheduler; scheduler._LONG_BACKLOG = 5"


@pytest.fixture
def wire(project):
    project.write({f"bread-{number:02}/PLAN.md": STALE for number in range(COUNT)})
    with Wire(SMALL_LIMIT) as wire:
        yield wire


def start_and_ask(wire, project, *messages, capabilities=None):
    """Send the messages with `initialize`, so that no plan has been checked before them."""
    params = {"capabilities": capabilities or {}, "rootUri": project.root.as_uri()}
    wire.send(request(101, "initialize", params), notification("initialized", {}), *messages)
    return wire.answer_to(102)["result"]


def errors(result):
    return sum(unit["problems"]["errors"] for unit in result["units"])


def test_the_overview_comes_before_the_check_and_says_so(wire, project):
    first = start_and_ask(wire, project, request(102, "planls/overview"))
    assert len(first["units"]) == COUNT
    assert first["unchecked"] > 5
    assert errors(first) + first["unchecked"] == COUNT
    wire.sent("planls/overviewChanged")
    second = wire.result("planls/overview")
    assert (errors(second), second.get("unchecked")) == (COUNT, None)


def test_a_client_can_ask_to_wait_for_the_check(wire, project):
    result = start_and_ask(wire, project, request(102, "planls/overview", {"wait": True}))
    assert (errors(result), result.get("unchecked")) == (COUNT, None)


def test_reading_shows_progress_that_ends(wire, project):
    search = request(102, "workspace/symbol", {"query": "Slice the loaf"})
    capabilities = {"window": {"workDoneProgress": True}}
    assert len(start_and_ask(wire, project, search, capabilities=capabilities)) == COUNT
    titles = set()
    for _ in range(2):
        asked = wire.sent("window/workDoneProgress/create")
        wire.send({"jsonrpc": "2.0", "id": asked["id"], "result": None})
        titles.add(wire.sent("$/progress")["params"]["value"]["title"])
        while (last := wire.sent("$/progress")["params"])["value"]["kind"] != "end":
            pass
        assert last["token"] == asked["params"]["token"]
    assert titles == {"Checking plans", "Reading plans"}


def test_the_open_plans_phase_is_searched_and_checked_first(wire, project):
    one, two = (project.root / "zoo" / gsd_name(number) for number in (1, 2))
    project.write({f"zoo/{gsd_name(1)}": gsd(1), f"zoo/{gsd_name(2)}": gsd(2, after="01-07")})
    item = {"uri": one.as_uri(), "languageId": "markdown", "version": 0, "text": gsd(1)}
    opened = notification("textDocument/didOpen", {"textDocument": item})
    found = start_and_ask(wire, project, opened, request(102, "workspace/symbol", {"query": ""}))
    files = list(dict.fromkeys(symbol["location"]["uri"] for symbol in found))
    assert files[:2] == [one.as_uri(), two.as_uri()]
    published = [wire.sent("textDocument/publishDiagnostics")["params"]["uri"] for _ in range(2)]
    assert published == files[:2]
