import pytest

from tests.dialects.openspec import samples as s
from tests.dialects.openspec.samples import (
    added,
    after_fix,
    message,
    modified,
    removed,
    renamed,
    requirement,
    shop,
    total,
)


def test_dropped_scenarios_are_listed_in_one_finding_and_can_be_copied_in(project):
    project.write(shop(modified(requirement("Cart total", "Tax"), "---\n", s.WRAP)))
    [finding] = project.findings()
    assert finding.rule == "dropped-scenario"
    assert "`One line` and `Empty cart`" in finding.message
    assert [place.source_line for place in finding.related] == [
        "#### Scenario: One line",
        "#### Scenario: Empty cart",
    ]
    assert project.fix() == 0
    project.fix(unsafe=True)
    whole = requirement("Cart total", "Tax", "One line", "Empty cart")
    assert project.read(s.DELTA) == modified(whole, "---\n", s.WRAP)


def test_the_second_fix_restores_a_retitled_scenario(project):
    project.write(shop(modified(requirement("Cart total", "Tax", "One line", "An empty cart"))))
    assert after_fix(project, "Retitle `An empty cart` as `Empty cart`") == modified(
        requirement("Cart total", "Tax", "One line", "Empty cart")
    )


@pytest.mark.parametrize(
    "heading",
    ["#### Scenario: empty Cart", "**Scenario: Empty cart**", "### Scenario: Empty cart"],
)
def test_a_scenario_that_is_there_in_another_form_is_corrected_and_not_copied(project, heading):
    project.write(shop(modified(total().replace("#### Scenario: Empty cart", heading))))
    assert len(project.report()) == 1
    project.fix(unsafe=True)
    assert project.read(s.DELTA) == modified(total())


def test_scenarios_may_change_order_and_lose_their_label(project):
    block = requirement("Cart total", "Empty cart", "One line").replace("Scenario: One", "One")
    assert project.write(shop(modified(block))).report() == []


def test_a_repeated_scenario_name_must_be_kept_as_often(project):
    project.write(shop(modified(s.WRAP), main=s.main_spec(requirement("Gift wrap", "Any", "Any"))))
    assert project.report() == ["error dropped-scenario: Gift wrap"]


def test_a_renamed_requirement_keeps_its_scenarios_too(project):
    project.write(shop(renamed("Cart total", "Due"), modified(requirement("Due", "One line"))))
    assert project.report() == ["error dropped-scenario: Due"]


@pytest.mark.parametrize(
    ("ours", "theirs", "level"),
    [
        (modified(total("Tax")), modified(total("Coupon")), "warning"),
        (modified(total()), modified(total(text="It SHALL differ.")), "warning"),
        (modified(total()), removed("Cart total"), "warning"),
        (added(s.TAX), added(requirement("Tax line", "Any", "More")), "warning"),
        (
            renamed("Cart total", "Due") + modified(total("A", name="Due")),
            modified(total("B")),
            "warning",
        ),
        (modified(total("Tax")), modified(total("Tax", "Coupon")), "info"),
        (modified(total()), modified(total()).replace("\n", "\r\n"), None),
        (removed("Cart total"), removed("Cart total"), None),
        (modified(total()), modified(s.WRAP), None),
    ],
)
def test_a_conflict_shows_in_both_changes(project, ours, theirs, level):
    found = project.write(shop(ours, other=theirs)).findings()
    assert [(f.severity, f.rule) for f in found] == [(level, "requirement-conflict")] * 2 * bool(
        level
    )
    assert all(f.related[0].path != f.path for f in found)


def test_stacked_changes_are_told_which_goes_first(project):
    project.write(shop(modified(total("Tax")), other=modified(total("Tax", "Coupon"))))
    assert "Archive this change first" in message(project)
    assert "Archive that change first" in message(project, s.OTHER_DELTA)


EMPTYING = shop(removed("Cart total", "Gift wrap"))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (None, "schema: spec-driven\nretire_capabilities: true\n"),
        ("schema: spec-driven # ours", "schema: spec-driven # ours\nretire_capabilities: true"),
        ("schema: spec-driven\r\n", "schema: spec-driven\r\nretire_capabilities: true\r\n"),
        ("{schema: spec-driven}", "{retire_capabilities: true, schema: spec-driven}"),
        (
            "retire_capabilities: false\nschema: spec-driven\n",
            "retire_capabilities: true\nschema: spec-driven\n",
        ),
        (
            "schema: spec-driven\ngoal: |\n  Less\n# End\n",
            "schema: spec-driven\ngoal: |\n  Less\nretire_capabilities: true\n# End\n",
        ),
    ],
)
def test_emptying_a_spec_needs_the_flag(project, before, after):
    project.write(EMPTYING | ({s.METADATA: before} if before else {}))
    assert project.report() == ["error emptied-spec: ## REMOVED Requirements"]
    project.fix(unsafe=True)
    assert project.read(s.METADATA) == after
    assert project.report() == []


def test_the_flag_does_not_count_in_an_invalid_file(project):
    project.write(EMPTYING | {s.METADATA: "retire_capabilities: true\n"})
    assert "`schema` is missing" in message(project)
    assert s.fixes(project) == {}


def test_removals_without_a_main_spec_are_refused_too_unless_another_change_adds_it(project):
    project.write(shop(removed("Gift wrap"), main=None))
    assert project.report() == ["error emptied-spec: ## REMOVED Requirements"]
    project.write({s.OTHER_DELTA: added(s.WRAP)})
    assert project.report() == ["info pending-requirement: Gift wrap"]


def test_a_delta_that_also_adds_does_not_empty_the_spec(project):
    assert project.write(shop(removed("Cart total", "Gift wrap"), added(s.TAX))).report() == []
