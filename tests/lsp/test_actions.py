import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tests.lsp.editor import eventually
from tests.lsp.plans import DECISION, EMOJI, STALE, gsd, gsd_name

pytestmark = pytest.mark.asyncio(loop_scope="session")

ONE, TWO = gsd_name(1), gsd_name(2)
FIX_ALL = "source.fixAll.planls"
FIRST_TASK = "Feed the ‸starter"


async def test_a_fix_names_its_diagnostic_and_clears_it(editor):
    await editor.open(ONE, gsd(1, more=DECISION).replace('"rye"', '"spelr"', 1))
    likeliest = next(iter((await editor.actions(ONE, "spe‸lr")).values()))
    assert [found.code for found in likeliest.diagnostics] == ["unknown-auto-select"]
    await editor.run(likeliest)
    assert 'auto_select="spelt"' in editor.text(ONE)
    assert editor.findings(ONE) == []


@pytest.mark.parametrize("only", [None, ["quickfix"], ["quickfix.status"]])
async def test_a_status_changes_in_one_edit(editor, only):
    await editor.open("PLAN.md", EMOJI.replace("\n", "\r\n"))
    actions = await editor.actions("PLAN.md", FIRST_TASK, only)
    [start] = (action for title, action in actions.items() if "Start Task 1.1" in title)
    assert start.kind == "quickfix.status"
    await editor.run(start)
    assert "- ⚙️ Task 1.1" in editor.text("PLAN.md")
    assert (editor.versions["PLAN.md"], editor.findings("PLAN.md")) == (2, [])


async def test_only_the_kinds_asked_for_are_offered(editor):
    await editor.open("PLAN.md", STALE)

    async def kinds(marked, *only):
        return {action.kind for action in (await editor.actions("PLAN.md", marked, only)).values()}

    assert await kinds(FIRST_TASK, "refactor") == {"refactor"}
    assert await kinds(FIRST_TASK, "source") == {FIX_ALL}
    assert await kinds(FIRST_TASK, "quick") == set()
    assert await kinds("‸☑", "quickfix.status") == set()


async def test_a_status_can_be_changed_in_a_closed_plan(editor, project):
    project.write({"PLAN.md": EMOJI})
    actions = await editor.actions("PLAN.md", FIRST_TASK, ["quickfix.status"])
    await editor.run(next(iter(actions.values())))
    assert "- ⚙️ Task 1.1" in editor.text("PLAN.md")
    assert project.read("PLAN.md") == EMOJI


async def test_an_ignore_comment_silences_its_finding(editor):
    await editor.open("PLAN.md", STALE)
    await editor.run((await editor.actions("PLAN.md", "‸☑"))["Ignore stale-status here"])
    assert "<!-- planls: ignore stale-status -->" in editor.text("PLAN.md")
    assert editor.findings("PLAN.md") == []


async def test_an_action_is_refused_once_the_plan_has_changed(editor):
    await editor.open("PLAN.md", STALE)
    action = (await editor.actions("PLAN.md", "‸☑"))["Ignore stale-status here"]
    assert action.edit is None
    await editor.replace("PLAN.md", "Dough", "The dough")
    with pytest.raises(JsonRpcException, match="has changed"):
        await editor.client.code_action_resolve_async(action)


async def test_fix_all_applies_the_safe_fixes_as_one_edit(editor):
    broken = STALE.replace("# ☐ Plan", "# ❌ Plan").replace("on: Task 1.1", "on: Task 1.7")
    await editor.open("PLAN.md", broken)
    before = editor.findings("PLAN.md")
    [action] = (await editor.actions("PLAN.md", "‸#", [FIX_ALL])).values()
    assert await editor.replace("PLAN.md", "", "") == before
    [action] = (await editor.actions("PLAN.md", "‸#", [FIX_ALL])).values()
    await editor.run(action)
    assert editor.findings("PLAN.md") == ["unknown-dependency: Task 1.7"]
    assert editor.versions["PLAN.md"] == 3
    assert await editor.actions("PLAN.md", "‸#", [FIX_ALL]) == {}


async def test_fix_all_reads_unsaved_siblings(editor):
    await editor.open(ONE, gsd(1))
    await editor.open(TWO, gsd(2, after="01-01"))
    [action] = (await editor.actions(TWO, "‸---", ["source.fixAll"])).values()
    await editor.run(action)
    assert editor.text(TWO) == gsd(2, after="01-01", wave=2)


async def test_an_empty_plan_is_offered_a_template(editor):
    assert await editor.open("PLAN.md", "") == []
    await editor.run((await editor.actions("PLAN.md", "‸"))["Begin an emoji-status plan"])
    assert [unit.dialect for unit in await editor.overview("PLAN.md")] == ["emoji"]


async def test_completion_in_an_empty_plan_offers_its_skeleton(editor):
    await editor.open("PLAN.md", "")
    params = types.CompletionParams(**editor.at("PLAN.md", "‸"))
    found = await editor.client.text_document_completion_async(params)
    assert any(item.text_edit.new_text.startswith("# ☐ Plan") for item in found.items)


async def test_a_lens_applies_its_edit_through_the_editor(editor):
    await editor.open("PLAN.md", EMOJI)
    params = types.CodeLensParams(editor.document("PLAN.md"))
    command = (await editor.client.text_document_code_lens_async(params))[0].command
    assert "Start Task 1.1" in command.title
    click = types.ExecuteCommandParams(command.command, command.arguments)
    await editor.client.workspace_execute_command_async(click)
    [asked] = await eventually(lambda: editor.heard(types.WORKSPACE_APPLY_EDIT))
    await editor.apply(asked.edit)
    assert "- ⚙️ Task 1.1" in editor.text("PLAN.md")


async def test_a_double_click_on_a_lens_applies_it_once_and_is_no_error(editor):
    await editor.open("PLAN.md", EMOJI)
    params = types.CodeLensParams(editor.document("PLAN.md"))
    command = (await editor.client.text_document_code_lens_async(params))[0].command
    click = types.ExecuteCommandParams(command.command, command.arguments)
    for _ in range(2):
        await editor.client.workspace_execute_command_async(click)
    await editor.apply(editor.heard(types.WORKSPACE_APPLY_EDIT)[0].edit)
    await editor.client.workspace_execute_command_async(click)
    assert len(editor.heard(types.WORKSPACE_APPLY_EDIT)) == 1


async def test_a_lens_goes_to_the_plan_that_waits(editor, project):
    project.write({TWO: gsd(2, wave=2, after="01-01")})
    await editor.open(ONE, gsd(1))
    lenses = await editor.client.text_document_code_lens_async(
        types.CodeLensParams(editor.document(ONE))
    )
    [command] = (lens.command for lens in lenses if "01-02" in lens.command.title)
    await editor.client.workspace_execute_command_async(
        types.ExecuteCommandParams(command.command, command.arguments)
    )
    await eventually(lambda: editor.client.shown_documents)
    assert editor.name(editor.client.shown_documents.pop().uri) == TWO
