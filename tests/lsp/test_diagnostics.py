from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import pytest
from lsprotocol import types

from tests.lsp.editor import eventually
from tests.lsp.plans import DECISION, EMOJI, PHASE, STALE, gsd, gsd_name

pytestmark = pytest.mark.asyncio(loop_scope="session")

ONE, TWO = gsd_name(1), gsd_name(2)


async def test_a_mistake_comes_and_goes_as_it_is_typed(editor):
    assert await editor.open("PLAN.md", EMOJI) == []
    assert await editor.replace("PLAN.md", "☐ Phase 2", "☑ Phase 2") == ["stale-status: ☑"]
    [found] = editor.diagnostics("PLAN.md")
    assert (found.source, found.severity) == ("planls", types.DiagnosticSeverity.Error)
    assert await editor.replace("PLAN.md", "☑", "☐") == []


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
async def test_a_range_is_right_after_wide_characters(editor, saved):
    assert await editor.open(ONE, saved(gsd(1, more=DECISION))) == []
    assert await editor.replace(ONE, "rye", "ryee") == ["unknown-auto-select: ryee"]


async def test_a_conflict_shows_and_clears_in_both_plans(editor):
    await editor.open(ONE, gsd(1))
    await editor.open(TWO, gsd(2).replace("oven2", "oven1"))
    await editor.shows(ONE, "wave-file-conflict")
    [related] = editor.diagnostics(ONE)[0].related_information
    assert editor.shown(related.location) == ("01-02-PLAN.md", "src/oven1.py")
    editor.client.heard.clear()

    assert (
        await editor.replace(TWO, "wave: 1\ndepends_on: []", "wave: 2\ndepends_on: [01-01]") == []
    )
    await eventually(lambda: editor.published(ONE))
    order = editor.heard(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    assert [(editor.name(p.uri), list(p.diagnostics)) for p in order] == [(TWO, []), (ONE, [])]


async def test_only_the_edited_plan_is_published_when_nothing_changes(editor):
    await editor.open(ONE, gsd(1, wave=3))
    await editor.open(TWO, gsd(2))
    editor.client.heard.clear()
    await editor.replace(TWO, "Heat", "Warm")
    await editor.overview()
    assert (len(editor.published(TWO)), editor.published(ONE)) == (1, [])


async def test_a_file_that_is_no_plan_gets_an_empty_list_each_time(editor):
    assert await editor.open("README.md", "# Bread\n") == []
    assert await editor.replace("README.md", "Bread", "Cake") == []
    assert await editor.actions("README.md", "‸Cake") == {}


async def test_a_half_typed_plan_stays_a_plan_until_it_is_replaced(editor):
    tab = "untitled:Untitled-1"
    assert await editor.open(tab, EMOJI) == []
    assert await editor.replace(tab, "# ☐ Plan:", "# ☐ Pla") != []
    assert await editor.replace(tab, editor.text(tab), "A shopping list") == []


async def test_a_finished_plan_is_quiet_until_it_is_edited(editor, project):
    broken = gsd(1, more=DECISION.replace('auto_select="rye"', 'auto_select="oat"'))
    project.write({ONE: broken, f"{PHASE}/01-01-SUMMARY.md": "# Done\n\nIt is baked.\n"})
    await editor.open(ONE)
    assert [d.severity for d in editor.diagnostics(ONE)] == [types.DiagnosticSeverity.Information]
    await editor.replace(ONE, "Heat", "Warm")
    assert [d.severity for d in editor.diagnostics(ONE)] == [types.DiagnosticSeverity.Error]
    editor.close(ONE)
    await editor.shows(ONE)


async def test_bad_input_gets_a_clear_finding(editor):
    assert await editor.open(ONE, "") == ["missing-frontmatter: "]
    assert await editor.replace(ONE, "", "\0\0") == ["unreadable-file: \0"]
    assert await editor.replace(ONE, "\0\0", "x" * 2_000_001) == ["input-too-large: "]


@pytest.mark.parametrize("name", ["CHANGELOG.md", "lock.json"])
async def test_a_huge_file_that_is_no_plan_gets_nothing(editor, name):
    assert await editor.open(name, "x" * 2_000_001) == []


async def test_a_diagnostic_links_to_its_rule_where_the_client_can_follow(editor):
    await editor.open("PLAN.md", "\0")
    link = editor.diagnostics("PLAN.md")[0].code_description
    if editor.client.capabilities.text_document.publish_diagnostics.code_description_support:
        address = urlparse(link.href)
        page = Path(url2pathname(address.path)).read_text("utf-8").split("\n")
        assert page[int(address.fragment.removeprefix("L")) - 1] == "## unreadable-file"
    else:
        assert link is None


async def test_closing_an_unsaved_plan_brings_back_the_files_findings(editor, project):
    project.write({"PLAN.md": STALE})
    assert await editor.open("PLAN.md", EMOJI) == []
    editor.close("PLAN.md")
    await editor.shows("PLAN.md", "stale-status")
    assert project.read("PLAN.md") == STALE
