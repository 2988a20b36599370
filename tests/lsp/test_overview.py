import pytest

from tests.lsp.editor import eventually
from tests.lsp.plans import EMOJI, PHASE, gsd, gsd_name

pytestmark = pytest.mark.asyncio(loop_scope="session")

ONE, TWO, THREE = map(gsd_name, (1, 2, 3))


async def test_a_phase_with_its_waves_conflicts_and_problems(editor, project):
    project.write({ONE: gsd(1), TWO: gsd(2, file="src/oven1.py")})
    await editor.open(THREE, gsd(3, wave=2, after="01-01"))
    [unit] = await editor.overview()
    assert (unit.id, unit.dialect, unit.uri) == (editor.uri(PHASE), "gsd", None)
    assert [(c.ids, c.paths) for c in unit.conflicts] == [(["01-01", "01-02"], ["src/oven1.py"])]
    assert [(p.id, p.wave, p.dependsOn, p.problems.errors) for p in unit.parts] == [
        ("01-01", 1, [], 1),
        ("01-02", 1, [], 1),
        ("01-03", 2, ["01-01"], 0),
    ]
    assert unit.problems.errors == 2
    assert [editor.name(part.location.uri) for part in unit.parts] == [ONE, TWO, THREE]


async def test_a_problem_counts_for_the_parts_around_it(editor):
    await editor.open("untitled:Untitled-1", EMOJI.replace("on: Task 1.1", "on: Task 1.7"))
    [unit] = await editor.overview()
    assert (unit.uri, unit.problems.errors) == ("untitled:Untitled-1", 1)
    assert [phase.problems.errors for phase in unit.parts] == [1, 0]
    assert [task.problems.errors for task in unit.parts[0].parts] == [0, 1]


async def test_one_document_gives_its_own_unit(editor, project):
    project.write({"a/PLAN.md": EMOJI, "b/PLAN.md": EMOJI, "README.md": "# Bread"})
    assert [editor.name(unit.id) for unit in await editor.overview("b/PLAN.md")] == ["b/PLAN.md"]
    assert await editor.overview("README.md") == []


async def test_a_change_is_announced_and_shows_in_the_next_answer(editor):
    await editor.open("PLAN.md", EMOJI)
    await editor.overview()
    editor.client.heard.clear()
    await editor.replace("PLAN.md", "the bread", "the cake")
    await eventually(lambda: editor.heard("planls/overviewChanged"))
    assert [unit.title for unit in await editor.overview()] == ["Bake the cake"]


async def ask(editor, **params):
    return (await editor.client.protocol.send_request_async("planls/overview", params)).units


async def test_a_brief_answer_leaves_out_the_parts_of_finished_units(editor, project):
    summary = ONE.replace("PLAN", "SUMMARY")
    project.write({ONE: gsd(1), summary: "Baked.", "PLAN.md": EMOJI})
    await editor.open(ONE, gsd(1))
    await editor.open("PLAN.md", EMOJI)
    phase, live = await ask(editor, brief=True)
    assert (phase.finished, phase.progress, phase.parts) == (True, "1/1 done", [])
    assert live.parts[0].parts[0].canChangeStatus
    for [whole] in await ask(editor, id=phase.id), (await ask(editor))[:1]:
        assert [(part.id, part.canChangeStatus) for part in whole.parts] == [("01-01", False)]


async def test_a_conflict_goes_when_its_rule_is_turned_off(editor, project):
    project.write({ONE: gsd(1)})
    await editor.open(TWO, gsd(2, file="src/oven1.py"))
    assert len((await editor.overview())[0].conflicts) == 1
    editor.client.heard.clear()
    editor.configure({"rules": {"wave-file-conflict": "off"}})
    await eventually(lambda: editor.heard("planls/overviewChanged"))
    await editor.shows(TWO)
    assert (await editor.overview())[0].conflicts == []


async def test_a_folder_with_no_parts_opens_its_first_file(editor, project):
    spec = "specs/001-rye/spec.md"
    project.write({spec: "# Feature Specification: Rye\n"})
    await editor.open(spec)
    [unit] = await editor.overview()
    assert (unit.parts, unit.uri) == ([], editor.uri(spec))
