import pytest

from planls import dialects
from planls.schema.fields import SchemaField
from planls.text import Edit, apply_edits
from tests.dialects.paqad.samples import (
    CODE,
    FULL,
    INDEXED,
    RECORD,
    code_index,
    dumps,
    record,
    template,
)


def at_cursor(project, text, files=None, name="plan.json"):
    checked = project.write(INDEXED | (files or {}) | {name: text}).checked()
    return checked.dialect, checked.plan, project.cursor[1]


def completed(project, text, files=None):
    """The text after each completion, by its label."""
    dialect, plan, offset = at_cursor(project, text, files)
    found = list(dialect.complete(plan, offset))
    assert all(each.span.holds(offset) for each in found)
    return {c.label: apply_edits(plan.text, [Edit(c.span, c.text or c.label)]) for c in found}


def mention(project, text, files=None, name="plan.json"):
    dialect, plan, offset = at_cursor(project, text, files, name)
    return next(each for each in dialect.mentions(plan) if each.span.holds(offset))


def slots(slot):
    for key in (slot.item or slot).keys.values():
        yield key
        yield from slots(key)


@pytest.mark.parametrize("name", ["paqad", "ghs"])
def test_every_field_has_a_description_and_an_example(name):
    for model in dialects.load(name).schemas().values():
        assert set(model.model_json_schema()["properties"]) == set(SchemaField(model).keys)
        for slot in slots(SchemaField(model)):
            assert slot.description
            assert slot.example.startswith(f'"{slot.name}": ')


@pytest.mark.parametrize(
    ("word", "title", "facts"),
    [
        ("hits", "hits", ["a whole number from 0", "required"]),
        ("src/rooms.ts", "files", ["a list, each item text", "optional"]),
        ("summary", "summary", ["text", "required"]),
    ],
)
def test_hover_comes_from_the_schema(project, word, title, facts):
    dialect, plan, offset = at_cursor(project, FULL.replace(word, "‸" + word))
    hover = dialect.describe(plan, offset)
    assert (hover.title, hover.facts, hover.span.of(plan.text)) == (title, facts, f'"{word}"')


START = '{"summary": "x", "reuse": {"reusing": []},\n "steps": [{"id": "S1", '


@pytest.mark.parametrize(
    ("typed", "label", "result"),
    [
        ("‸}]}", "module", '"module": }]}'),
        ('"mo‸', "module", '"module": '),
        ('"‸"}]}', "module", '"module": }]}'),
        ("mo‸}]}", "module", '"module": }]}'),
        ('"mo‸d": "a"}]}', "module", '"module": "a"}]}'),
        ('"classification": ‸}]}', "over-build", '"classification": "over-build"}]}'),
        ('"classification": "o‸}]}', "over-build", '"classification": "over-build"}]}'),
        ('"classification": "o‸x"}]}', "over-build", '"classification": "over-build"}]}'),
        ('"files": ["src/‸"]}]}', "src/rooms.ts", '"files": ["src/rooms.ts"]}]}'),
        ('"module": "‸"}]}', "billing", '"module": "billing"}]}'),
        ('"x": 1}, ‸]}', "{…}", '"x": 1}, {"id": "$1", "description": "$2"}]}'),
    ],
)
def test_completes_half_typed_text(project, typed, label, result):
    files = {
        "src/rooms.ts": "",
        "docs/instructions/rules/module-map.yml": "modules:\n- slug: billing",
    }
    assert completed(project, START + typed, files)[label] == START + result


def test_offers_the_keys_that_are_not_there_required_first(project):
    assert list(completed(project, START + "‸")) == [
        "description",
        "module",
        "classification",
        "files",
    ]


@pytest.mark.parametrize(
    ("claim", "labels"),
    [
        ({"symbol": "room‸"}, ["parseRoomCode"]),
        ({"package": "vue", "version": "3.5.0", "symbol": "m‸"}, ["computed", "App.mount"]),
        ({"package": "‸"}, ["vue", "pinia"]),
        ({"package": "pinia", "version": "‸"}, ["3.0.1"]),
        ({"symbol": "sortByDate", "file": "‸"}, ["src/dates.ts"]),
    ],
)
def test_completes_from_the_indexes(project, claim, labels):
    assert list(completed(project, template([claim]))) == labels


def test_a_large_index_is_offered_in_part(project):
    files = {CODE: code_index(*(f"room{n}" for n in range(300)))}
    for typed, expected in ("‸", [True] * 200), ("m29‸", [False] * 11):
        dialect, plan, offset = at_cursor(project, template([{"symbol": typed}]), files)
        assert [each.more for each in dialect.complete(plan, offset)] == expected


def test_a_symbol_has_its_signature_and_place(project):
    found = mention(project, FULL.replace("sortBy", "sort‸By"))
    assert found.hover().notes == ["sortByDate(rows)", "src/dates.ts:8"]
    assert found.definition() == (project.root / "src/dates.ts", 7, 0)


def test_a_path_is_a_link(project):
    found = mention(project, FULL.replace("rooms.ts", "‸rooms.ts"), {"src/rooms.ts": ""})
    assert (found.link, found.definition().path) == (True, project.root / "src/rooms.ts")


def test_a_decision_shows_its_question_and_answer(project):
    decision = {"title": "Where?", "chosen": "a", "options": [{"option_key": "a", "label": "Top"}]}
    files = {".paqad/decisions/resolved/D-1.json": dumps(decision)}
    found = mention(project, template(decisions=["D‸-1"]), files)
    assert found.hover().notes == ["Where?", "Chosen: Top"]
    checked = project.checked()
    assert [hint.label for hint in checked.dialect.hints(checked.plan)] == ["Where?"]


def test_a_criterion_leads_to_the_specification(project):
    criteria = [{"criterion_id": "AC-1", "given": "rooms", "when": "listed", "then": "sorted"}]
    files = {RECORD.replace("plan.", "specification."): dumps({"acceptance_criteria": criteria})}
    found = mention(project, record(summary="Meets @AC-1").replace("@", "‸"), files, RECORD)
    assert found.hover().notes == ["given rooms, when listed, then sorted"]
    assert found.definition().source.path.name == "specification.json"


def test_outline_overview_and_neighbours(project):
    dialect, plan, _ = at_cursor(project, "‸" + FULL, {RECORD: record()})
    steps = next(item for item in dialect.outline(plan) if item.name == "steps")
    overview = dialect.overview(plan)
    assert (
        [item.name for item in steps.children]
        == [part.id for part in overview.parts]
        == ["S1", "S2"]
    )
    assert overview.data["reuse"]["reusing"] == ["sortByDate", "computed"]
    assert list(dialect.neighbours(plan)) == [project.root / RECORD]
