import pytest

from tests.dialects.openspec import samples as s
from tests.dialects.openspec.samples import MAIN, TOTAL, WRAP, main_spec, shop

NO_SCENARIO = "### Requirement: Gift wrap\nIt SHALL work.\n"


@pytest.mark.parametrize(
    ("main", "line"),
    [
        (s.added(TOTAL, WRAP), "## ADDED Requirements"),
        (main_spec(TOTAL, s.modified(WRAP), s.added(WRAP)), "## MODIFIED Requirements"),
        (main_spec(TOTAL, "## Notes\n", WRAP), "### Requirement: Gift wrap"),
        (main_spec(TOTAL, "## Requirements\n", WRAP), "### Requirement: Gift wrap"),
        (main_spec(WRAP, TOTAL, WRAP), "### Requirement: Gift wrap"),
        (main_spec(TOTAL, NO_SCENARIO), "### Requirement: Gift wrap"),
        (main_spec(WRAP.replace("It SHALL work.", "")), "### Requirement: Gift wrap"),
        (main_spec(s.scenario("Lost"), TOTAL), "#### Scenario: Lost"),
        (main_spec("### Money\n", TOTAL), "### Money"),
        (main_spec(TOTAL, "### Notes\nLater.\n"), "### Notes"),
        (s.MAIN_TEXT.replace("## Purpose", "## Overview"), "# cart"),
        (s.MAIN_TEXT.replace("The cart.", ""), "# cart"),
    ],
)
def test_one_error_in_the_spec_and_one_info_in_the_delta(project, main, line):
    project.write(shop(s.modified(s.requirement("Nothing")), main=main))
    assert project.report(MAIN) == [f"error malformed-spec: {line}"]
    assert project.report(s.DELTA) == ["info malformed-spec: ## MODIFIED Requirements"]


@pytest.mark.parametrize(
    "main",
    [
        s.MAIN_TEXT.replace("## Purpose", "### purpose"),
        s.MAIN_TEXT.replace("# cart\n\n## Purpose", "# Purpose"),
        main_spec(TOTAL, "```\n## ADDED Requirements\n```\n", "## Notes\n\n### Later\n"),
        main_spec(TOTAL, "### Tax\nIt SHALL.\n\n##### Case\nIt works.\n"),
        main_spec(s.requirement("Gift wrap", text="It may.")),
    ],
)
def test_what_openspec_accepts_is_quiet(project, main):
    assert project.write({MAIN: main}).report(MAIN) == []


@pytest.mark.parametrize("main", [main_spec(), "# cart\n\n## Purpose\nThe cart.\n"])
def test_a_spec_without_requirements_does_not_block_a_delta_that_adds_one(project, main):
    project.write({MAIN: main})
    assert project.report(MAIN) == ["error malformed-spec: # cart"]
    assert project.write({s.DELTA: s.added(WRAP)}).report() == []


@pytest.mark.parametrize("delta", [s.modified(WRAP), s.removed("Gift wrap")])
def test_an_incomplete_requirement_is_no_fault_if_the_delta_replaces_it(project, delta):
    assert project.write(shop(delta, main=main_spec(TOTAL, NO_SCENARIO))).report() == []
    project.write({s.OTHER_DELTA: s.added(s.TAX)})
    assert project.report(s.DELTA) == []
    assert project.report(MAIN, s.OTHER_DELTA) == [
        "error malformed-spec: ### Requirement: Gift wrap",
        "info malformed-spec: ## ADDED Requirements",
    ]


def test_a_copied_delta_can_be_made_a_main_spec(project):
    project.write({MAIN: s.added(WRAP)})
    assert project.fix(MAIN) == 0
    project.fix(MAIN, unsafe=True)
    assert (
        project.read(MAIN) == f"## Purpose\nTBD: say what cart is for.\n\n## Requirements\n\n{WRAP}"
    )
    assert project.report(MAIN) == []


@pytest.mark.parametrize(("old", "new"), [("Purpose", "Overview"), ("## Requirements\n\n", "")])
def test_a_missing_heading_can_be_restored(project, old, new):
    project.write({MAIN: s.MAIN_TEXT.replace(old, new)}).fix(MAIN, unsafe=True)
    assert project.read(MAIN) == s.MAIN_TEXT


def test_a_delta_pasted_below_other_requirements_has_no_fix(project):
    assert s.fixes(project.write({MAIN: main_spec(TOTAL, s.added(WRAP))}), MAIN) == {}
