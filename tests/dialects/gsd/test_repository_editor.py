"""Completion and hover for the repository's paths and scripts."""

import pytest

from tests.dialects.gsd.plans import path, phase
from tests.dialects.gsd.shop import SECOND_WAVE, SOURCE, writing

OTHER_PLANS = {
    ".planning/phases/02-shelves/02-01-PLAN.md": writing("src/loans/due.ts"),
    ".planning/phases/04-loans/04-01-PLAN.md": writing("src/tax.ts"),
    ".planning/phases/04-loans/04-02-PLAN.md": writing("src/late.ts"),
    "web/package.json": '{"scripts": {"build": "vite build"}}',
    path("01"): writing("src/tax.ts"),
    path("03"): writing("src/parallel.ts", "03", SECOND_WAVE),
}


def at_cursor(project, **children):
    """The dialect, the plan and the offset, for a plan of the second wave."""
    own = {path("02"): writing("src/book.ts", "02", SECOND_WAVE, **children)}
    checked = project.write(SOURCE | OTHER_PLANS | own).checked()
    return checked.dialect, checked.plan, project.cursor[1]


def completions(project, **children):
    dialect, plan, offset = at_cursor(project, **children)
    return [(i.span.of(plan.text), i.label, i.detail) for i in dialect.complete(plan, offset)]


def hover(dialect, plan, offset):
    (mention,) = (each for each in dialect.mentions(plan) if each.span.holds(offset))
    found = mention.hover()
    return found and [*found.facts, *found.notes]


def test_a_path_completes_from_the_disk_and_from_earlier_plans(project):
    assert [item[1:] for item in completions(project, read_first="src/‸")] == [
        ("src/book.ts", ""),
        ("src/lib/", ""),
        ("src/views/", ""),
        ("src/tax.ts", "created by 03-01"),
        ("src/loans/", "created by 02-01"),
    ]


def test_a_folder_that_does_not_exist_yet_completes(project):
    assert completions(project, read_first="./src/loans/d‸") == [
        ("./src/loans/d", "./src/loans/due.ts", "created by 02-01")
    ]


@pytest.mark.parametrize("typed", ["../‸", "/‸", "src/../../‸"])
def test_nothing_outside_the_project_is_listed(project, typed):
    assert completions(project, read_first=typed) == []


@pytest.mark.parametrize(
    ("verify", "replaced", "names"),
    [
        ("<automated>npm run ‸</automated>", "", ["test", "type-check"]),
        ("Run `pnpm run ty‸pe:x`.", "type:x", ["test", "type-check"]),
        ("cd web\nnpm run b‸", "b", ["build"]),
        ("npm --prefix web run ‸", "", ["build"]),
        ("cd $APP && npm run ‸", "", []),
        ("npm run test ‸", "", []),
    ],
)
def test_a_script_completes_from_the_nearest_manifest(project, verify, replaced, names):
    found = completions(project, verify=verify)
    assert [item[:2] for item in found] == [(replaced, name) for name in names]


@pytest.mark.parametrize(
    ("written", "lines"),
    [
        ("src/lib/mon‸ey.ts", ["file", "exists"]),
        ("src/bo‸ok.ts", ["file", "exists", "Written by this plan."]),
        ("src/t‸ax.ts", ["does not exist yet", "Created by 03-01.", "Also written by 04-01."]),
        ("src/go‸ne.ts:12", ["does not exist", "No unfinished plan lists it."]),
        ("dist/a‸pp.js", ["does not exist", "ignored by git", "No unfinished plan lists it."]),
        ("../shop/a‸.ts", None),
    ],
)
def test_hover_says_whether_a_path_exists_and_who_writes_it(project, written, lines):
    assert hover(*at_cursor(project, read_first=written)) == lines


def test_hover_does_not_call_a_file_absent_when_there_is_no_source(project):
    checked = project.write(phase(writing("src/a.ts", read_first="src/bo‸ok.ts"))).checked()
    found = hover(checked.dialect, checked.plan, project.cursor[1])
    assert found == ["no source beside the plans"]
