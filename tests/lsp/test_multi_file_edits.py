"""An edit that changes other files is shown, and can be undone in one step."""

import shutil
from pathlib import Path

import pytest
from lsprotocol import types

from tests.lsp.editor import eventually
from tests.lsp.plans import gsd, gsd_name

pytestmark = pytest.mark.asyncio(loop_scope="session")

ONE, TWO, THREE = map(gsd_name, (1, 2, 3))
CONFLICT = {
    ONE: gsd(1),
    TWO: gsd(2, file="src/oven1.py"),
    THREE: gsd(3, wave=2, after="01-02"),
}


async def actions_named(editor, name, start, marked="‸---"):
    return [
        a for title, a in (await editor.actions(name, marked)).items() if title.startswith(start)
    ]


async def order_the_plans(editor, project):
    project.write(CONFLICT)
    await editor.open(ONE)
    [fix] = await actions_named(editor, ONE, "Make 01-02 wait", "[‸src/oven1")
    await editor.run(fix)
    assert await editor.take_messages() == ["planls: Changed 01-02-PLAN.md, 01-03-PLAN.md."]
    await eventually(lambda: len(editor.client.shown_documents) == 2)
    shown, editor.client.shown_documents = editor.client.shown_documents, []
    return shown


async def test_a_fix_of_only_other_files_opens_them_and_is_undone_from_there(editor, project):
    shown = await order_the_plans(editor, project)
    assert [(editor.name(s.uri), s.take_focus) for s in shown] == [(THREE, True), (TWO, True)]
    assert editor.text(THREE) != CONFLICT[THREE]
    [undo] = await actions_named(editor, TWO, "Undo")
    await editor.run(undo)
    assert editor.texts == CONFLICT
    assert await actions_named(editor, TWO, "Undo") == []


async def test_no_undo_is_offered_that_would_lose_later_typing(editor, project):
    await order_the_plans(editor, project)
    await editor.replace(THREE, "Bake batch", "Burn batch")
    assert await actions_named(editor, TWO, "Undo") == []


async def test_undoing_an_approval_deletes_the_published_copy(editor, project):
    shutil.copytree(
        Path(__file__).parents[2] / "docs/examples/ghs", project.root, dirs_exist_ok=True
    )
    [status] = (editor.name(path.as_uri()) for path in project.root.glob(".ghs/plans/*.json"))
    await editor.open(status)
    [approve] = await actions_named(editor, status, "Approve", "‸designing")
    await editor.run(approve)
    [copy] = project.root.glob("docs/ghs/plans/*")
    assert await editor.take_messages() == [f"planls: Also changed {copy.name}."]
    [undo] = await actions_named(editor, status, "Undo", "‸approved")
    await editor.run(undo)
    assert editor.texts == {status: project.read(status)}
    assert not copy.exists()


async def test_a_rename_is_undone_with_its_file(editor, project):
    project.write({TWO: gsd(2), THREE: CONFLICT[THREE]})
    await editor.open(TWO)
    params = types.RenameParams(**editor.at(TWO, 'plan: "0‸2'), new_name="07")
    await editor.apply(await editor.client.text_document_rename_async(params))
    assert await editor.take_messages() == ["planls: This rename also changes 01-03-PLAN.md."]
    await editor.open(gsd_name(7))
    [undo] = await actions_named(editor, gsd_name(7), "Undo")
    await editor.run(undo)
    assert (editor.text(TWO), editor.text(THREE)) == (gsd(2), CONFLICT[THREE])
    assert not (project.root / gsd_name(7)).exists()
