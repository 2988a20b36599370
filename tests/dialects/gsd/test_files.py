"""Files that a task writes and the frontmatter does not list."""

import pytest

from tests.dialects.gsd.plans import path, plan, task, with_tasks


def test_an_undeclared_file_is_a_warning_only_beside_another_plan(project):
    project.write(with_tasks(task("src/a.ts")) | {path("02"): plan("02")})
    assert project.report() == ["warning undeclared-file: src/a.ts"]
    project.write({path("02"): plan("02", wave=2, depends_on="[01]")})
    assert project.report() == ["info undeclared-file: src/a.ts"]
    project.fix(unsafe=True)
    assert project.report() == []


@pytest.mark.parametrize(
    "action",
    [
        "Create `src/a.ts` for the ranking.",
        "Index them. Update the file src/a.ts.",
        "Steps:\n1. **Create a new `src/a.ts`**\n2. Stop if it fails",
        "\n- Edit src/a.ts:12 to rank. Modify src/a.ts again.",
    ],
)
def test_an_action_that_writes_a_file(project, action):
    project.write(with_tasks(task(action=action)))
    assert project.report() == ["info undeclared-file: src/a.ts"]


@pytest.mark.parametrize(
    "action",
    [
        "Read `src/a.ts`. Do not Edit src/b.ts.",
        "Create `src/a.ts`, but only\nif it is absent.",
        "Create a helper like src/a.ts.",
        "Create a.ts. Create src/rank/. Update src/*.ts.",
        "Update .planning/STATE.md. Create /tmp/a.ts. Edit ../other/a.ts. Edit ~/x/a.ts.",
        "<!-- x.\nCreate src/a.ts -->Index them.",
    ],
)
def test_an_action_that_does_not_clearly_write_a_file(project, action):
    assert project.write(with_tasks(task(action=action))).report() == []


def test_the_same_advice_six_times_is_one_finding(project):
    listed = "".join(f"\n  - src/part0{number}.ts (new)" for number in range(1, 7))
    (finding,) = project.write({path(): plan(files_modified=listed)}).findings()
    assert (finding.rule, len(finding.related)) == ("inexact-modified-path", 5)
