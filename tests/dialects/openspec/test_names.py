import pytest

from tests.dialects.openspec import samples as s
from tests.dialects.openspec.samples import (
    TAX,
    WRAP,
    added,
    after_fix,
    fixes,
    message,
    modified,
    removed,
    renamed,
    requirement,
    shop,
    total,
)


@pytest.mark.parametrize(
    "sections",
    [
        [modified(total("With tax")), removed("Gift wrap"), added(TAX)],
        [modified(total(name="Amount due")), renamed("Cart total", "Amount due")],
        [renamed("Gift wrap", "Gift Wrap")],
        [renamed("Gift wrap", "A"), renamed("A", "B")],
        [renamed("Gift wrap", "Wrap"), added(requirement("Gift wrap", "New"))],
        [added(WRAP)],
        [renamed("Wrapping", "Gift wrap")],
        [modified(total(name="Cart total ##  "))],
    ],
)
def test_what_merges_or_is_merged_already_is_quiet(project, sections):
    assert project.write(shop(*sections)).report() == []


def test_a_merged_block_may_have_other_line_ends(project):
    assert project.write(shop(added(WRAP).replace("\n", "\r\n"))).report() == []


@pytest.mark.parametrize(
    "build",
    [lambda name: modified(total(name=name)), removed, lambda name: renamed(name, "Amount due")],
)
@pytest.mark.parametrize("name", ["cart Total", "Cart  total", "Cart\xa0total"])
def test_another_case_or_spacing_has_a_safe_fix(project, build, name):
    assert project.write(shop(build(name))).report() == [f"error unknown-requirement: {name}"]
    assert project.fix() == 1
    assert project.read(s.DELTA) == build("Cart total")


@pytest.mark.parametrize(
    "files",
    [
        shop(modified(total(), total(name="cart total"))),
        shop(removed("cart total"), modified(total(name="CART TOTAL"))),
        shop(removed("gift WRAP"), main=s.main_spec(WRAP, requirement("Gift Wrap"))),
    ],
)
def test_the_fix_is_unsafe_if_it_has_two_answers_or_makes_a_duplicate(project, files):
    assert fixes(project.write(files))
    assert project.fix() == 0


def test_a_typing_slip_is_offered_the_name_first(project):
    project.write(shop(modified(total(name="Cart totl"))))
    assert list(fixes(project)) == [
        "Change to `Cart total`",
        "Rename `Cart total` to this name",
        "Move to ADDED",
    ]
    assert project.fix() == 0


def test_a_retitled_requirement_is_offered_a_rename_first(project):
    block = total(name="Cart total with tax")
    assert project.write(shop(modified(block))).fix(unsafe=True) == 1
    pair = renamed("Cart total", "Cart total with tax")
    assert project.read(s.DELTA) == f"{pair}\n{modified(block)}"


NEW = requirement("Coupons")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ([modified(TAX)], [added(TAX)]),
        ([modified(TAX, total())], [added(TAX), modified(total())]),
        ([modified(total(), TAX)], [added(TAX), modified(total())]),
        ([added(NEW), modified(TAX)], [added(NEW, TAX)]),
        ([modified(TAX), added(NEW)], [added(NEW, TAX)]),
        (
            [added(NEW, "---\n"), modified(total(), TAX)],
            [added(NEW, TAX, "---\n"), modified(total())],
        ),
    ],
)
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_moving_a_new_requirement_to_added(project, before, after, end):
    project.write(shop("\n".join(before).replace("\n", end)))
    assert project.report() == ["error unknown-requirement: Tax line"]
    assert after_fix(project, "Move to ADDED") == "\n".join(after).replace("\n", end)


def test_without_a_main_spec_the_whole_section_becomes_added(project):
    project.write(shop(modified(TAX, WRAP), main=None))
    assert len(project.report()) == 2
    project.fix(unsafe=True)
    assert project.read(s.DELTA) == added(TAX, WRAP)


def test_the_message_names_another_capability_that_has_the_requirement(project):
    project.write(shop(modified(TAX)) | {"openspec/specs/receipt/spec.md": s.main_spec(TAX)})
    assert "`specs/receipt/spec.md`" in message(project)
    assert fixes(project) == {}


def test_removing_what_is_gone_is_an_info_without_a_fix(project):
    assert project.write(shop(removed("Gift wraps"))).report() == [
        "info unknown-requirement: Gift wraps"
    ]
    assert "Did you mean `Gift wrap`?" in message(project)
    assert fixes(project) == {}


def test_a_failed_rename_is_not_reported_again_under_its_new_name(project):
    project.write(shop(renamed("Nothing", "Tax line"), modified(TAX)))
    assert project.report() == ["error unknown-requirement: Nothing"]


def test_an_unreadable_main_spec_is_not_taken_for_an_absent_one(project):
    assert project.write(shop(modified(TAX), main="\0")).report(s.DELTA) == []


@pytest.mark.parametrize("other", [added(TAX), renamed("Gift wrap", "Tax line")])
def test_a_name_that_another_live_change_brings_is_pending(project, other):
    project.write(shop(modified(TAX), other=other))
    assert project.report() == ["info pending-requirement: Tax line"]
    assert "`add-coupons`" in message(project)


def test_an_archived_change_brings_nothing(project):
    project.write(shop(modified(TAX)) | {f"{s.ARCHIVED}/specs/cart/spec.md": added(TAX)})
    assert project.report() == ["error unknown-requirement: Tax line"]


@pytest.mark.parametrize(
    ("sections", "name"),
    [
        ([added(TAX, TAX)], "Tax line"),
        ([added(TAX), added(requirement("Tax line", "Other"))], "Tax line"),
        ([added(TAX), modified(TAX)], "Tax line"),
        ([removed("Gift wrap"), added(WRAP)], "Gift wrap"),
        ([modified(WRAP), removed("Gift wrap")], "Gift wrap"),
        ([removed("Gift wrap", "Gift wrap")], "Gift wrap"),
        ([renamed("Gift wrap", "Wrap"), modified(WRAP)], "Gift wrap"),
        ([renamed("Gift wrap", "Wrap"), removed("gift wrap")], "gift wrap"),
        ([renamed("Gift wrap", "Tax line"), added(TAX)], "Tax line"),
        ([renamed("Gift wrap", "A"), renamed("Gift wrap", "B")], "Gift wrap"),
        ([renamed("Gift wrap", "A"), renamed("Cart total", "A")], "A"),
    ],
)
def test_one_name_twice_in_a_delta(project, sections, name):
    assert project.write(shop(*sections)).report() == [f"error duplicate-requirement: {name}"]


@pytest.mark.parametrize(
    ("text", "name", "says"),
    [
        (added(total()), "Cart total", "with other text"),
        (added(WRAP.replace("It SHALL", "It\nSHALL")), "Gift wrap", "only white space differs"),
        (added(requirement("gift wrap")), "gift wrap", "`Gift wrap`"),
        (added(TAX, requirement("tax line")), "tax line", "This delta has `Tax line`"),
        (renamed("Gift wrap", "cart total"), "cart total", "Choose another name"),
    ],
)
def test_a_new_name_that_is_taken(project, text, name, says):
    assert project.write(shop(text)).report() == [f"warning duplicate-requirement: {name}"]
    assert says in message(project)


def test_a_taken_name_can_move_to_modified(project):
    project.write(shop(added(total(name="cart total"), TAX))).fix(unsafe=True)
    assert project.read(s.DELTA) == f"{modified(total())}\n{added(TAX)}"
