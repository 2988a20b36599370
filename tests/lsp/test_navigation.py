"""Hover, completion and navigation."""

from contextlib import suppress

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tests.dialects.paqad import samples as paqad
from tests.dialects.speckit import samples as speckit
from tests.lsp.plans import DECISION, EMOJI, PHASE, gsd, gsd_name

pytestmark = pytest.mark.asyncio(loop_scope="session")

ONE, TWO = gsd_name(1), gsd_name(2)
EVERYWHERE = types.Range(types.Position(0, 0), types.Position(999, 0))


@pytest.fixture
def phase(project):
    later = gsd(2, file="src/oven1.py", wave=2, after='"01-01"')
    project.write({ONE: gsd(1, more=DECISION), TWO: later, "src/oven1.py": ""})


async def test_hover_explains_a_field(editor, phase):
    await editor.open(ONE)
    found = await editor.client.text_document_hover_async(
        types.HoverParams(**editor.at(ONE, "auto_‸select"))
    )
    assert found.contents.kind == "markdown"
    assert found.contents.value.startswith("**`auto_select`**")
    assert editor.under(ONE, found.range) == "auto_select"


async def test_completion_offers_siblings_in_half_typed_text(editor, phase):
    await editor.open(TWO)
    await editor.replace(TWO, '["01-01"]', '["0')
    found = await editor.client.text_document_completion_async(
        types.CompletionParams(**editor.at(TWO, 'depends_on: ["0‸'))
    )
    [item] = found.items
    assert (item.label, editor.under(TWO, item.text_edit.range)) == ("01-01", "0")
    assert "Bake batch 1" in item.detail


@pytest.mark.parametrize(("typed", "cut_short"), [("room", True), ("room29", False)])
async def test_a_list_that_was_cut_short_asks_to_be_fetched_again(
    editor, project, typed, cut_short
):
    project.write({paqad.CODE: paqad.code_index(*(f"room{n}" for n in range(300)))})
    await editor.open("plan.json", paqad.template([{"symbol": typed}]))
    found = await editor.client.text_document_completion_async(
        types.CompletionParams(**editor.at("plan.json", f'"symbol": "{typed}‸'))
    )
    assert found.items
    assert found.is_incomplete is cut_short


async def test_a_dependency_leads_to_its_plan(editor, phase):
    await editor.open(TWO)
    found = await editor.client.text_document_definition_async(
        types.DefinitionParams(**editor.at(TWO, '["01‸-01'))
    )
    assert editor.shown(found) == ("01-01-PLAN.md", "01")


async def test_references_on_a_path_list_every_plan_that_touches_it(editor, phase):
    await editor.open(ONE)
    found = await editor.client.text_document_references_async(
        types.ReferenceParams(types.ReferenceContext(True), **editor.at(ONE, "src/‸oven1"))
    )
    assert set(map(editor.shown, found)) == {
        ("01-01-PLAN.md", "src/oven1.py"),
        ("01-02-PLAN.md", "src/oven1.py"),
    }


async def test_highlights_tell_a_declaration_from_its_uses(editor):
    await editor.open("PLAN.md", EMOJI)
    found = await editor.client.text_document_document_highlight_async(
        types.DocumentHighlightParams(**editor.at("PLAN.md", "on: Task ‸1.1"))
    )
    assert [(h.range.start.line, h.kind.name) for h in found] == [
        (10, "Read"),
        (14, "Write"),
        (15, "Read"),
    ]


async def test_a_path_is_a_link_to_its_file(editor, phase):
    await editor.open(TWO)
    found = await editor.client.text_document_document_link_async(
        types.DocumentLinkParams(editor.document(TWO))
    )
    links = {(editor.under(TWO, link.range), editor.name(link.target)) for link in found}
    assert links == {("src/oven1.py", "src/oven1.py")}


async def rename(editor, name, marked, new):
    params = types.RenameParams(new_name=new, **editor.at(name, marked))
    await editor.apply(await editor.client.text_document_rename_async(params))


async def test_an_option_is_renamed_with_its_auto_select(editor, phase):
    await editor.open(ONE)
    prepared = await editor.client.text_document_prepare_rename_async(
        types.PrepareRenameParams(**editor.at(ONE, 'id="r‸ye'))
    )
    assert editor.under(ONE, prepared) == "rye"
    await rename(editor, ONE, 'id="r‸ye', "oat")
    assert editor.text(ONE) == gsd(1, more=DECISION.replace('"rye"', '"oat"'))


async def test_a_plan_is_renamed_with_its_files_and_dependents(editor, phase, project):
    project.write({f"{PHASE}/01-01-SUMMARY.md": "# Done\n"})
    await editor.open(ONE)
    await rename(editor, ONE, 'plan: "0‸1', "05")
    names = sorted(path.name for path in (project.root / PHASE).iterdir())
    assert names == ["01-02-PLAN.md", "01-05-PLAN.md", "01-05-SUMMARY.md"]
    assert 'depends_on: ["01-05"]' in editor.text(TWO)
    [notice] = await editor.take_messages()
    assert notice.endswith("also changes 01-02-PLAN.md, 01-05-SUMMARY.md.")


async def test_a_rename_says_what_keeps_the_old_name(editor, project):
    project.write(speckit.feature("T001 Sum the lines"))
    await editor.open(speckit.TASKS)
    await rename(editor, speckit.TASKS, "T0‸01", "T005")
    assert editor.text(speckit.TASKS) == "- [ ] T005 Sum the lines\n"
    assert await editor.take_messages() == ["planls: Issues and commits keep the old id."]


@pytest.mark.parametrize(("marked", "new"), [('plan: "0‸1', "02"), ("Heat ‸oven", "x")])
async def test_an_impossible_rename_is_refused(editor, phase, marked, new):
    await editor.open(ONE)
    with pytest.raises(JsonRpcException) as refusal:
        await rename(editor, ONE, marked, new)
    assert refusal.value.code == types.LSPErrorCodes.RequestFailed


async def test_an_edit_is_never_made_against_a_files_old_text(editor, phase, project):
    await editor.open(ONE)
    project.write({TWO: project.read(TWO).replace("type:", "# A new line.\ntype:")})
    with suppress(JsonRpcException):  # Unless a poll came first, the user is asked to try again.
        await rename(editor, ONE, 'plan: "0‸1', "05")
    if ONE in editor.texts:
        await rename(editor, ONE, 'plan: "0‸1', "05")
    assert 'depends_on: ["01-05"]' in editor.text(TWO)
    assert len(await editor.take_messages()) == 1


async def test_the_outline_nests_and_folds(editor):
    await editor.open("PLAN.md", EMOJI)
    document = editor.document("PLAN.md")
    *_, dough, _ = await editor.client.text_document_document_symbol_async(
        types.DocumentSymbolParams(document)
    )
    tasks = [editor.under("PLAN.md", task.selection_range) for task in dough.children]
    assert [task[-8:] for task in tasks] == ["Task 1.1", "Task 1.2"]
    folds = await editor.client.text_document_folding_range_async(
        types.FoldingRangeParams(document)
    )
    assert [(fold.start_line, fold.end_line) for fold in folds] == [(12, 15), (17, 19)]


async def test_workspace_symbols_cover_closed_and_unsaved_plans(editor, phase):
    async def search(query):
        found = await editor.client.workspace_symbol_async(types.WorkspaceSymbolParams(query))
        return [editor.name(symbol.location.uri) for symbol in found]

    await editor.open("PLAN.md", EMOJI)
    assert (await search("heatoven"), await search("loaf")) == ([ONE, TWO], ["PLAN.md"])
    await editor.replace("PLAN.md", "loaf", "cake")
    assert await search("loaf") == []


async def test_inlay_hints_count_the_tasks_in_view(editor):
    async def hints(where):
        params = types.InlayHintParams(editor.document("PLAN.md"), where)
        return [hint.label for hint in await editor.client.text_document_inlay_hint_async(params)]

    await editor.open("PLAN.md", EMOJI)
    assert await hints(EVERYWHERE) == ["0/3 done", "0/2 done", "0/1 done"]
    assert await hints(types.Range(types.Position(12, 0), types.Position(14, 0))) == ["0/2 done"]
