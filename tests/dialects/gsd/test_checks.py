"""The shell rules."""

import pytest

from tests.dialects.gsd.plans import task, with_tasks


def checked_by(command, **children):
    return task(verify=f"<automated>{command}</automated>", **children)


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ('echo "all good"', 'warning fragile-check: echo "all good"'),
        ("cd a && npm test; true", "warning fragile-check: cd a && npm test; true"),
        ("$PYTHON ./check.py", "warning fragile-check: $PYTHON"),
        ("npm test || true", "warning fragile-check: npm test || true"),
        ("test \"$(grep -c 'hit' a.ts)\" -eq 3", "warning fragile-check: grep -c 'hit'"),
        ("bash -c 'test $(grep -c hit a.ts) = 2'", "warning fragile-check: grep -c hit"),
        ("all 4 tests were seen failing", "warning fragile-check: all 4 tests were seen failing"),
        ("cd a &amp;&amp; $RUNNER test", "warning fragile-check: $RUNNER"),
        ("ls | wc -l | grep -qx 2", "warning fragile-check: wc -l | grep -qx 2"),
        (
            "wc -l a | tr -d ' ' | grep -x '2'",
            "warning fragile-check: wc -l a | tr -d ' ' | grep -x '2'",
        ),
        ("grep -c hit a.ts | awk '{exit $1 == 4}'", "warning fragile-check: grep -c hit"),
        ("n=$(grep -c hit a.ts); test $n -eq 3", "warning fragile-check: grep -c hit"),
        ("test $(grep -c hit a.ts) \\\n  -eq 3", "warning fragile-check: grep -c hit"),
        ("grep -c a b.ts -ge 1; grep -c hit a.ts ==3", "warning fragile-check: grep -c hit"),
        ("total = 3 by grep -c hit a.ts", "warning fragile-check: grep -c hit"),
        ("grep -c hit a.ts must return exactly 3", "warning fragile-check: grep -c hit"),
        ("grep -rc --include=*.ts hit . = 3", "warning fragile-check: grep -rc --include=*.ts hit"),
        ("ssh box 'test $(grep -c hit a.ts) -eq 3'", "warning fragile-check: grep -c hit"),
        (
            "All six tests were seen failing",
            "warning fragile-check: All six tests were seen failing",
        ),
        ("* `$PYTHON check.py` passes", "warning fragile-check: $PYTHON"),
        ('echo "$(git diff HEAD~1)" | less', "warning fragile-check: git diff HEAD~1"),
        ("git diff HEAD~2 --quiet", "warning fragile-check: git diff HEAD~2"),
        ("git diff --quiet", "hint fragile-check: git diff --quiet"),
        ("git log --oneline | head", "hint fragile-check: git log --oneline |"),
        ("[ $(grep -c 'indexTitles' a.ts) -eq 0 ]", "warning fragile-check: grep -c 'indexTitles'"),
        ("[ $(grep -c indexTitles a.ts) -eq 0 ]", "hint fragile-check: grep -c indexTitles"),
    ],
)
def test_a_fragile_check(project, command, expected):
    assert project.write(with_tasks(checked_by(command))).report() == [expected]


@pytest.mark.parametrize(
    "command",
    [
        "npm test && echo done",
        "echo 1 | node check.js",
        "grep -c 'LIMIT = 20' a.ts",
        "grep -c hit a.ts returns 3",
        "test $(grep -c hit a.ts) -ge 3 && test $n -eq 3",
        "test $(grep -c hit a.ts) -eq 1",
        "test $(grep -vc 'indexTitles' a.ts) -eq 0",
        "test $(grep -c 'legacy' a.ts) -eq 0",
        "grep -c 'indexTitles' a.ts -ge 1; grep -c 'legacy' a.ts -eq 0",
        "grep -c hit a.ts | grep -v 'n = 20'",
        "grep -q 'git diff HEAD~1' release.sh",
        '"$RUNNER" test',
        "git diff abc123^..abc123 --quiet",
    ],
)
def test_a_sound_check(project, command):
    assert project.write(with_tasks(checked_by(command))).report() == []


@pytest.mark.parametrize(
    ("command", "comment"),
    [
        ("test $(grep -c hit a.ts) -eq 3", "plan-criteria-allow: R1 - one a line"),
        ("test $(grep -c 'indexTitles' a.ts) -eq 0", "planner-discipline-allow: indexTitles"),
    ],
)
def test_gsds_opt_out_comments(project, command, comment):
    assert project.write(with_tasks(f"<!-- {comment} -->\n{checked_by(command)}")).report() == []


def test_a_check_outside_any_task(project):
    project.write(with_tasks(task() + "<verify>git diff HEAD~1</verify>\n"))
    assert project.report() == ["warning fragile-check: git diff HEAD~1"]


def test_the_command_pasted_into_an_action_is_no_echo(project):
    command = "test $(grep -c 'legacy' a.ts) -eq 0"
    assert project.write(with_tasks(checked_by(command, action=f"Run {command}"))).report() == []


def test_a_grep_in_an_action_that_bans_nothing_is_an_echo(project):
    checked = checked_by("test $(grep -c 'legacy' a.ts) -eq 0", action="See grep -n 'legacy' a.ts")
    assert project.write(with_tasks(checked)).report() == [
        "warning fragile-check: grep -c 'legacy'"
    ]


def test_one_task_bans_what_another_asks_for(project):
    tasks = checked_by("! grep -q 'cache' src/index.ts") + task(action="Add a cache.")
    assert project.write(with_tasks(tasks)).report() == ["hint fragile-check: grep -q 'cache'"]
    assert (
        project.write(with_tasks(f"<!-- planner-region-allow: cache -->\n{tasks}")).report() == []
    )
