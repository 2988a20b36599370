import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from planls.findings import RenameFile
from planls.workspace import writing
from planls.workspace.writing import FileWrite, WriteError, locked, replace_text, write_files

posix = pytest.mark.skipif(os.name != "posix", reason="Windows has no flock, modes or rlimits")


@pytest.fixture
def path(tmp_path):
    (tmp_path / "PLAN.md").write_bytes(b"old")
    return tmp_path / "PLAN.md"


def write(path, text="new", expected="old"):
    with locked(path):
        replace_text(path, text, expected)


def write_in_a_child(path, preparation):
    script = f"""\
import os, pathlib
from planls.workspace.writing import locked, replace_text
path = pathlib.Path({str(path)!r})
{preparation}
with locked(path):
    replace_text(path, "new" * 1000, "old")
"""
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)


def folder(path):
    return {each.name: each.read_text() for each in path.parent.iterdir()}


def test_writers_take_turns_and_leave_no_lock(path):
    def append(_):
        with locked(path):
            text = path.read_text()
            replace_text(path, text + "x", text)

    with ThreadPoolExecutor(12) as pool:
        list(pool.map(append, range(60)))
    assert folder(path) == {"PLAN.md": "old" + "x" * 60}


@posix
def test_it_waits_for_a_plain_flock_and_gives_up_in_time(path, monkeypatch):
    import fcntl

    monkeypatch.setenv("PLAN_LOCK_TIMEOUT", "0.05")
    with open(f"{path}.lock", "w") as held:
        fcntl.flock(held, fcntl.LOCK_EX)
        with pytest.raises(WriteError, match="another writer"):
            write(path)
        assert folder(path) == {"PLAN.md": "old", "PLAN.md.lock": ""}
    write(path)
    assert folder(path) == {"PLAN.md": "new"}


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot remove an open file")
def test_a_lock_file_that_became_someone_elses_is_not_removed(path):
    lock = path.with_name("PLAN.md.lock")
    with locked(path):
        lock.unlink()
        lock.touch()
    assert lock.exists()


@pytest.mark.parametrize("setting", ["soon", "-1", "nan"])
def test_a_wrong_timeout_is_named(path, monkeypatch, setting):
    monkeypatch.setenv("PLAN_LOCK_TIMEOUT", setting)
    with pytest.raises(WriteError, match="PLAN_LOCK_TIMEOUT"):
        write(path)


@posix
def test_a_link_stays_a_link_and_the_mode_stays(path):
    path.chmod(0o640)
    link = path.with_name("link.md")
    link.symlink_to(path.name)
    write(link)
    assert link.is_symlink()
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o640)


def test_a_new_file_has_the_default_mode(path):
    write(path.with_name("new.md"), expected=None)
    assert path.with_name("new.md").stat().st_mode == path.stat().st_mode


@pytest.mark.parametrize("expected", ["older", None])
def test_a_change_made_without_the_lock_is_not_overwritten(path, expected):
    with pytest.raises(WriteError, match="changed by someone else"):
        write(path, expected=expected)
    assert folder(path) == {"PLAN.md": "old"}


@posix
def test_running_out_of_room_leaves_the_file_as_it_was(path):
    done = write_in_a_child(path, "import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (100, 100))")
    assert "WriteError: cannot write" in done.stderr
    assert folder(path) == {"PLAN.md": "old"}


def test_a_kill_in_mid_write_leaves_the_file_and_the_next_writer_tidies_up(path):
    done = write_in_a_child(path, "os.fsync = lambda _: os.kill(os.getpid(), 9)")
    assert abs(done.returncode) == 9
    assert path.read_text() == "old"
    write(path)
    assert folder(path) == {"PLAN.md": "new"}


def test_a_rename_is_tried_again_while_a_reader_blocks_it(path, monkeypatch):
    refusals, replace = [PermissionError(13, "Access is denied")] * 2, os.replace

    def as_on_windows(old, new):
        if refusals:
            raise refusals.pop()
        replace(old, new)

    monkeypatch.setattr(writing, "_RENAME_ATTEMPTS", 3)
    monkeypatch.setattr(os, "replace", as_on_windows)
    write(path)
    assert (folder(path), refusals) == ({"PLAN.md": "new"}, [])


def test_a_rename_that_would_replace_a_file_undoes_everything(path):
    taken = path.with_name("taken.md")
    taken.write_text("other")
    writes = [FileWrite(path, "new", "old"), FileWrite(path.parent / "a/b.md", "new", None)]
    moved = path.with_name("moved.md")
    with pytest.raises(WriteError, match="exists"):
        write_files(writes, [RenameFile(path, moved), RenameFile(moved, taken)])
    assert folder(path) == {"PLAN.md": "old", "taken.md": "other"}
