import pytest

from planls.ide.markup import without_tab_stops
from tests.dialects.kit import cursor
from tests.dialects.openspec import samples as s
from tests.dialects.openspec.samples import TOTAL, WRAP, added, modified, section, shop


def accept(project, label):
    """The file's text after the item is inserted."""
    item = next(each for each in cursor.completions(project) if each.label == label)
    new = item.label if item.text is None else item.text
    text = project.read(project.cursor[0])
    new = without_tab_stops(new) if item.snippet else new
    return text[: item.span.start] + new + text[item.span.end :]


@pytest.mark.parametrize(
    "typed", ["### Requirement:‸", "### Requirement: ‸", "### Requirement: Ca‸r"]
)
@pytest.mark.parametrize("rest", [[], [WRAP], [added(s.TAX)]])
def test_a_modified_name_brings_the_whole_present_block(project, typed, rest):
    project.write(shop(modified(f"{typed}\n", *rest)))
    assert accept(project, "Cart total") == modified(TOTAL, *rest)


@pytest.mark.parametrize("typed", ["‸", "###‸", "### Req‸"])
def test_the_block_is_also_offered_before_the_heading_is_typed(project, typed):
    project.write(shop(modified(WRAP, f"{typed}\n")))
    assert accept(project, "### Requirement: Cart total") == modified(WRAP, TOTAL)


def test_the_block_comes_as_plain_text_without_the_rule_below_it(project):
    block = s.requirement("Price", text="It SHALL show `${1:cost}` and $0.")
    main = s.main_spec(block, "---\n", WRAP).replace("\n", "\r\n")
    project.write(shop(modified("### Requirement: ‸\n"), main=main))
    assert accept(project, "Price") == modified(block)


def test_a_heading_that_has_a_body_gets_only_the_name(project):
    project.write(shop(modified(s.total(name="Car‸"))))
    assert accept(project, "Cart total") == modified(s.total())


@pytest.mark.parametrize(
    ("operation", "typed", "after"),
    [
        ("REMOVED", "### Requirement: ‸", "### Requirement: Gift wrap"),
        ("REMOVED", "- `### Requirement: ‸`", "- `### Requirement: Gift wrap`"),
        ("RENAMED", "- FROM: `### Requirement: G‸", "- FROM: `### Requirement: Gift wrap`"),
    ],
)
def test_removed_and_from_get_the_name_alone(project, operation, typed, after):
    project.write(shop(section(operation, typed)))
    assert accept(project, "Gift wrap") == section(operation, after)


def test_a_rename_can_be_completed_from_less(project):
    project.write(shop(section("RENAMED", "- FROM:‸")))
    assert accept(project, "`### Requirement: Gift wrap`").endswith(
        "FROM: `### Requirement: Gift wrap`"
    )
    project.write(shop(section("RENAMED", "‸\n")))
    assert accept(project, "- FROM: Gift wrap") == s.renamed("Gift wrap", "Gift wrap")


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (shop(modified(WRAP, "### Requirement: ‸")), ["Cart total"]),
        (shop(s.removed("Gift wrap"), modified("### Requirement: ‸")), ["Cart total"]),
        (shop(modified("### Requirement: Gift wrap‸")), ["Cart total", "Gift wrap"]),
        (
            shop(s.renamed("Gift wrap", "Wrap"), modified("### Requirement: ‸")),
            ["Cart total", "Wrap"],
        ),
        (shop(modified("### Requirement: ‸"), main=None, other=added(s.TAX)), ["Tax line"]),
        (shop(added("### Requirement: ‸")), []),
        (shop(section("RENAMED", "- TO: `### Requirement: ‸")), []),
        (shop(modified("```\n### Requirement: ‸\n```")), []),
        (shop(modified(WRAP, "Some text ‸")), []),
    ],
)
def test_which_names_are_offered(project, files, expected):
    assert cursor.labels(project.write(files)) == expected


def test_a_long_list_is_narrowed_by_what_is_typed(project):
    main = s.main_spec(*(s.requirement(f"Rule {n} holds") for n in range(200)))
    items = cursor.completions(project.write(shop(modified("### Requirement: ‸"), main=main)))
    assert (len(items), items[0].more) == (50, True)
    project.write(shop(modified("### Requirement: holds 199‸"), main=main))
    assert cursor.labels(project) == ["Rule 199 holds"]


@pytest.mark.parametrize("typed", ["‸", "## ‸", "## MOD‸"])
def test_section_titles(project, typed):
    assert (
        accept(project.write(shop(typed)), "## MODIFIED Requirements") == "## MODIFIED Requirements"
    )
    assert len(cursor.labels(project)) == 4


def test_scenarios_that_the_main_spec_has_come_before_an_empty_one(project):
    project.write(shop(modified(s.requirement("Cart total", "One line"), "#### ‸\n")))
    assert cursor.labels(project) == ["#### Scenario: Empty cart", "#### Scenario:"]
    assert accept(project, "#### Scenario: Empty cart") == modified(TOTAL)


def test_a_new_requirement_is_sound_as_inserted(project):
    text = accept(project.write(shop(added("###‸\n"))), "### Requirement:")
    assert project.write(shop(text)).report() == []


def test_capabilities_in_a_proposal(project):
    files = {
        f"{s.CHANGE}/specs/tax/spec.md": "",
        s.MAIN: "",
        s.PROPOSAL: "### New Capabilities\n- `‸",
    }
    assert cursor.labels(project.write(files)) == ["tax", "cart"]
    assert cursor.labels(project.write({s.PROPOSAL: "## Impact\n- `‸"})) == []


def test_keys_of_the_metadata(project):
    project.write({s.METADATA: "schema: spec-driven\ncreated: 2026-01-05\nsk‸\n"})
    assert cursor.labels(project) == ["skip_specs", "retire_capabilities"]
