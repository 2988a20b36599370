import pytest
from lsprotocol import types

from tests.lsp.editor import eventually
from tests.lsp.plans import STALE

pytestmark = pytest.mark.asyncio(loop_scope="session")


def levels(editor):
    return [found.severity.name for found in editor.diagnostics("PLAN.md")]


async def the_message(editor):
    await eventually(lambda: editor.client.messages)
    await editor.overview()
    [shown], editor.client.messages = editor.client.messages, []
    return shown.message


async def test_the_editors_settings_take_effect_at_once(editor):
    await editor.open("PLAN.md", STALE)
    editor.configure({"rules": {"stale-status": "hint"}})
    await eventually(lambda: levels(editor) == ["Hint"])
    pushed = {"planls": {"rules": {"stale-status": "off"}, "exclude": {}}}
    editor.client.workspace_did_change_configuration(types.DidChangeConfigurationParams(pushed))
    await editor.shows("PLAN.md")


async def test_a_wrong_setting_gets_one_message_and_spoils_no_other(editor):
    await editor.open("PLAN.md", STALE)
    editor.configure({"strcit": True, "rules": {"stale-status": "off"}})
    assert "Did you mean `strict`?" in await the_message(editor)
    await editor.shows("PLAN.md")
    editor.configure({"strcit": True})
    await editor.shows("PLAN.md", "stale-status")


async def test_the_projects_file_takes_effect_and_outranks_the_editor(editor, project):
    editor.configure({"rules": {"stale-status": "hint"}})
    await editor.open("PLAN.md", STALE)
    project.write({".planls.toml": '[rules]\nstale-status = "warning"\n'})
    await eventually(lambda: levels(editor) == ["Warning"])


async def test_a_wrong_file_gets_one_message_and_checking_goes_on(editor, project):
    project.write({".planls.toml": '[rules]\nstale-staus = "off"\n', "b/PLAN.md": STALE})
    assert await editor.open("PLAN.md", STALE) == ["stale-status: ☑"]
    await editor.shows("b/PLAN.md", "stale-status")
    message = await the_message(editor)
    assert ".planls.toml" in message
    assert "Did you mean `stale-status`?" in message


async def test_an_excluded_path_gets_nothing_until_it_is_let_in(editor, project):
    project.write({".planls.toml": 'exclude = ["old/"]\n', "old/a/PLAN.md": STALE})
    editor.client.text_document_did_save(
        types.DidSaveTextDocumentParams(editor.document(".planls.toml"))
    )
    assert await editor.open("old/PLAN.md", STALE) == []
    assert await editor.actions("old/PLAN.md", "‸Task 1.1 Feed") == {}
    assert await editor.overview() == []
    project.write({".planls.toml": ""})
    await editor.shows("old/PLAN.md", "stale-status")
    await editor.shows("old/a/PLAN.md", "stale-status")


async def test_lenses_and_hints_can_be_turned_off(editor, project):
    project.write({".planls.toml": "code-lens = false\ninlay-hints = false\n"})
    editor.client.text_document_did_save(
        types.DidSaveTextDocumentParams(editor.document(".planls.toml"))
    )
    await editor.open("PLAN.md", STALE)
    document, everywhere = (
        editor.document("PLAN.md"),
        types.Range(*map(types.Position, (0, 99), (0, 0))),
    )
    assert not await editor.client.text_document_code_lens_async(types.CodeLensParams(document))
    hints = types.InlayHintParams(document, everywhere)
    assert not await editor.client.text_document_inlay_hint_async(hints)
