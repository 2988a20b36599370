"""Plans that write the same path."""

import pytest

from tests.dialects.gsd.plans import path, phase, plan, task

SHARED = "src/index.ts"


def writer(number, *files, **fields):
    """A plan that declares these files."""
    listed = "".join(f"\n  - {file}" for file in files)
    return plan(number, tasks=task("none"), files_modified=listed, **fields)


def conflicts(project, **options):
    lines = project.report(**options)
    return [line.replace(" wave-file-conflict", "") for line in lines if "conflict" in line]


@pytest.mark.parametrize(
    ("fields", "underlined"),
    [
        ({"writes": SHARED}, SHARED),
        ({"files_deleted": "['./src\\index.ts']"}, "'./src\\index.ts'"),
        ({"writes": SHARED, "coupling_justified": '["03-01: both append"]'}, SHARED),
    ],
)
def test_a_conflict_shows_on_the_path_in_both_plans(project, fields, underlined):
    project.write(phase(plan(writes=SHARED), plan("02", **fields)))
    assert project.report() == [f"error wave-file-conflict: {p}" for p in (SHARED, underlined)]
    first, other = project.findings()
    assert [place.path for place in first.related] == [other.path]


def test_a_pair_is_one_finding_with_its_other_paths_related(project):
    project.write(phase(writer("01", "a.ts", "b.ts", "c.ts"), writer("02", "c.ts", "b.ts")))
    assert conflicts(project) == ["error: b.ts", "error: c.ts"]
    first = project.findings()[0]
    assert "They also share c.ts." in first.message
    assert [place.source_line for place in first.related] == ["  - b.ts", "  - c.ts"]


def test_pairs_on_one_path_share_a_finding_and_other_pairs_do_not(project):
    others = writer("02", "a.ts", "b.ts"), writer("03", "a.ts"), writer("04", "b.ts")
    findings = project.write(phase(writer("01", "a.ts", "b.ts"), *others)).findings(path())
    assert [finding.message.partition(" in wave")[0] for finding in findings] == [
        "03-01, 03-02 and 03-03 all write a.ts",
        "03-01 and 03-04 both write b.ts",
    ]


def test_a_wave_number_alone_orders_nothing(project):
    project.write(phase(writer("01", SHARED), writer("02", SHARED, wave=2)))
    assert conflicts(project) == [f"error: {SHARED}"] * 2


def test_equal_declared_waves_alone_give_a_warning(project):
    project.write(phase(writer("01", SHARED), writer("02", SHARED, depends_on="[01]")))
    assert conflicts(project) == [f"warning: {SHARED}"] * 2
    project.fix()
    assert project.report() == []


def test_a_folder_and_a_file_in_it_give_a_warning(project):
    project.write(phase(writer("01", "src/"), writer("02", SHARED), writer("03", "src2/a.ts")))
    assert conflicts(project) == ["warning: src/", f"warning: {SHARED}"]
    project.fix(unsafe=True)
    assert conflicts(project) == []


def test_a_shared_file_outranks_a_folder(project):
    project.write(phase(writer("01", "src/", "a.ts"), writer("02", SHARED, "a.ts")))
    assert conflicts(project) == ["error: a.ts"] * 2


@pytest.mark.parametrize(
    ("one", "other", "count"),
    [
        ("docs/Guide - Staff.md", "docs/Guide - Readers.md", 0),
        ("docs/Guide (Staff).md", "docs/Guide (Readers).md", 0),
        ("docs/Guide - Staff.md (new)", "docs/Guide - Staff.md", 2),
        ("src/a.ts - calls b.ts", "src/a.ts", 2),
        ("Makefile - runs build.sh", "Makefile", 2),
    ],
)
def test_a_note_is_not_part_of_the_path(project, one, other, count):
    project.write(phase(writer("01", one), writer("02", other)))
    assert len(conflicts(project)) == count


def test_a_finished_plan_has_no_conflict_even_when_named(project):
    project.write(phase(plan(writes=SHARED), plan("02", writes=SHARED)))
    assert project.write({path("01", "SUMMARY"): ""}).report(path(), path("02")) == []


def test_a_gap_plan_has_no_conflict_with_an_earlier_round(project):
    project.write(phase(writer("01", SHARED), writer("02", SHARED, gap_closure="true")))
    assert len(conflicts(project)) == 2
    assert project.write({path("01", "SUMMARY"): "# Done"}).report(all=True) == []


def test_a_split_quick_plan_has_no_conflict_with_its_parts(project):
    ids = ["260301-abc", "260301-abc-01", "260301-abc-02"]
    project.write({f".planning/quick/260301-abc-x/{i}-PLAN.md": writer("01", SHARED) for i in ids})
    assert [f.path.name.removesuffix("-PLAN.md") for f in project.findings()] == ids[1:]


def test_ordering_two_plans_moves_those_behind_them(project):
    def third(wave):
        return plan("03", wave=wave, depends_on="\n  - '02'")

    project.write(phase(plan(writes=SHARED), plan("02", writes=SHARED), third(2)))
    assert project.fix(unsafe=True) == 1
    assert project.read(path("02")) == plan("02", wave=2, depends_on='["03-01"]', writes=SHARED)
    assert project.read(path("03")) == third(3)
    assert project.report() == []


def test_one_fix_orders_many_writers(project):
    project.write(phase(*(plan(f"{n:02}", writes=SHARED) for n in range(1, 9))))
    assert len(project.report()) == 8
    assert project.fix(unsafe=True) == 1
    assert project.report() == []


@pytest.mark.parametrize("wave", [1, 2])
def test_the_first_fix_makes_no_new_conflict_unless_it_is_the_authors_order(project, wave):
    pair = writer("01", "a.ts"), writer("02", "a.ts", "b.ts", wave=wave)
    later = writer("04", "b.ts", wave=2, depends_on="[03]")
    (finding,) = project.write(phase(*pair, writer("03", "c.ts"), later)).findings(path())
    titles = [
        "Make 03-01 wait for 03-02",
        "Make 03-02 wait for 03-01 (03-02 then conflicts with 03-04)",
    ]
    assert [fix.title for fix in finding.fixes] == (titles if wave == 1 else titles[::-1])


def test_plan_9_is_of_an_earlier_round_than_plan_10(project):
    project.write({path("9"): writer("9", SHARED), path("9", "SUMMARY"): "# Done"})
    project.write({path("10"): writer("10", SHARED, gap_closure="true")})
    assert project.report(all=True) == []
