import pytest
from lsprotocol import types

from tests.lsp.editor import eventually
from tests.lsp.plans import STALE

pytestmark = pytest.mark.asyncio(loop_scope="session")


def levels(editor):
    return [found.severity.name for found in editor.diagnostics("PLAN.md")]


async def the_message(editor):
    await eventually(lambda: editor.client.messages)
    [message] = await editor.take_messages()
    return message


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


async def fixes_on_save(editor, name):
    return bool(await editor.actions(name, "‸#", ["source.fixAll.planls"]))


async def test_a_wrong_rule_in_the_editor_spoils_no_other_rule(editor):
    await editor.open("PLAN.md", STALE)
    editor.configure({"rules": {"numbring": "off", "stale-status": "hint"}})
    assert "Did you mean `numbering`?" in await the_message(editor)
    await eventually(lambda: levels(editor) == ["Hint"])


async def test_malformed_editor_settings_leave_the_last_good_ones(editor):
    await editor.open("PLAN.md", STALE)
    editor.configure({"exclude": ["PLAN.md"]})
    await editor.shows("PLAN.md")
    editor.configure("strict")
    assert "must be a table" in await the_message(editor)
    assert not await fixes_on_save(editor, "PLAN.md")


async def test_a_wrong_exclude_in_the_editor_stops_fixes_on_save(editor):
    await editor.open("PLAN.md", STALE)
    editor.configure({"exclude": "PLAN.md"})
    await the_message(editor)
    assert not await fixes_on_save(editor, "PLAN.md")


async def test_a_wrong_setting_is_marked_in_its_file_and_the_others_apply(editor, project):
    settings = 'exclude = ["old/"]\n[rules]\nnumbring = "off"\nstale-status = "hint"\n'
    project.write({".planls.toml": settings})
    editor.save(".planls.toml")
    assert await editor.open("old/PLAN.md", STALE) == []
    await editor.open("PLAN.md", STALE)
    assert levels(editor) == ["Hint"]
    assert editor.findings(".planls.toml") == ["invalid-setting: numbring"]
    assert "Did you mean `numbering`?" in await the_message(editor)
    assert not await fixes_on_save(editor, "old/PLAN.md")
    assert await fixes_on_save(editor, "PLAN.md")
    (project.root / ".planls.toml").unlink()
    await editor.shows(".planls.toml")


async def test_a_half_typed_file_leaves_the_last_good_settings(editor):
    assert await editor.open(".planls.toml", 'exclude = ["old/"]\n') == []
    assert await editor.open("old/PLAN.md", STALE) == []
    await editor.open("PLAN.md", STALE)
    assert await editor.replace(".planls.toml", "]", "") == ['invalid-setting: exclude = ["old/"']
    assert not await fixes_on_save(editor, "old/PLAN.md")
    assert await fixes_on_save(editor, "PLAN.md")
    assert editor.findings("old/PLAN.md") == []


@pytest.mark.parametrize(
    "settings",
    ['exclude = ["old/', 'exclud = ["old/"]', 'exclude = "old/"', "[rules]\nexclude = []"],
)
async def test_nothing_is_fixed_on_save_while_the_exclusions_are_unknown(editor, project, settings):
    project.write({".planls.toml": settings})
    editor.save(".planls.toml")
    assert await editor.open("old/PLAN.md", STALE) == ["stale-status: ☑"]
    assert ".planls.toml" in await the_message(editor)
    assert not await fixes_on_save(editor, "old/PLAN.md")


async def test_an_excluded_path_gets_nothing_until_it_is_let_in(editor, project):
    project.write({".planls.toml": 'exclude = ["old/"]\n', "old/a/PLAN.md": STALE})
    editor.save(".planls.toml")
    assert await editor.open("old/PLAN.md", STALE) == []
    assert await editor.actions("old/PLAN.md", "‸Task 1.1 Feed") == {}
    assert await editor.overview() == []
    project.write({".planls.toml": ""})
    await editor.shows("old/PLAN.md", "stale-status")
    await editor.shows("old/a/PLAN.md", "stale-status")


async def test_lenses_and_hints_can_be_turned_off(editor, project):
    project.write({".planls.toml": "code-lens = false\ninlay-hints = false\n"})
    editor.save(".planls.toml")
    await editor.open("PLAN.md", STALE)
    document, everywhere = (
        editor.document("PLAN.md"),
        types.Range(*map(types.Position, (0, 99), (0, 0))),
    )
    assert not await editor.client.text_document_code_lens_async(types.CodeLensParams(document))
    hints = types.InlayHintParams(document, everywhere)
    assert not await editor.client.text_document_inlay_hint_async(hints)
