"""The lists of file patterns outside `dialects/` must cover every dialect's example."""

import json
import re
from pathlib import Path

import pytest
from pathspec import GitIgnoreSpec
from ruamel.yaml import YAML

from planls import dialects
from planls.config import Options
from planls.engine.checking import dialect_of
from planls.lsp.lifecycle import WATCHERS
from planls.workspace import Workspace

REPOSITORY = Path(__file__).parents[2]
CLIENT = REPOSITORY / "vscode-client"
PATTERNS = json.loads((CLIENT / "src/server/filePatterns.json").read_text("utf-8"))
ACTIVATION = json.loads((CLIENT / "package.json").read_text("utf-8"))["activationEvents"]
# VS Code's language ids, which are also pre-commit's file types.
LANGUAGES = {".md": "markdown", ".json": "json", ".yaml": "yaml", ".yml": "yaml", ".toml": "toml"}


@pytest.fixture(params=dialects.NAMES)
def example(request):
    return REPOSITORY / "docs/examples" / request.param


def files_in(example):
    found = [path for path in example.rglob("*") if path.is_file()]
    assert found, f"{example} needs an example"
    return found


def plans_in(example):
    files = Workspace()
    found = [p for p in files_in(example) if dialect_of(files, p, Options(), named=False)]
    assert found, f"{example} has no plan"
    return found


def unmatched(globs, paths, example):
    spec = GitIgnoreSpec.from_lines(f"/{glob}" for glob in globs)
    return [path for path in paths if not spec.match_file(path.relative_to(example))]


def test_opening_the_project_activates_the_extension(example):
    globs = [e.partition(":")[2] for e in ACTIVATION if e.startswith("workspaceContains:")]
    assert unmatched(globs, plans_in(example), example) != plans_in(example)


def test_opening_a_plan_activates_the_extension(example):
    assert {f"onLanguage:{LANGUAGES[path.suffix]}" for path in plans_in(example)} <= {*ACTIVATION}


def test_every_plan_brings_the_offer_to_install(example):
    for path in plans_in(example):
        name, text = f"/{path.relative_to(example).as_posix()}", path.read_text("utf-8")
        by_path = any(re.search(pattern, name) for pattern in PATTERNS["planPaths"])
        assert by_path or any(re.search(p, text, re.M) for p in PATTERNS["planTexts"]), path


def test_the_server_hears_of_every_file_in_the_editor_and_on_disk(example):
    assert unmatched(PATTERNS["sentToServer"], files_in(example), example) == []
    assert unmatched([each["globPattern"] for each in WATCHERS], files_in(example), example) == []


def test_a_change_to_any_file_runs_the_pre_commit_hooks(example):
    types = {LANGUAGES[path.suffix] for path in files_in(example)}
    for hook in YAML(typ="safe", pure=True).load(REPOSITORY / ".pre-commit-hooks.yaml"):
        assert hook.get("always_run") or types <= {*hook["types_or"]}
