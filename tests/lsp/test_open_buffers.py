"""Open plans whose files an agent deletes, renames or rewrites."""

import pytest

from planls.ide import units
from planls.text import Span
from tests.lsp.driver import Driver
from tests.lsp.plans import DECISION, PHASE, STALE, gsd, gsd_name

MISTYPED = DECISION.replace('"rye"', '"oat"', 1)
ERROR, INFO = "error unknown-auto-select", "info unknown-auto-select"


@pytest.fixture
def driver(project):
    return Driver(project.root)


@pytest.fixture
def one(project):
    return project.root / gsd_name(1)


@pytest.fixture
def two(project):
    return project.root / gsd_name(2)


def test_a_renamed_plan_does_not_conflict_with_its_old_tab(project, driver, one):
    project.write({gsd_name(1): gsd(1)})
    driver.open(one)
    one.unlink()
    project.write({gsd_name(8): gsd(8, file="src/oven1.py")})
    assert driver.rules(one) == driver.rules(project.root / gsd_name(8)) == []
    assert units.plan_paths(driver.session) == [project.root / gsd_name(8)]


def test_a_deleted_plan_is_no_dependency_until_it_is_saved_again(project, driver, one, two):
    project.write({gsd_name(1): gsd(1), gsd_name(2): gsd(2, wave=2, after="01-01")})
    driver.open(one)
    one.unlink()
    assert driver.rules(two) == ["error unknown-dependency"]
    project.write({gsd_name(1): gsd(1)})
    assert driver.rules(two) == []


def test_after_its_folder_moves_a_plan_keeps_only_single_file_findings(project, driver, two):
    project.write({gsd_name(1): gsd(1), gsd_name(2): gsd(2, wave=2, after="01-01", more=MISTYPED)})
    driver.open(two)
    (project.root / PHASE).rename(project.root / f"{PHASE}-new")
    assert driver.rules(two) == [ERROR]


@pytest.mark.parametrize(
    ("was_on_disk", "expected"), [(False, []), (True, ["error unknown-dependency"])]
)
def test_a_buffer_with_no_file_counts_only_if_it_is_new(
    project, driver, one, two, was_on_disk, expected
):
    project.write({gsd_name(2): gsd(2, wave=2, after="01-01")})
    driver.open(one, gsd(1), was_on_disk=was_on_disk)
    assert driver.rules(two) == expected


def test_siblings_read_the_disk_unless_the_buffer_has_unsaved_edits(project, driver, one, two):
    project.write({gsd_name(1): gsd(1), gsd_name(2): gsd(2)})
    driver.open(one)
    project.write({gsd_name(1): gsd(1, file="src/oven2.py") + "\n"})
    assert [rule.split()[1] for rule in driver.rules(two)] == ["wave-file-conflict"]
    driver.type(one, Span(len(gsd(1)), len(gsd(1))), "More.\n")
    assert driver.rules(two) == []


def test_a_reload_is_not_an_edit_by_the_user(project, driver, one):
    project.write({gsd_name(1): gsd(1)})
    driver.open(one)
    project.write({gsd_name(1): gsd(1, more=MISTYPED)})
    driver.reload(one)
    assert driver.rules(one) == [ERROR]
    project.write({f"{PHASE}/01-01-SUMMARY.md": "Done.\n"})
    assert driver.rules(one) == [INFO]


def test_a_plan_that_is_rewritten_as_notes_is_no_longer_checked(project, driver):
    path = project.write({"PLAN.md": STALE}).root / "PLAN.md"
    driver.open(path)
    assert driver.rules(path) == ["error stale-status"]
    project.write({"PLAN.md": "# Notes\n" + STALE[STALE.index("## ☐") :]})
    driver.reload(path)
    assert driver.rules(path) == []


def test_an_edit_still_counts_when_it_is_saved_at_once(project, driver, one):
    project.write({gsd_name(1): gsd(1), f"{PHASE}/01-01-SUMMARY.md": "Done.\n"})
    driver.open(one)
    project.write({gsd_name(1): gsd(1, more=MISTYPED)})
    driver.reload(one)
    driver.session.save(one)
    assert driver.rules(one) == [ERROR]


@pytest.mark.parametrize(("is_saved", "expected"), [(True, INFO), (False, ERROR)])
def test_an_edited_plan_goes_quiet_when_it_finishes_unless_it_has_unsaved_edits(
    project, driver, one, is_saved, expected
):
    text = gsd(1, more=MISTYPED)
    project.write({gsd_name(1): text})
    driver.open(one)
    driver.type(one, Span(len(text), len(text)), "More.\n")
    assert driver.rules(one) == [ERROR]
    if is_saved:
        project.write({gsd_name(1): driver.text(one)})
        driver.session.save(one)
    project.write({f"{PHASE}/01-01-SUMMARY.md": "Done.\n"})
    assert driver.rules(one) == [expected]
    driver.type(one, Span(len(text), len(text)), "More.\n")
    assert driver.rules(one) == [ERROR]
