"""The hook's record of who wrote which plan."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from planls.cli.hook.events import Event
from planls.cli.hook.written_plans import Written, WrittenPlans
from tests.cli.plans import STALE


def records():
    return list(Path(os.environ["XDG_CACHE_HOME"], "planls", "hook").iterdir())


@pytest.mark.skipif(os.name == "nt", reason="Windows has no mode bits")
def test_only_the_user_can_read_it(write):
    write("PLAN.md", STALE)
    (record,) = records()
    assert (record.stat().st_mode & 0o777, record.parent.stat().st_mode & 0o777) == (0o600, 0o700)


def test_a_relative_cache_folder_is_not_made_in_the_project(write, project, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, os.environ["XDG_CACHE_HOME"])
    monkeypatch.setenv("XDG_CACHE_HOME", "cache")
    write("PLAN.md", STALE)
    assert not (project.root / "cache").exists()


@pytest.mark.parametrize("damage", [b"", b"\xff\0", b"[1, 2, 3]", b'["/other/PLAN.md", "", []]'])
def test_a_damaged_record_is_ignored_and_replaced(write, hook, damage):
    write("PLAN.md", STALE)
    records()[0].write_bytes(damage)
    assert hook("Stop") == (0, "", "")
    assert (write("PLAN.md", STALE).status, hook("Stop").status) == (2, 2)


def test_a_write_is_still_checked_where_no_record_can_be_kept(write, hook):
    Path(os.environ["XDG_CACHE_HOME"], "planls").write_text("")
    assert (write("PLAN.md", STALE).status, hook("Stop").status) == (2, 0)


def test_old_records_are_removed(write, hook):
    write("PLAN.md", STALE)
    os.utime(records()[0], (0, 0))
    hook("Stop", session_id="another")
    assert records() == []


def test_hooks_that_run_at_once_lose_and_repeat_nothing(project):
    plans = WrittenPlans(Event({"session_id": "s"}))
    written = [Written(f"/{number:02}/PLAN.md", "", []) for number in range(40)]
    with ThreadPoolExecutor(4) as pool:
        taken = list(pool.map(lambda plan: plans.add(plan) or plans.take(), written))
    assert sorted(plan for some in taken for plan in some) == written
