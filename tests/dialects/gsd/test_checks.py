"""The rules for the commands that verify a task."""

import pytest

from tests.dialects.gsd.plans import path, task, with_tasks


def checked_by(command, **children):
    return task(verify=f"<automated>{command}</automated>", **children)


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ('echo "all good"', 'warning fragile-check: echo "all good"'),
        ("cd a && npm test; true", "info fragile-check: cd a && npm test; true"),
        ("$PYTHON ./check.py", "warning fragile-check: $PYTHON"),
        ("npm test || true", "info fragile-check: npm test || true"),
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
        ("git log --oneline | grep -q fix", "hint fragile-check: git log --oneline |"),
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


def test_the_command_pasted_into_an_action_does_not_spell_out_the_pattern(project):
    command = "test $(grep -c 'legacy' a.ts) -eq 0"
    assert project.write(with_tasks(checked_by(command, action=f"Run {command}"))).report() == []


def test_a_grep_in_an_action_that_bans_nothing_spells_out_the_pattern(project):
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


@pytest.mark.parametrize(
    ("command", "marked"),
    [
        ('npm test &amp;&amp; node -e \'run("a")', '\'run("a")'),
        ("grep -q &quot;hit a.ts", "&quot;hit a.ts"),
        ("test $(wc -l &lt; a.ts -gt 1", "$(wc -l &lt; a.ts -gt 1"),
        ('test -n "$(ls src"', '$(ls src"'),
        ("cat <<EOF | sh\nit's\nEOF\ngrep 'hit a.ts", "'hit a.ts"),
        ("CI=1 grep -q 'it\\'s' a.ts", "' a.ts"),
        ("<![CDATA[grep 'hit a.ts]]>", "'hit a.ts"),
        ("\n```sh\ngrep 'hit a.ts\n```\n", "'hit a.ts"),
        ("`grep 'hit a.ts`", "'hit a.ts"),
        ("echo ${#all} | grep 'hit", "'hit"),
    ],
)
def test_an_unclosed_quote(project, command, marked):
    project.write(with_tasks(checked_by(command)))
    assert project.report() == [f"warning invalid-shell: {marked}"]


@pytest.mark.parametrize(
    "command",
    [
        "grep -q &quot;it's&quot; a.ts",
        "grep -q it\\'s a.ts # it's there",
        "grep -q $'it\\'s' a.ts",
        'test "$(grep -o "it\'s" a.ts)" = "${A:-"x"}"',
        "python - &lt;&lt;'PY'\n  # it's \"\n  PY",
        'x="$(cat <<-EOF\n\tit\'s\nEOF\n)" && test -n "$x"',
        "test $((1 << 2)) -gt 1 && grep -q '$(' a.sh",
        'node -e "\n  // it\'s fine\n  run()\n"',
        "MISSING - the reader's tests come first",
        "npm test\nThen open the reader's page",
        "\n<command>npm test</command>\n<expect>it's green</expect>\n",
        'dir "C:\\books\\" | Select-String a',
    ],
)
def test_a_command_that_parses_or_is_not_bash(project, command):
    assert project.write(with_tasks(checked_by(command))).report() == []


def test_lost_exit_statuses_are_one_finding_and_have_fixes(project):
    def tasks(*commands):
        return with_tasks("".join(map(checked_by, commands)))

    project.write(tasks("npm test 2>&amp;1 | tail -n 5 # short", "npm run lint || true"))
    (finding,) = project.findings()
    assert (finding.rule, finding.severity, len(finding.related)) == ("fragile-check", "info", 1)
    assert project.fix() == 0
    project.fix(unsafe=True)
    fixed = tasks("set -o pipefail; npm test 2>&amp;1 | tail -n 5 # short", "npm run lint")
    assert project.read(path()) == fixed[path()]


def test_git_before_a_final_filter_is_one_finding(project):
    project.write(with_tasks(checked_by("git log | head")))
    assert project.report() == ["info fragile-check: git log | head"]


@pytest.mark.parametrize(
    "verify",
    [
        "<automated>set -o pipefail; npm test | tail -5</automated>",
        "<automated>npm test | tail -5</automated><fails_when>It says FAIL</fails_when>",
        "<automated>npm test | tail -5 | grep -q passed</automated>",
        "<automated>rm a.log || true\nnpm test</automated>",
        '<automated>test -n "$(ls | head -1)"</automated>',
        "<automated>grep -q 'a | tail' run.sh</automated>",
        "npm test | tail -5",
    ],
)
def test_an_exit_status_that_is_not_lost(project, verify):
    assert project.write(with_tasks(task(verify=verify))).report() == []


@pytest.mark.parametrize(
    ("baseline", "is_met"),
    [
        ("[HEAD=3 EXPECT>=1]", True),
        ("[HEAD=3 EXPECT&gt;=1 @3f9c2a1]", True),
        ("[HEAD=absent EXPECT!=present]", True),
        ("[HEAD=0 EXPECT>=1]", False),
        ("[HEAD=error:2 EXPECT>=0]", False),
        ("[HEAD=many EXPECT==many]", False),
        ("[HEAD=3 EXPECT>=1 GUARD MUTATION: drop the index]", False),
        ("[HEAD=3 EXPECT>=1] <!-- plan-criteria-allow: B1 - a guard -->", False),
    ],
)
def test_a_baseline_that_is_already_met(project, baseline, is_met):
    project.write(with_tasks(task(acceptance_criteria=f"- `grep -c hit a.ts` {baseline}")))
    assert project.report() == [f"info fragile-check: {baseline}"] * is_met


def test_exact_counts_are_one_finding_a_task(project):
    check = 'test "$(grep -c a x.ts)" -eq 2 && test "$(grep -c b x.ts)" -eq 3'
    (finding,) = project.write(with_tasks(task(verify=check))).findings()
    assert (finding.rule, len(finding.related)) == ("fragile-check", 1)


def test_a_difference_between_counts_is_not_an_exact_count(project):
    criteria = "- `grep -c skip x.ts` returns exactly 2 fewer than before"
    assert project.write(with_tasks(task(acceptance_criteria=criteria))).report() == []


@pytest.mark.parametrize(
    "criteria",
    [
        '- `grep -c "indexTitles" a.ts` >= 1 AND `grep -c "legacy" a.ts` == 0',
        '- `grep -c "legacy" a.ts` == 0 and `grep -c "indexTitles" a.ts` ≥ 1',
        '- with LIMIT = 3, `grep -c "indexTitles" a.ts` >= 1 and `ls | wc -l` == 4',
    ],
)
def test_a_comparison_belongs_to_the_count_before_it(project, criteria):
    assert project.write(with_tasks(task(acceptance_criteria=criteria))).report() == []
