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
    assert "Sound it (after Task 2.1)\n" in out
