"""Following the disk. No test here sends a file event unless it says so."""

import shutil

import pytest
from lsprotocol import types

from tests.lsp.editor import eventually
from tests.lsp.plans import EMOJI, STALE, gsd, gsd_name

pytestmark = pytest.mark.asyncio(loop_scope="session")

ONE, TWO = gsd_name(1), gsd_name(2)


async def test_an_open_plan_sees_a_sibling_come_change_and_go(editor, project):
    project.write({TWO: gsd(2, wave=2, after="01-01")})
    assert await editor.open(TWO) == ["unknown-dependency: 01-01"]
    project.write({ONE: gsd(1)})
    await editor.shows(TWO)
    project.write({ONE: gsd(1, after="01-02")})
    await editor.shows(TWO, "dependency-cycle")
    (project.root / ONE).unlink()
    await editor.shows(TWO, "unknown-dependency")


async def test_a_closed_plan_is_found_followed_and_forgotten(editor, project):
    await editor.overview()
    project.write({"new/folder/PLAN.md": STALE, "node_modules/x/PLAN.md": STALE})
    await editor.shows("new/folder/PLAN.md", "stale-status")
    assert editor.published("new/folder/PLAN.md")[0].version is None
    shutil.rmtree(project.root / "new")
    await editor.shows("new/folder/PLAN.md")
    assert editor.published("node_modules/x/PLAN.md") == []


async def test_a_file_event_takes_effect_before_the_next_request(editor, project):
    await editor.overview()
    project.write({"new/PLAN.md": EMOJI})
    event = types.FileEvent(editor.uri("new"), types.FileChangeType.Created)
    editor.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([event]))
    assert [unit.title for unit in await editor.overview()] == ["Bake the bread"]


async def test_typing_reaches_a_closed_sibling(editor, project):
    project.write({ONE: gsd(1), TWO: gsd(2)})
    await editor.open(TWO)
    await editor.replace(TWO, "[src/oven2.py", "[src/oven1.py, src/oven2.py")
    await editor.shows(ONE, "wave-file-conflict")


async def test_workspace_folders_come_and_go(editor, tmp_path_factory):
    other = tmp_path_factory.mktemp("other")
    (other / "PLAN.md").write_text(STALE, "utf-8")
    uri = (other / "PLAN.md").as_uri()
    editor.change_folders(added=[other])
    await editor.shows(uri, "stale-status")
    editor.change_folders(removed=[other])
    await editor.shows(uri)


async def test_a_plan_outside_every_folder_sees_its_siblings(editor, project):
    editor.change_folders(removed=[project.root])
    project.write({ONE: gsd(1), TWO: gsd(2, file="src/oven1.py")})
    assert await editor.open(TWO) == ["wave-file-conflict: src/oven1.py"]
    assert editor.published(ONE) == []


async def test_hints_are_asked_for_again_when_the_disk_changes_them(editor, project):
    if not editor.client.capabilities.workspace.inlay_hint:
        pytest.skip("this client has no inlay hints")
    await editor.open(TWO, gsd(2, after="01-01"))
    await editor.actions(TWO, "‸wave")
    project.write({ONE: gsd(1)})
    await eventually(lambda: editor.heard(types.WORKSPACE_INLAY_HINT_REFRESH))
