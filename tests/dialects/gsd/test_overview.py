"""The state of each plan and of its phase, with the reasons."""

from dataclasses import replace

import pytest

from tests.dialects.gsd.plans import PHASE, path, phase, plan

ROADMAP = """\
- [{tick}] Phase 2: Shelves
- [ ] Phase 3: Search

### Phase 2: Shelves

### Phase 3: Search
**Depends on**: Phase 2
"""
SHELF = ".planning/phases/02-shelves/02-01-{}.md"


def summary(status):
    return f"---\nstatus: {status}\n---\n"


def after(number, *others):
    return plan(number, wave=2, depends_on=f"[{', '.join(others)}]")


def overview_of(project, name=None):
    checked = project.checked(name or path())
    return checked.dialect.overview(checked.plan)


def statuses(overview):
    return {part.id: f"{part.state}: {part.reason}".rstrip(": ") for part in overview.parts}


def lens_titles(project, name):
    checked = project.checked(name)
    return [lens.title for lens in checked.dialect.lenses(checked.plan)]


@pytest.mark.parametrize(
    ("text", "state", "progress", "dependent"),
    [
        (summary("failed"), "failed", "0/2 done, 1 failed", "ready: but 03-01 failed"),
        (summary("halted"), "halted", "0/2 done, 1 halted", "blocked: 03-01 halted"),
        (" \n", "unconfirmed", "0/2 done, 1 with an empty SUMMARY", "ready"),
    ],
)
def test_a_summary_that_records_no_success(project, text, state, progress, dependent):
    project.write(phase(plan(), after("02", "01")) | {path("01", "SUMMARY"): text})
    overview = overview_of(project)
    first = overview.parts[0]
    assert (first.state, first.can_change_status, overview.progress) == (state, False, progress)
    assert first.reason.endswith("GSD will not run it again")
    assert statuses(overview)["03-02"] == dependent


def test_a_stopped_plan_is_named_on_all_that_it_holds_up(project):
    project.write(
        phase(plan(), after("02", "01"), after("03", "02"), plan("04"), after("05", "04"))
    )
    project.write({path("01", "SUMMARY"): summary("blocked")})
    assert statuses(overview_of(project)) == {
        "03-01": "blocked: its SUMMARY says it is blocked",
        "03-02": "blocked: 03-01 is blocked",
        "03-03": "blocked: 03-01 is blocked",
        "03-04": "ready",
        "03-05": "waiting: needs 03-04",
    }


def test_a_cycle_is_named_and_blocks_only_the_plans_in_or_behind_it(project):
    project.write(phase(after("01", "02"), after("02", "01"), after("03", "02"), plan("04")))
    overview, cycle = overview_of(project), "the cycle of 03-01 and 03-02"
    assert statuses(overview) == {
        "03-01": f"blocked: in {cycle}",
        "03-02": f"blocked: in {cycle}",
        "03-03": f"blocked: held up by {cycle}",
        "03-04": f"waiting: {cycle} stops the whole phase",
    }
    assert (overview.state, overview.reason) == ("blocked", f"{cycle} stops the whole phase")
    assert lens_titles(project, path())[0] == f"No wave · blocked: in {cycle}"


@pytest.mark.parametrize(
    ("tick", "earlier", "waits"),
    [
        (" ", {SHELF.format("PLAN"): plan()}, True),
        (" ", {}, True),
        (" ", {SHELF.format("PLAN"): plan(), SHELF.format("SUMMARY"): summary("halted")}, True),
        (" ", {SHELF.format("PLAN"): plan(), SHELF.format("SUMMARY"): summary("complete")}, False),
        ("x", {SHELF.format("PLAN"): plan()}, False),
        ("x", {}, False),
    ],
)
def test_a_phase_waits_for_the_phases_that_the_roadmap_names(project, tick, earlier, waits):
    project.write(phase(plan()) | earlier | {".planning/ROADMAP.md": ROADMAP.format(tick=tick)})
    overview, status = overview_of(project), "waiting: needs phase 2" if waits else "ready"
    assert statuses(overview) == {"03-01": status}
    assert f"{overview.state}: {overview.reason}".rstrip(": ") == status
    assert overview.current == ("" if waits else "03-01 ready")
    assert lens_titles(project, path()) == [f"Wave 1 · {status}"]


def test_a_reopened_phase_is_awaited_although_an_archived_roadmap_ticks_it(project):
    roadmaps = {
        ".planning/ROADMAP.md": ROADMAP.format(tick=" ").partition("###")[0],
        ".planning/milestones/v1.0-ROADMAP.md": ROADMAP.format(tick="x"),
    }
    project.write(phase(plan()) | {SHELF.format("PLAN"): plan()} | roadmaps)
    assert statuses(overview_of(project)) == {"03-01": "waiting: needs phase 2"}


def test_a_plan_that_the_roadmap_finishes_is_said_to_have_no_summary(project):
    project.write(phase(plan(), plan("02")) | {path("01", "SUMMARY"): summary("complete")})
    project.write({".planning/ROADMAP.md": "- [x] Phase 3: Search\n"})
    overview = overview_of(project)
    assert (overview.state, overview.progress) == ("done", "2 plans, 1 with no SUMMARY")
    assert statuses(overview)["03-02"].startswith("done: no SUMMARY, but the roadmap")

    checked = project.checked(path())
    brief = checked.dialect.brief_overview(checked.plan.files, project.root / PHASE)
    assert brief == replace(overview, parts=(), conflicts=(), notes=(), data={})


def test_many_ready_plans_are_counted(project):
    project.write(phase(*(plan(f"0{number}") for number in range(1, 8))))
    assert overview_of(project).current == "7 ready"


@pytest.mark.parametrize(
    ("fields", "body", "title"),
    [
        ({"title": "Sort hits"}, "# Other", "Sort hits"),
        ({}, "```sh\n# a comment\n```\n\n# Plan 03-01: Rank hits", "Rank hits"),
        ({}, "No heading.", ""),
    ],
)
def test_a_plan_without_an_objective_takes_another_title(project, fields, body, title):
    project.write(phase(plan(**fields).replace("<objective>Build part 01.</objective>", body)))
    assert overview_of(project).parts[0].title == title
