"""One mistake in a sound Kiro spec, for `properties/test_safe_fixes.py`."""

from tests.dialects.kiro.samples import TASKS, graph, spec
from tests.dialects.properties.mistake import IN_JSON, json_meaning, one_file_broken, variations

SOUND = spec(
    "- [x] 1. Totals <!-- keep -->",
    "  - [x] 1.1 Sum the lines",
    "    - _Requirements: 1.1, 2.1_",
    "- [-] 2. Coupons",
    "  - [~] 2.1 Read the code",
    "  - [ ]* 2.2 Test it",
    "  - [ ] 2.10 Apply it",
    graph("1.1", "2.1 2.2", "2.10"),
)
LIST, OPENING, REST = SOUND[TASKS].partition("```json\n")
JSON = REST.removesuffix("```\n")

IN_LIST = [
    (r"- \[(.)\]", [r"* [\1]", r"+ [\1]", r"-[\1]", "- [/]", "- [✓]", r"*[\1]"]),
    (r"\[x\]", ["[X]", "[ x]", "[x ]"]),
    (r"\[x\](?= 1\. )", ["[ ]"]),
    (r"\[ \]", ["[]", "[  ]"]),
    (r"(\]\*?) ", [r"\1", "\\1\xa0", "\\1\t"]),
    (r"(?<=\d)\.(?= )", [""]),
    (r"\* 2\.2", [" 2.2*", r" 2.2\\*", " *2.2", " * 2.2", "* 2.2*"]),
]
IN_WAVES = [
    (r'\{ "id": \d, "tasks": (.*) \}', [r"\1"]),
    (r'"id": (\d), ', ["", r'"wave": \1, ', r'"id": "\1", ']),
]
IN_GRAPH = variations(JSON, IN_JSON[:-1] + IN_WAVES)
MISTAKES = one_file_broken(
    SOUND,
    {
        TASKS: [
            *(text + OPENING + REST for text in [*variations(LIST, IN_LIST)] * 3),
            *(f"{LIST}{OPENING}{text}```\n" for text in IN_GRAPH),
        ]
    },
)


def meaning(project):
    tasks, _, rest = project.read(TASKS).partition("```json")
    return tasks, json_meaning(rest.rstrip("`\r\n"))
