"""One mistake in a sound paqad template, for `properties/test_safe_fixes.py`."""

from tests.dialects.paqad.samples import INDEXED, step, template, vue
from tests.dialects.properties.mistake import IN_JSON, json_meaning, one_file_broken, variations

NAME = "plan.json"
SOUND = template(
    [{"symbol": "sortByDate", "file": "src/dates.ts"}, vue("computed")],
    summary='List the rooms, with "open", "save" and more: see the old exporter, [draft] {id}.',
    title="It's the rooms; 部屋 #2 // soon",
    steps=[
        step("Read C:\\rooms\\new.txt,\nthen sort", module="rooms", files=["a.ts", "b/[id].ts"]),
        step("Show, sort", "S2"),
    ],
    modules_touched=["rooms"],
).replace('"hits": 2', '"hits": 1000')

IN_TEMPLATE = [
    (r'"3\.5\.0"', ['"3.4.0"', '"^3.5"', "3.5"]),
    (r'"vue",\s*"version": "3\.5\.0"', ['"vue@3.5.0"', '"vue"']),
    (r"sortByDate|computed|grep|src/dates", [r"\g<0>s", lambda word: word[0].title()]),
]
MISTAKES = one_file_broken(
    INDEXED | {NAME: SOUND}, {NAME: variations(SOUND, IN_JSON + IN_TEMPLATE)}
)


def meaning(project):
    return json_meaning(project.read(NAME))
