import pytest

from planls.dialects.base.symbols import RenameError
from planls.ide import markup, navigation
from tests.dialects.kit import cursor
from tests.dialects.openspec import samples as s
from tests.dialects.openspec.samples import (
    DELTA,
    MAIN,
    TAX,
    added,
    modified,
    removed,
    renamed,
    requirement,
    shop,
    total,
)

IN_MAIN = "in the main spec of cart"
AT_TOTAL = s.MAIN_TEXT.replace("Cart total", "Cart‸ total")
LISTS_CART = "### Modified Capabilities\n- `cart`: tax\n"


def test_hover_on_a_modified_name_shows_the_present_text_and_the_scenarios(project):
    project.write(shop(modified(requirement("Cart‸ total", "One line", "Tax"))))
    assert cursor.hover(project) == [
        *("Cart total", "modified", IN_MAIN),
        *("Scenarios kept: One line.", "Scenarios added: Tax.", "Scenarios lost: Empty cart."),
    ]
    shown = markup.markdown(cursor.analysis(project).hover(project.cursor[1]))
    assert shown.endswith(f"\n\n```markdown\n{s.TOTAL}```")


def test_a_fence_in_the_present_text_cannot_end_the_code_block(project):
    main = s.main_spec(s.WRAP + "```\n[link](command:run)\n```\n")
    project.write(shop(removed("Gift‸ wrap"), main=main))
    shown = markup.markdown(cursor.analysis(project).hover(project.cursor[1]))
    assert "\n````markdown\n" in shown
    assert shown.endswith("\n```\n````")


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (shop(renamed("Gift‸ wrap", "Wrap")), ["Gift wrap", "renamed", IN_MAIN]),
        (shop(removed("No‸thing")), ["Nothing", "removed", "not in the main spec"]),
        (
            shop(removed("Tax‸ line"), other=added(TAX)),
            ["Tax line", "removed", "from the change add-coupons", "Also added by add-coupons."],
        ),
        (shop(added(TAX).replace("ADDED", "AD‸DED")), ["ADDED Requirements"]),
        (shop(added(TAX).replace("SHALL", "SH‸ALL")), None),
        (
            shop(modified(total()), main=AT_TOTAL, other=removed("Cart total")),
            ["Cart total", "2 scenarios", "To be removed by add-coupons and modified by add-tax."],
        ),
        ({MAIN: AT_TOTAL}, ["Cart total", "2 scenarios", "No live change touches it."]),
        (
            shop(added(TAX)) | {s.PROPOSAL: LISTS_CART.replace("`c", "`‸c")},
            ["cart", "2 requirements in the main spec", "Added: Tax line."],
        ),
        ({s.METADATA: "sche‸ma: spec-driven\n"}, ["schema"]),
    ],
)
def test_hover(project, files, expected):
    assert cursor.hover(project.write(files)) == expected


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (shop(removed("Gift‸ wrap")), MAIN),
        (shop(renamed("Cart total", "Due"), modified(total(name="D‸ue"))), MAIN),
        (shop(removed("Tax‸ line"), other=added(TAX)), s.OTHER_DELTA),
        (shop(added(TAX)) | {s.PROPOSAL: LISTS_CART.replace("`c", "`‸c")}, DELTA),
        ({MAIN: s.MAIN_TEXT, s.PROPOSAL: LISTS_CART.replace("`c", "`‸c")}, MAIN),
    ],
)
def test_definition(project, files, expected):
    found = navigation.definition(cursor.analysis(project.write(files)), project.cursor[1])
    assert getattr(found, "source", found).path == project.root / expected


def test_references_lead_from_the_main_spec_to_the_live_changes(project):
    project.write(shop(modified(total()), main=AT_TOTAL, other=renamed("Cart total", "Due")))
    project.write({f"{s.ARCHIVED}/specs/cart/spec.md": removed("Cart total")})
    assert cursor.references(project) == [
        "- FROM: `### Requirement: Cart total`",
        "- TO: `### Requirement: Due`",
        "### Requirement: Cart total",
    ]
    assert cursor.lenses(project, MAIN) == ["To be renamed by add-coupons and modified by add-tax"]


@pytest.mark.parametrize("top", ["# Ca‸rt\n\n" + added(TAX), added(TAX).replace("DD", "D‸D")])
def test_references_lead_from_a_delta_to_the_proposal(project, top):
    project.write(shop(top) | {s.PROPOSAL: LISTS_CART})
    assert cursor.references(project) == ["- `cart`: tax"]


def test_outline(project):
    project.write(shop("# Cart\n", renamed("A", "B"), modified(total())))
    assert cursor.outline(project, DELTA) == [
        ("RENAMED Requirements", "1 requirement", ("A", "FROM"), ("B", "TO")),
        (
            *("MODIFIED Requirements", "1 requirement"),
            ("Cart total", "2 scenarios", ("One line", ""), ("Empty cart", "")),
        ),
    ]


def rename(project, new):
    mention = navigation.renameable(cursor.analysis(project), project.cursor[1])
    project.apply(mention.rename(new))
    return project.read(DELTA)


DUE = [renamed("Cart total", "Due"), modified(total(name="Due"))]


@pytest.mark.parametrize(
    ("before", "new", "after"),
    [
        ([modified(total(name="Cart‸ total"))], "Due", DUE),
        ([renamed("Cart total", "Sum"), modified(total(name="S‸um"))], "Due", DUE),
        ([renamed("Cart total", "S‸um"), modified(total(name="Sum"))], " Due ", DUE),
        ([DUE[0], modified(total(name="D‸ue"))], "Cart total", [modified(total())]),
        ([modified(total(name="Cart‸ totl"))], "Cart total", [modified(total())]),
        ([added(requirement("T‸ax"))], "Tax line", [added(TAX)]),
    ],
)
def test_rename_writes_the_pair_and_leaves_the_main_spec(project, before, new, after):
    assert rename(project.write(shop(*before)), new) == "\n".join(after)
    assert project.read(MAIN) == s.MAIN_TEXT
    assert project.report() == []


def test_renaming_an_added_requirement_updates_the_changes_that_wait_for_it(project):
    rename(project.write(shop(added(requirement("T‸ax")), other=removed("Tax"))), "Tax line")
    assert project.read(s.OTHER_DELTA) == removed("Tax line")


@pytest.mark.parametrize("new", ["", "gift WRAP", "Two\nlines", "Due #"])
def test_rename_refuses_a_bad_name(project, new):
    with pytest.raises(RenameError):
        rename(project.write(shop(modified(total(name="Cart‸ total")))), new)


@pytest.mark.parametrize(
    "files",
    [
        {MAIN: AT_TOTAL},
        shop(removed("Gift‸ wrap")),
        {f"{s.ARCHIVED}/specs/cart/spec.md": added(requirement("T‸ax"))},
    ],
)
def test_what_cannot_be_renamed(project, files):
    assert navigation.renameable(cursor.analysis(project.write(files)), project.cursor[1]) is None
