"""The server follows the repository's files, manifests and ignore files."""

import pytest
from lsprotocol import types

from tests.lsp.plans import gsd, gsd_name

pytestmark = pytest.mark.asyncio(loop_scope="session")

ONE = gsd_name(1)
SOURCE = {"package.json": '{"scripts": {}}', "src/oven1.py": ""}
READS = gsd(1).replace("README.md", "src/dough/rise.py")
RUNS = gsd(1).replace("pytest", "npm run bake")
REPAIRS = [
    (READS, "missing-read-file", "src/dough/rise.py", ""),
    (READS, "missing-read-file", "src/.gitignore", "dough/\n"),
    (RUNS, "unknown-script", "package.json", '{"scripts": {"bake": "true"}}'),
    (RUNS, "unknown-script", "tools/oven/package.json", '{"scripts": {"bake": "true"}}'),
]
each_repair = pytest.mark.parametrize(
    ("plan", "rule", "name", "text"), REPAIRS, ids=[repair[2] for repair in REPAIRS]
)


async def send_event(editor, name, kind):
    """Report a change as a client's watcher does, and wait until the server has handled it."""
    event = types.FileEvent(editor.uri(name), kind)
    editor.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([event]))
    await editor.overview()


@each_repair
@pytest.mark.parametrize("is_open", [True, False], ids=["open", "closed"])
async def test_a_file_event_removes_and_restores_a_finding(
    editor, project, plan, rule, name, text, is_open
):
    project.write(SOURCE | {ONE: plan})
    await send_event(editor, ".planning", types.FileChangeType.Created)
    if is_open:
        await editor.open(ONE)
    await editor.shows(ONE, rule)
    project.write({name: text})
    await send_event(editor, name, types.FileChangeType.Changed)
    assert editor.findings(ONE) == []  # There was no wait for the next poll.
    (project.root / name).unlink()
    project.write(SOURCE)
    await send_event(editor, name, types.FileChangeType.Deleted)
    assert [diagnostic.code for diagnostic in editor.diagnostics(ONE)] == [rule]


async def test_without_file_events_the_server_polls_the_repository(editor, project):
    project.write(SOURCE | {ONE: READS.replace("pytest", "npm run bake")})
    assert await editor.open(ONE) == [
        "missing-read-file: src/dough/rise.py",
        "unknown-script: bake",
    ]
    project.write({"src/dough/rise.py": "", "package.json": '{"scripts": {"bake": "true"}}'})
    await editor.shows(ONE)
