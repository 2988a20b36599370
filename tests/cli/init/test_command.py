"""`planls init`: which files it changes, and when it refuses."""

import json
import os

import pytest

from planls.cli.init.agents import AGENTS
from tests.docs.pages import ROOT

CLAUDE, CODEX, GEMINI = ".claude/settings.json", ".codex/hooks.json", ".gemini/settings.json"
EVERY_AGENT = [word for name in AGENTS for word in ("--agent", name)]
HOOK = {"type": "command", "command": "planls hook"}
needs_links = pytest.mark.skipif(os.name == "nt", reason="Links need a privilege on Windows")


def contents(root):
    files = (path for path in root.rglob("*") if path.is_file())
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in files}


def read(project, name):
    return json.loads((project.root / name).read_text("utf-8"))


def test_it_sets_up_the_agents_that_the_project_uses(planls, project):
    project.write({"CLAUDE.md": "", ".codex/config.toml": "", "AGENTS.md": ""})
    status, out, _ = planls("init")
    assert (status, CLAUDE in out, CODEX in out, "trust" in out) == (0, True, True, True)
    assert {name for name in contents(project.root) if ".json" in name} == {CLAUDE, CODEX}


def test_a_project_without_agents_is_told_of_the_flag(planls, project):
    status, _, err = planls("init")
    assert (status, "--agent" in err, contents(project.root)) == (2, True, {})


def test_a_second_run_changes_nothing(planls, project):
    planls("init", *EVERY_AGENT)
    first = contents(project.root)
    assert planls("init", *EVERY_AGENT).out.count("already set up") == len(first) == 4
    assert contents(project.root) == first


def test_diff_shows_the_change_and_writes_nothing(planls, project):
    project.write({GEMINI: '{\n  "theme": "dark"\n}\n'})
    before = contents(project.root)
    status, out, err = planls("init", "--diff")
    assert (status, contents(project.root)) == (0, before)
    assert out.startswith(f"--- a/{GEMINI}\n+++ b/{GEMINI}\n")
    assert ('+    "AfterTool": [' in out, "would add" in err) == (True, True)


def test_a_run_in_a_subfolder_changes_the_checkouts_settings(planls, project, monkeypatch):
    project.write({".git/HEAD": "", "CLAUDE.md": "", "src/a.py": ""})
    monkeypatch.chdir(project.root / "src")
    planls("init")
    assert CLAUDE in contents(project.root)


def test_a_hook_written_by_hand_is_widened_and_not_repeated(planls, project):
    hook = {"type": "command", "command": "uv run planls hook"}
    after_write = [{"matcher": "Write|Edit|MultiEdit", "hooks": [hook]}]
    by_hand = {"PostToolUse": after_write, "Stop": [{"hooks": [hook]}]}
    project.write({CLAUDE: json.dumps({"hooks": by_hand})})
    planls("init")
    hooks = read(project, CLAUDE)["hooks"]
    assert hooks["PostToolUse"][0]["matcher"] == "Write|Edit|MultiEdit|Bash|PowerShell"
    assert [[group["hooks"] for group in groups] for groups in hooks.values()] == [[[hook]]] * 4
    assert "already set up" in planls("init").out


def test_a_group_shared_with_another_hook_keeps_its_matcher(planls, project):
    shared = {"matcher": "Write|.*Edit", "hooks": [{"type": "command", "command": "fmt"}, HOOK]}
    project.write({CLAUDE: json.dumps({"hooks": {"PostToolUse": [shared]}})})
    planls("init")
    added = {"matcher": "Bash|PowerShell", "hooks": [HOOK]}
    assert read(project, CLAUDE)["hooks"]["PostToolUse"] == [shared, added]


def test_the_plugin_has_the_same_hooks_and_needs_no_others(planls, project):
    project.write({CLAUDE: '{"enabledPlugins": {"planls@planls": true}}'})
    assert "by the planls plug-in" in planls("init").out
    project.write({CLAUDE: ""})
    planls("init")
    assert read(project, CLAUDE) == json.loads((ROOT / "hooks/hooks.json").read_text("utf-8"))


@pytest.mark.parametrize("text", ["{}", '{"lsp": false}', '{"lsp": true}'])
def test_opencodes_lsp_object_is_made_only_on_request(planls, project, text):
    project.write({"opencode.jsonc": text})
    assert "--agent opencode" in planls("init").out
    assert contents(project.root) == {"opencode.jsonc": text.encode()}
    assert "built-in language servers" in planls("init", "--agent", "opencode").out
    assert read(project, "opencode.jsonc")["lsp"]["planls"]["command"] == ["planls", "serve"]


def test_opencodes_existing_lsp_object_is_added_to(planls, project):
    project.write({"opencode.json": "{}", "opencode.jsonc": '{"lsp": {"go": {"disabled": true}}}'})
    assert "built-in" not in planls("init").out
    assert list(read(project, "opencode.jsonc")["lsp"]) == ["go", "planls"]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b'{\n  "a": 1\n  "b": 2\n}', "line 3, column 3"),
        (b"{} /* never closed", "not valid JSON"),
        (b"{,}", "not valid JSON"),
        (b"[]", "JSON object"),
        (b'{"hooks": []}', "`hooks` is not an object"),
        (b'{"hooks": {"AfterAgent": {}}}', "`hooks.AfterAgent` is not a list"),
        ("{}".encode("utf-16"), "UTF-8"),
        pytest.param(b"[" * 100_000, "deeply nested", id="deep"),
    ],
)
def test_one_unreadable_file_stops_every_change(planls, project, content, reason):
    project.write({CLAUDE: "{}", GEMINI: ""})
    (project.root / GEMINI).write_bytes(content)
    before = contents(project.root)
    status, _, err = planls("init")
    assert (status, GEMINI in err, reason in err, contents(project.root)) == (2, True, True, before)


def test_a_file_in_the_place_of_a_folder_stops_every_change(planls, project):
    project.write({"CLAUDE.md": "", ".codex": ""})
    assert (planls("init").status, CLAUDE in contents(project.root)) == (2, False)


@needs_links
@pytest.mark.parametrize(
    ("link", "target"),
    [(".claude", "."), (CLAUDE, "settings.json"), (CLAUDE, "new.json"), (f"{CLAUDE}.lock", "new")],
)
def test_it_writes_through_no_link_that_leaves_the_project(
    planls, project, tmp_path_factory, link, target
):
    outside = tmp_path_factory.mktemp("outside")
    (outside / "settings.json").write_text("{}")
    (project.root / link).parent.mkdir(exist_ok=True)
    (project.root / link).symlink_to(outside / target)
    status, _, err = planls("init")
    assert (status, "link" in err, contents(outside)) == (2, True, {"settings.json": b"{}"})


@needs_links
def test_links_inside_the_project_stay_links(planls, project):
    project.write({"agents.json": "{}", ".claude/a": "", ".gemini/a": ""})
    for name in (CLAUDE, GEMINI):
        (project.root / name).symlink_to("../agents.json")
    assert (planls("init").status, (project.root / CLAUDE).is_symlink()) == (0, True)
    assert {"Stop", "AfterAgent"} <= set(read(project, "agents.json")["hooks"])
