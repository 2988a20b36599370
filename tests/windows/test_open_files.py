"""Windows neither replaces nor removes a file that is open."""

import os

from planls.workspace import locking, writing
from tests.cli.plans import CLEAN, STALE
from tests.platforms import windows_only

pytestmark = windows_only


def test_a_write_waits_for_a_reader_to_close_the_plan(planls, project, monkeypatch):
    project.write({"PLAN.md": STALE})
    with open("PLAN.md", "rb") as reader:
        monkeypatch.setattr(writing.time, "sleep", lambda _: reader.close())
        assert planls("check", "--fix").status == 0
        assert reader.closed
    assert project.read("PLAN.md") == CLEAN


def test_a_plan_that_stays_open_is_left_whole(planls, project, monkeypatch):
    project.write({"PLAN.md": STALE})
    monkeypatch.setattr(writing, "_RETRY_SECONDS", 0)
    with open("PLAN.md", "rb"):
        status, out, err = planls("check", "--fix")
    assert status == 2
    assert "another program has it open" in out + err
    assert (project.read("PLAN.md"), os.listdir()) == (STALE, ["PLAN.md"])


def test_a_lock_file_that_is_being_removed_is_waited_for(project, monkeypatch):
    import _winapi

    lock = project.write({"PLAN.md.lock": ""}).root / "PLAN.md.lock"
    # A handle that shares nothing keeps others out, as a removal that is under way does.
    handle = _winapi.CreateFile(str(lock), _winapi.GENERIC_READ, 0, 0, _winapi.OPEN_EXISTING, 0, 0)
    monkeypatch.setattr(locking.time, "sleep", lambda _: _winapi.CloseHandle(handle))
    with locking.locked(project.root / "PLAN.md"):
        assert lock.exists()
    assert not lock.exists()
