import pytest

from tests.dialects.openspec import samples as s
from tests.dialects.openspec.samples import TAX, added, after_fix, message, shop

BARE = "### Requirement: Tax line\nIt SHALL work.\n\n"
STEP = "- **THEN** it works\n"


@pytest.mark.parametrize(
    "text",
    [
        added(TAX).replace("ADDED Requirements", "added requirements  "),
        added(TAX).replace("### Requirement: ", "###REQUIREMENT:"),
        added(TAX) + "\n" + added(s.requirement("Tax number")),
        added(BARE + "#### Escenario: Una línea\nCuando\n"),
        added(BARE + "#### Sample\n```\ncode\n```\n"),
        added(TAX, "  ````md\n## Notes\n```\n### Requirement: Sample\n````\n"),
        added(s.requirement("Tax line", text="**Rule**: it SHALL work.")),
        added("### Money\n", TAX),
        added(TAX, "### Tax number\nIt SHALL.\n\n" + s.scenario("Any")),
        s.section("REMOVED", "* ### Requirement: Gift wrap\n"),
        s.section("REMOVED", "### Requirement: Gift wrap ##\n**Reason**: Unused.\n\n### Notes\n"),
        s.section("RENAMED", "FROM: ### Requirement: Gift wrap\nTO: ### Requirement: Wrap\n"),
        added(TAX) + "\n" + s.section("MODIFIED", "None.\n"),
    ],
)
def test_what_openspec_accepts_is_quiet(project, text):
    assert project.write(shop(text)).report() == []


@pytest.mark.parametrize(
    ("text", "expected", "fixed"),
    [
        (f"# Cart\n## Requirements\n\n{TAX}", "# Cart", f"# Cart\n{added(TAX)}"),
        (f"## Added\n\n{TAX}", "## Added", added(TAX)),
        (added(TAX.replace("Requirement: ", "")), "## ADDED Requirements", added(TAX)),
        (added(TAX.replace(": Tax", "：Tax")), "## ADDED Requirements", added(TAX)),
        (added(TAX, "### Notes\nLater.\n"), "### Notes", added(TAX, "**Notes**\nLater.\n")),
        (
            added(TAX, "### Scenario: Two\n" + STEP),
            "### Scenario: Two",
            added(TAX, s.scenario("Two")),
        ),
        (f"#{added(TAX)}", "### ADDED Requirements", added(TAX)),
        (
            f"{s.WRAP}\n{s.total()}\n".replace("### R", "### MODIFIED R")
            + TAX.replace("### R", "### New R"),
            "### MODIFIED Requirement: Gift wrap",
            f"{s.modified(s.WRAP, s.total())}\n{added(TAX)}",
        ),
        ("", "", None),
        (s.section("RENAMED", "- FROM: Gift wrap\n- TO: Wrap\n"), "## RENAMED Requirements", None),
        (s.section("RENAMED", "TO: ### Requirement: A\n"), "TO: ### Requirement: A", None),
        (
            s.renamed("Gift wrap", "B") + "FROM: ### Requirement: A",
            "FROM: ### Requirement: A",
            None,
        ),
    ],
)
def test_malformed_delta(project, text, expected, fixed):
    assert project.write(shop(text)).report() == [f"error malformed-delta: {expected}"]
    assert project.fix() == 0
    project.fix(unsafe=True)
    assert project.read(s.DELTA) == (fixed or text)


def test_a_heading_above_text_with_shall_is_more_likely_a_requirement(project):
    project.write(shop(added(TAX, "### Tax number\nIt SHALL be shown.\n")))
    assert list(s.fixes(project)) == ["Insert `Requirement:`", "Make it bold text"]


def test_a_comment_hides_nothing(project):
    project.write(shop(added(TAX, "<!--\n### Requirement: Later\n-->\n")))
    assert "error incomplete-requirement: Later" in project.report()


@pytest.mark.parametrize(
    ("block", "lacks"),
    [
        (BARE, "has no scenario"),
        (BARE + "### Cases\n" + s.scenario("Any"), "Remove the other heading"),
        (BARE + "#### Scenario: Empty\n\n", "Write the steps"),
        ("### Requirement: Tax line\n" + s.scenario("Any"), "has no text"),
        ("### Requirement: Tax line\n```\nIt SHALL.\n```\n" + s.scenario("Any"), "has no text"),
        ("### Requirement: Tax line\n", "no text and no scenario"),
        (BARE + "```\n" + s.scenario("Any"), "fence on line 6 is never closed"),
    ],
)
def test_incomplete_requirement(project, block, lacks):
    assert project.write(shop(added(block))).report() == ["error incomplete-requirement: Tax line"]
    assert lacks in message(project)


@pytest.mark.parametrize(
    "line",
    ["**Scenario: Any**", "- **Scenario:** Any", "* __Scenario: Any__", "### Scenario: Any"],
)
def test_a_scenario_in_another_form_is_one_finding_with_a_fix(project, line):
    project.write(shop(s.modified(f"### Requirement: Gift wrap\nIt SHALL work.\n\n{line}\n{STEP}")))
    assert project.report() == ["error incomplete-requirement: Gift wrap"]
    assert after_fix(project, "Make it a `####` heading") == s.modified(s.WRAP)


def test_a_modified_requirement_without_scenarios_can_take_those_of_the_main_spec(project):
    project.write(shop(s.modified("### Requirement: Cart total\nIt SHALL add tax.\n")))
    assert project.report() == ["error incomplete-requirement: Cart total"]
    assert after_fix(project, "Copy 2 scenarios from the main spec") == s.modified(s.total())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{s.WRAP}\n{added(TAX)}", "Gift wrap"),
        (f"{added(TAX)}\n## Notes\n\n{s.WRAP}", "Gift wrap"),
        (added(f"### Tax number\nIt SHALL.\n{s.scenario('Any')}", TAX), "### Tax number"),
    ],
)
def test_ignored_requirement(project, text, expected):
    assert project.write(shop(text)).report() == [f"warning ignored-requirement: {expected}"]


def test_the_message_corrects_a_section_title_that_is_nearly_right(project):
    project.write(shop(added(TAX), s.section("DELETED", "### Requirement: Gift wrap\n")))
    assert "`## REMOVED Requirements`" in message(project)


@pytest.mark.parametrize("text", ["It shall work.", "It works.\n**Note**: it MUST.", "MARSHALL"])
def test_weak_requirement_is_an_error_only_when_strict(project, text):
    project.write(shop(added(s.requirement("It MUST", text=text))))
    assert project.report() == ["info weak-requirement: It MUST"]
    assert project.report(strict=True) == ["error weak-requirement: It MUST"]


@pytest.mark.parametrize(
    ("name", "right"),
    [
        ("spec.md", "CAPABILITY"),
        ("specs/spec.md", "CAPABILITY"),
        ("specs/cart.md", "cart"),
        ("specs/shop/cart/more.md", "shop/cart"),
    ],
)
def test_a_misplaced_delta_gets_one_finding_that_names_the_right_path(project, name, right):
    project.write({f"{s.CHANGE}/{name}": added(BARE), s.PROPOSAL: "## Why\n"})
    assert project.report() == ["error misplaced-delta: ## ADDED Requirements"]
    assert f"`specs/{right}/spec.md`" in message(project, f"{s.CHANGE}/{name}")
