import json

import pytest

from tests.dialects.kiro.samples import TASKS, fence, graph, lines, spec

LIST = ("- [ ] 1. A", "  - [ ] 1.1 B", "  - [ ] 1.10 C")
WRITERS = ("- [ ] 1. A", "  - [ ] 1.1 Create `src/a.ts`", "  - [ ] 1.2 B", "    - In `./src/a.ts`")


def report(project, *tasks):
    return project.write(spec(*tasks)).report(TASKS)


def fixed(project, *tasks, unsafe=True):
    project.write(spec(*tasks)).fix(TASKS, unsafe=unsafe)
    return project.read(TASKS)


def test_broken_json_is_the_only_finding(project):
    text = fence('{"waves": [{"id": 0, "tasks": ["9.9" "1.1"]}]}')
    assert report(project, *LIST, text) == ['error json-syntax: "']


@pytest.mark.parametrize(
    ("waves", "level", "ids"),
    [
        ('[["1.1"], ["1.10"]]', "error", [0, 1]),
        ('[{"id": 4, "tasks": ["1.1"]}, [1.10]]', "error", [4, 5]),
        ('[{"wave": 1, "tasks": ["1.1"]}, {"wave": 3, "tasks": ["1.10"]}]', "warning", [1, 3]),
        ('[{"tasks": ["1.1"]}, {"id": "1a", "tasks": ["1.10"]}]', "warning", [0, 1]),
        ('[{"id": 0, "tasks": [1.1]}, {"id": 1, "tasks": [1.10]}]', "warning", [0, 1]),
    ],
)
def test_waves_in_other_forms_are_rewritten_safely(project, waves, level, ids):
    text = fence(f'{{"waves": {waves}}}')
    assert report(project, *LIST, text) == [f'{level} invalid-value: "waves"']
    after = json.loads(fixed(project, *LIST, text, unsafe=False).splitlines()[-2])
    assert after["waves"] == [{"id": ids[0], "tasks": ["1.1"]}, {"id": ids[1], "tasks": ["1.10"]}]


def test_numbering_waves_that_are_out_of_order_is_not_safe(project):
    text = fence('{"waves": [{"wave": 2, "tasks": ["1.1"]}, {"wave": 1, "tasks": ["1.10"]}]}')
    assert fixed(project, *LIST, text, unsafe=False) == lines(*LIST, text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (fence('{"waves": []}'), 'error invalid-value: "waves"'),
        (fence("{}"), "error invalid-value: {}"),
        (fence('{"waves": [{"id": 0}]}'), 'warning invalid-value: "waves"'),
        ("## Task Dependency Graph\n1.1, 1.10", "warning invalid-value: Task Dependency Graph"),
        (graph("1.1 1.10", "1.1"), "warning invalid-value: 1.1"),
        (graph("1.1 1.10 1.3"), 'warning unknown-dependency: "1.3"'),
        (graph("1.1"), "warning unscheduled-task: 1.10"),
        (graph("1.1").replace("Task Dependency Graph", "依赖图"), "warning unscheduled-task: 1.10"),
    ],
)
def test_faults_of_the_graph(project, text, expected):
    assert report(project, *LIST, text) == [expected]


@pytest.mark.parametrize(
    "rest",
    [
        ["  - [x] 1.2 D"],
        ["  - [ ]* 1.2 D"],
        ["  - [ ] 1.2 Checkpoint: all tests pass"],
        ["- [ ] 2. D"],
        ["    - [ ] 1.10.1 D"],
    ],
)
def test_tasks_that_need_no_wave(project, rest):
    assert report(project, *LIST, *rest, graph("1.1", "1.10")) == []


def test_unscheduled_tasks_get_waves_after_their_elder_siblings(project):
    tasks = ["- [ ] 1. A", *(f"  - [ ] 1.{n} B" for n in range(1, 7))]
    after = graph(*(f"1.{n}" for n in range(1, 7)))
    assert fixed(project, *tasks, graph("1.2", "1.5")) == lines(*tasks, after)


def test_unknown_numbers_are_removed(project):
    before = (*LIST, "    - _Depends: 7, 1.1, 8_", "    - _Depends:_ 9", graph("3 1.1 4", "1.10"))
    after = (*LIST, "    - _Depends: 1.1_", "    - _Depends:_ none", graph("1.1", "1.10"))
    assert fixed(project, *before) == lines(*after)
    assert project.report(TASKS) == []


def test_a_conflict_shows_on_both_paths_and_the_later_task_moves(project):
    assert report(project, *WRITERS, graph("1.2 1.1")) == [
        "warning wave-file-conflict: src/a.ts",
        "warning wave-file-conflict: ./src/a.ts",
    ]
    assert fixed(project, *WRITERS, graph("1.2 1.1")) == lines(*WRITERS, graph("1.1", "1.2"))


@pytest.mark.parametrize(
    ("old", "new"), [("[ ] 1.1", "[x] 1.1"), ("In `", "Read `"), ("src/", ""), ('"id"', '"n"')]
)
def test_tasks_that_do_not_conflict(project, old, new):
    text = lines(*WRITERS, graph("1.1 1.2")).replace("./", "").replace(old, new)
    assert [each for each in report(project, text) if "conflict" in each] == []
