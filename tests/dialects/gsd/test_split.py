"""Splitting a plan at a task."""

import pytest

from planls.dialects.base.refactorings import RefactoringError
from tests.dialects.gsd.plans import PHASE, decision, path, phase, plan, task

ROADMAP = ".planning/ROADMAP.md"


def long_plan(*names, number="01", **fields):
    """One task for each name, which writes the file of that name."""
    tasks = "\n".join(task(f"src/{name}.ts", f"Build {name}") for name in names)
    listed = "".join(f"\n  - src/{name}.ts" for name in dict.fromkeys(names))
    return plan(number, tasks, **{"files_modified": listed} | fields)


def split(project, at, name=None):
    checked = project.checked(name or path())
    project.apply(checked.dialect.refactorings.split(checked.plan, at).changes(), name or path())


def second_part(text, first="03-01"):
    note = f"\n\nThis plan continues {first}, which has the earlier tasks.</objective>"
    return text.replace("part 02.</objective>", f"part 01.{note}")


def test_the_later_tasks_and_their_files_move_to_a_plan_that_runs_next(project):
    project.write(phase(long_plan("a", "b", "c")))
    split(project, 2)
    assert project.read(path()) == long_plan("a")
    expected = long_plan("b", "c", number="02", wave=2, depends_on='["03-01"]')
    assert project.read(path("02")) == second_part(expected)
    assert project.report() == []


@pytest.mark.parametrize(
    ("listed", "first", "second"),
    [
        ("[src/a.ts, src/b.ts, docs/x.md]", "[src/a.ts, docs/x.md]", "[src/b.ts]"),
        ('["src/b.ts", "src/a.ts"]  # all', '["src/a.ts"]  # all', '["src/b.ts"]  # all'),
        ("[\n  src/a.ts,  # a\n  src/b.ts\n]", "[\n  src/a.ts,  # a\n]", "[\n  src/b.ts\n]"),
        ("\n- src/a.ts # a\n- src/b.ts # b", "\n- src/a.ts # a", "\n- src/b.ts # b"),
        ("[src]", "[src]", "[src]"),
    ],
)
def test_the_list_of_files_keeps_its_style(project, listed, first, second):
    project.write(phase(long_plan("a", "b", files_modified=listed)))
    split(project, 2)
    for number, expected in (("01", first), ("02", second)):
        assert f"files_modified: {expected}\n".replace(": \n", ":\n") in project.read(path(number))


def test_a_file_that_both_parts_write_is_declared_in_both(project):
    project.write(phase(long_plan("a", "b", "a")))
    split(project, 2)
    assert "files_modified:\n  - src/a.ts\n  - src/b.ts\n" in project.read(path("02"))
    assert "files_modified:\n  - src/a.ts\nautonomous" in project.read(path())


def test_an_artifact_or_link_goes_with_the_last_part_that_writes_it(project):
    a, b = "\n    - path: src/a.ts\n      provides: A", "\n    - path: src/b.ts\n      provides: B"
    link = "\n  key_links:\n    - from: src/a.ts\n      to: src/b.ts\n      via: import"
    project.write(phase(long_plan("a", "b", must_haves=f"\n  artifacts:{a}{b}{link}")))
    split(project, 2)
    assert f"  artifacts:{a}\n  key_links: []\n---" in project.read(path())
    assert f"  artifacts:{b}{link}\n---" in project.read(path("02"))
    assert project.report() == []


def test_dependents_wait_for_the_new_plan_and_read_its_summary(project):
    def context(*numbers):
        return "<context>\n" + "".join(f"@{path(n, 'SUMMARY')}\n" for n in numbers) + "</context>\n"

    user = plan("02", wave=2, depends_on="[01]") + context("01")
    project.write(phase(long_plan("a", "b"), user, plan("03", wave=3, depends_on="[03-02]")))
    split(project, 2)
    assert project.read(path("02")) == plan("02", wave=3, depends_on="[04]") + context("01", "04")
    assert project.read(path("03")) == plan("03", wave=4, depends_on="[03-02]")
    assert project.report() == []


def test_a_plan_that_only_its_wave_kept_apart_gets_a_dependency(project):
    later = plan("03", writes="src/b.ts", wave=2, depends_on='["03-02"]')
    project.write(phase(long_plan("a", "b"), plan("02"), later))
    split(project, 2)
    expected = plan("03", writes="src/b.ts", wave=3, depends_on='["03-02", "03-04"]')
    assert project.read(path("03")) == expected
    assert project.report() == []


def test_a_gap_round_keeps_its_own_wave_numbers(project):
    gap = long_plan("a", "b", number="02", depends_on="[03-01]", gap_closure="true")
    project.write(phase(plan(), gap) | {path("01", "SUMMARY"): "Done."})
    split(project, 2, path("02"))
    assert "wave: 2\ndepends_on: [03-02]\n" in project.read(path("03"))
    assert project.report() == project.report(all=True) == []


def test_the_new_plan_writes_its_own_summary(project):
    output = "<output>Create `{}`, and commit as feat({}).</output>\n".format
    project.write(phase(long_plan("a", "b") + output(path("01", "SUMMARY"), "03-01")))
    split(project, 2)
    assert project.read(path()).endswith(output(path("01", "SUMMARY"), "03-01"))
    assert project.read(path("02")).endswith(output(path("02", "SUMMARY"), "03-02"))


def test_the_roadmap_lists_and_counts_the_new_plan(project):
    def roadmap(count, added, wave):
        return (
            f"### Phase 3: Search\n**Plans**: {count} plans\n\n"
            f"- [ ] 03-01-PLAN.md — Index (Wave 1)\n  with a second line\n{added}"
            f"- [ ] 03-02-PLAN.md — Rank (Wave {wave})\n\n"
            f"## Progress\n\n| 3. Search | 0/{count} | Planned |\n| 4. Pay | 0/2 | Planned |\n"
        )

    project.write(phase(long_plan("a", "b"), plan("02", wave=2, depends_on="[03-01]")))
    project.write({ROADMAP: roadmap(2, "", 2)})
    split(project, 2)
    assert project.read(ROADMAP) == roadmap(3, "- [ ] 03-03-PLAN.md — Build b\n", 3)


@pytest.mark.parametrize(
    "other",
    [
        {path("06"): plan("06", status="superseded")},
        {path("06", "SUMMARY"): "Done."},
        {ROADMAP: "### Phase 3: Search\n- [ ] 03-06-PLAN.md\n"},
    ],
)
def test_the_new_number_follows_every_number_in_use(project, other):
    project.write(phase(long_plan("a", "b")) | other)
    split(project, 2)
    assert "plan: 07\n" in project.read(path("07"))


def test_only_the_part_with_the_checkpoint_waits_for_a_person(project):
    tasks = task("src/a.ts") + decision() + task("src/a.ts")
    estimate = "{tokens: 90000, tasks: 3}"
    project.write(phase(plan("01", tasks, "src/a.ts", autonomous="false", estimate=estimate)))
    split(project, 2)
    assert "autonomous: true\n" in project.read(path())
    assert "autonomous: false\n" in project.read(path("02"))
    assert ", tasks: 2}" in project.read(path("02"))
    assert "90000" not in project.read(path()) + project.read(path("02"))


def test_both_files_keep_the_line_ends_and_the_byte_order_mark(project):
    def saved(text):
        return "\ufeff" + text.replace("\n", "\r\n")

    project.write(phase(saved(long_plan("a", "b"))))
    split(project, 2)
    expected = second_part(long_plan("b", number="02", wave=2, depends_on='["03-01"]'))
    assert [project.read(path()), project.read(path("02"))] == [
        saved(long_plan("a")),
        saved(expected),
    ]


ONE_WAY = task("src/a.ts", reversibility="Stays.").replace("ity>S", 'ity rating="one-way">S')


@pytest.mark.parametrize(
    ("files", "at", "reason"),
    [
        (phase(long_plan("a", "b")), 1, "from 2 to 2"),
        (phase(long_plan("a", "b")), 3, "from 2 to 2"),
        (phase(long_plan("a")), 2, "needs two tasks"),
        (phase(long_plan("a", "b")) | {path("01", "SUMMARY"): "Done."}, 2, "has a SUMMARY"),
        (phase(long_plan("a", "b", depends_on="[01")), 2, "cannot be read"),
        (phase(long_plan("a", "b", depends_on="[01]")), 2, "cycle"),
        (phase(long_plan("a", "b").replace("</task>", "", 1)), 2, "never closed"),
        (phase(plan("01", decision() + ONE_WAY)), 2, "cannot be undone"),
        ({f"{PHASE}/PLAN.md": long_plan("a", "b")}, 2, "no plan number"),
    ],
)
def test_a_split_that_cannot_work_is_refused(project, files, at, reason):
    project.write(files)
    with pytest.raises(RefactoringError, match=reason):
        split(project, at, next(iter(files)))


def test_the_unsafe_fix_splits_an_oversized_plan_until_every_part_fits(project):
    project.write(phase(long_plan(*"abcdefgh"), plan("02", wave=2, depends_on="[03-01]")))
    assert project.fix() == 0
    project.fix(unsafe=True)
    assert project.report() == []
    counts = [project.read(path(number)).count("<task ") for number in ("01", "03", "04")]
    assert counts == [3, 3, 2]
    assert "wave: 4\ndepends_on: [03-04]" in project.read(path("02"))


def test_there_is_no_fix_when_no_split_makes_the_plan_smaller(project):
    listed = "".join(f"\n  - lib/{number}.ts" for number in range(12))
    project.write(phase(plan("01", task(None) + task(None), files_modified=listed)))
    [finding] = project.findings(select=["oversized-plan"])
    assert finding.fixes == ()


def test_the_editor_offers_a_split_on_every_task_but_the_first(project):
    title, text = "Move this task and the later ones to a new plan", long_plan("a", "b")
    assert title not in project.write(phase(text.replace("<task ", "<ta‸sk ", 1))).actions()
    project.write(phase("<ta‸sk ".join(text.rsplit("<task ", 1))))
    project.apply(project.actions()[title].changes())
    assert project.read(path()) == long_plan("a")
