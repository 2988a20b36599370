"""`planls status`."""

import io
from pathlib import Path

import pytest

from planls.cli.console import Console
from planls.cli.views import mermaid, text
from planls.dialects.base.overview import Conflict, Overview, Part, State
from planls.text import Location, Source, Span
from tests.cli.plans import CLEAN, DONE, FIRST, PHASE, SECOND, SUMMARY, gsd
from tests.engine.rigging import crash, rig

FINISHED = {FIRST: gsd(), f"{PHASE}/01-01-SUMMARY.md": SUMMARY}


def part(name, title, state, **more):
    return Part(name, title, Location(Source(Path("x"), ""), Span(0, 0)), state, **more)


def drawn(view, *parts, title="Lamp", note="", **more):
    overview = Overview(
        "phases", Path.cwd() / "lamp", title, State.READY, "1/3 done", parts, **more
    )
    return view.lines(Console(io.StringIO()), [overview], note)


PARTS = (
    part("02", "Wire it", State.READY, wave=2, depends_on=["01"], detail="2 tasks"),
    part("01", "Polish it", State.DONE, wave=1),
    part("03b", "Test it", State.READY, wave=2),
)
CLASH = [Conflict(["02", "03b"], ["a.py"])]


def test_text_goes_by_wave():
    last = part("04", "Light it", State.WAITING, wave=3, depends_on=["01", "02"])
    assert drawn(text, *PARTS, last, conflicts=CLASH, notes=["A note."]) == [
        "Lamp: ready, 1/3 done",
        "  lamp",
        "  wave 1  done     01   Polish it",
        "  wave 2  ready    02   Wire it (2 tasks)",
        "          ready    03b  Test it",
        "  wave 3  waiting  04   Light it (after 02)",
        "  Conflict: 02 and 03b both write a.py",
        "  A note.",
    ]


def test_mermaid_draws_dependencies_and_conflicts():
    assert drawn(mermaid, *PARTS, conflicts=CLASH)[:9] == [
        "flowchart LR",
        '  subgraph u0["Lamp (1/3 done)"]',
        "    direction LR",
        '    u0p0["02<br>Wire it<br>wave 2, ready"]:::ready',
        '    u0p1["01<br>Polish it<br>wave 1, done"]:::done',
        '    u0p2["03b<br>Test it<br>wave 2, ready"]:::ready',
        "  end",
        "  u0p1 --> u0p0",
        '  u0p0 -. "conflict in a.py" .- u0p2',
    ]


def test_a_plans_text_stays_text():
    hostile = '"]\nclick x <b>`%%{\x1b'
    assert drawn(mermaid, part("end", hostile, None))[3] == (
        '    u0p0["end<br>#34;#93; click x #60;b#62;#96;#37;#37;#123;#92;x1b"]'
    )
    assert "\x1b" not in "".join(drawn(text, part(hostile, hostile, None), title=hostile))


def test_json_always_has_phases(planls, project):
    assert planls("status", "--format", "json").json["phases"] == []
    project.write({**FINISHED, SECOND: gsd(2, wave=7, depends_on='"01-01"')})
    (phase,) = planls("status", "--format", "json", PHASE).json["phases"]
    assert phase["path"] == PHASE
    assert [(p["id"], p["wave"], p["depends_on"], p["tasks"]) for p in phase["plans"]] == [
        ("01-01", 1, [], 1),
        ("01-02", 2, ["01-01"], 1),
    ]


@pytest.mark.parametrize("form", ["text", "mermaid"])
def test_finished_work_is_folded_unless_it_is_asked_for(planls, project, form):
    project.write({**FINISHED, "PLAN.md": CLEAN})
    folded = planls("status", "--format", form).out
    assert ("Lighthouse" in folded, "01-01" in folded) == (True, False)
    assert "1 finished phase" in folded
    for asking in ("--all", PHASE, FIRST):
        assert "01-01" in planls("status", "--format", form, asking).out


def test_a_finished_plan_alone_in_the_named_folder_is_shown(planls, project):
    project.write({"done/PLAN.md": DONE})
    assert planls("status").out == "Not shown: 1 finished plan; --all includes it.\n"
    assert planls("status", "done").out.startswith("Lighthouse: done, 2/2 done\n")


def test_mermaid_joins_plans_also_to_one_that_is_folded(planls, project):
    waiting = CLEAN.replace("NONE", "../a/PLAN.md, ../b/PLAN.md")
    project.write({"a/PLAN.md": CLEAN, "b/PLAN.md": DONE, "c/PLAN.md": waiting})
    graph = planls("status", "--format", "mermaid").out
    assert '\n  u0 --> u1\n  u2["b/PLAN.md"]\n  u2 --> u1\n' in graph


def test_done_phases_of_a_plan_under_way_take_one_line(planls, project):
    project.write({"PLAN.md": DONE + "\n## ☐ Phase 2 Horn\n\n- ☐ Task 2.1 Sound it\n"})
    assert "Polish the lens" not in planls("status").out
    assert "Polish the lens" in planls("status", "--all").out


def test_it_says_what_it_could_not_show(planls, project):
    project.write({"notes.md": "# Notes\n", FIRST: "\0"})
    assert planls("status", "notes.md").err == "planls: warning: notes.md is not a plan.\n"
    assert f"{FIRST} cannot be read" in planls("status").err
    assert planls("status", "gone").status == 2


def test_a_crash_in_one_overview_leaves_the_others(planls, project, monkeypatch):
    rig(monkeypatch, "gsd", overview=crash)
    project.write({FIRST: gsd(), "PLAN.md": CLEAN})
    status, out, err = planls("status")
    assert (status, "Lighthouse" in out, "RuntimeError('boom')" in err) == (2, True, True)


def test_a_task_is_not_said_to_wait_for_one_that_is_done(planls, project):
    second = "\n## ☐ Phase 2 Horn\n\n- ☐ Task 2.1 Tune it (depends on: Phase 1 - Task 1.1)\n"
    project.write({"PLAN.md": DONE + second + "- ☐ Task 2.2 Sound it (depends on: Task 2.1)\n"})
    out = planls("status").out
    assert "Tune it\n" in out
    assert "Sound it (needs Task 2.1)\n" in out


def phases(*folders):
    return {f".planning/{folder}/01-PLAN.md": gsd() for folder in folders}


@pytest.mark.parametrize(
    ("name", "folder"),
    [
        ("3", "03-oven"),
        ("003", "03-oven"),
        ("phase-3", "03-oven"),
        ("03-oven", "03-oven"),
        ("3.1", "03.1-door"),
        ("03.01", "03.1-door"),
        ("30", "BK-30-till"),
        ("bk-30", "BK-30-till"),
        ("12a", "12A-sign"),
    ],
)
def test_a_phase_is_selected_by_its_number(planls, project, name, folder):
    folders = "03-oven", "03.1-door", "BK-30-till", "12A-sign", "12-shop"
    project.write(phases("quick/003-typo", *(f"phases/{each}" for each in folders)))
    for form in "text", "json", "mermaid":
        by_path = planls("status", "--format", form, f".planning/phases/{folder}")
        assert planls("status", "--format", form, name) == by_path


def test_a_number_that_is_used_again_means_the_unfinished_phase(planls, project):
    project.write(phases("milestones/v1-phases/01-old", "milestones/v1-phases/02-gone"))
    project.write(phases("phases/01-new"))
    out = planls("status", "1").out
    assert ("01-new" in out, "01-old" in out, "1 finished phase" in out) == (True, False, True)
    assert planls("status", "2").out.startswith("02-gone: done, 1 plan, 1 with no SUMMARY\n")


def test_a_path_wins_over_a_phase_number_and_an_unknown_one_is_an_error(planls, project):
    project.write({FIRST: gsd(), "1/PLAN.md": CLEAN})
    assert planls("status", "1").out.startswith("Lighthouse")
    status, out, err = planls("status", "29")
    assert (status, out) == (2, "")
    assert "no file, folder or phase `29`" in err


def test_a_finished_phase_is_counted_without_building_its_overview(planls, project, monkeypatch):
    rig(monkeypatch, "gsd", overview=crash)
    project.write(FINISHED)
    assert tuple(planls("status")) == (0, "Not shown: 1 finished phase; --all includes it.\n", "")


def test_a_phase_whose_last_plan_failed_is_not_folded(planls, project):
    project.write({FIRST: gsd(), f"{PHASE}/01-01-SUMMARY.md": "---\nstatus: failed\n---\n"})
    heading, _, row = planls("status").out.splitlines()
    assert heading.endswith(": failed, 0/1 done, 1 failed (01-01 failed)")
    assert "GSD will not run it again" in row


@pytest.mark.parametrize(
    ("settings", "comment", "is_shown"),
    [
        ("", "", True),
        ('[rules]\nwave-file-conflict = "hint"', "", True),
        ('[rules]\nwave-file-conflict = "off"', "", False),
        ('[per-path-ignores]\n".planning/" = ["wave-file-conflict"]', "", False),
        ('[per-path-ignores]\n"01-01-PLAN.md" = ["wave-file-conflict"]', "", True),
        ("", "<!-- planls: ignore-file wave-file-conflict -->\n", False),
    ],
)
def test_a_silenced_conflict_is_not_shown(planls, project, settings, comment, is_shown):
    same_file = gsd().replace("plan: 01", "plan: 02")
    project.write({FIRST: gsd() + comment, SECOND: same_file + comment, ".planls.toml": settings})
    assert ("Conflict:" in planls("status").out) is is_shown


def test_dialects_that_share_a_section_share_its_json_list(planls, project, monkeypatch):
    def overview(plan):
        return Overview("checklists", plan.path, "", None, "")

    rig(monkeypatch, "gsd", overview=overview)
    rig(monkeypatch, "emoji", overview=overview)
    project.write({FIRST: gsd(), "PLAN.md": CLEAN})
    listed = planls("status", "--format", "json").json["checklists"]
    assert sorted(each["path"] for each in listed) == [FIRST, "PLAN.md"]


def test_a_long_list_of_done_tasks_is_only_counted(planls, project):
    done = "".join(f"- [x] 1.{number} Sand board {number}\n" for number in range(1, 7))
    tasks = f"## 1. Wood\n{done}- [ ] 1.7 Oil the boards\n## 2. Nails\n- [ ] 2.1 Buy nails\n"
    project.write({"openspec/changes/shelf/tasks.md": tasks})
    brief, full = planls("status").out, planls("status", "--all").out
    assert "Wood (6/7 done)" in brief
    assert "Oil the boards" in brief
    assert (brief.count("Sand board"), full.count("Sand board")) == (0, 6)
