from pathlib import Path

import pytest

from planls.text import Source
from planls.workspace import Kind, Workspace


@pytest.fixture
def files(project):
    project.write({"a.md": "one", "b.md": "two"})
    return Workspace()


def upper(files, path, calls):
    calls.append(path.name)
    source = files.source(path)
    return source and source.text.upper()


class Calls(list):
    __hash__ = object.__hash__


def read(files, reader, path, calls=None):
    with files.reading(reader):
        return files.derive(upper, path, Calls() if calls is None else calls)


def test_a_buffer_stands_in_for_its_file_until_it_is_closed(files, project):
    path = project.root / "a.md"
    files.set_buffer(Source(path, "typed"))
    assert files.source(path).text == "typed"
    files.close_buffer(path)
    assert files.source(path).text == "one"


def test_an_unsaved_buffer_is_listed_in_its_folder(files, project):
    with files.reading("lister"):
        assert list(files.entries(project.root)) == ["a.md", "b.md"]
    files.set_buffer(Source(project.root / "new.md", ""))
    assert files.take_stale() == {"lister"}
    assert list(files.entries(project.root)) == ["a.md", "b.md", "new.md"]
    assert files.kind(project.root / "new.md") is Kind.FILE


def test_a_relative_path_never_reaches_the_disk(files):
    assert (files.read(Path("a.md")), files.entries(Path())) == (None, {})


def test_a_change_makes_its_readers_stale_and_no_others(files, project):
    read(files, "first", project.root / "a.md")
    read(files, "second", project.root / "b.md")
    project.write({"a.md": "changed"})
    files.refresh(files.inputs())
    assert files.take_stale() == {"first"}
    assert files.take_stale() == set()
    assert read(files, "first", project.root / "a.md") == "CHANGED"


def test_a_cached_result_passes_its_inputs_on(files, project):
    calls = Calls()
    for reader in ("first", "second"):
        read(files, reader, project.root / "a.md", calls)
    files.set_buffer(Source(project.root / "a.md", "typed"))
    assert (calls, files.take_stale()) == (["a.md"], {"first", "second"})


def test_a_file_that_was_absent_is_an_input_too(files, project):
    assert read(files, "waiter", project.root / "deep/c.md") is None
    project.write({"deep/c.md": "here"})
    files.notice(project.root / "deep/c.md")
    assert files.take_stale() == {"waiter"}


def test_a_reader_depends_on_its_last_reading_and_what_was_added(files, project):
    read(files, "reader", project.root / "gone.md")
    read(files, "reader", project.root / "a.md")
    with files.reading_more("reader"):
        files.read(project.root / "b.md")
    assert {read.path.name for read in files.inputs(["reader"])} == {"a.md", "b.md"}


def test_trimming_frees_a_result_and_still_tells_its_reader(files, project):
    calls = Calls()
    read(files, "open", project.root / "a.md", calls)
    read(files, "closed", project.root / "b.md", calls)
    files.trim(keep=["open"])
    read(files, "open", project.root / "a.md", calls)
    read(files, "other", project.root / "b.md", calls)
    assert calls == ["a.md", "b.md", "b.md"]
    files.trim(keep=["open"])
    project.write({"b.md": "changed"})
    files.refresh(files.inputs())
    assert files.take_stale() == {"closed", "other"}


def test_trimming_forgets_the_inputs_that_nobody_reads(files, project):
    read(files, "gone", project.root / "a.md")
    files.read(project.root / "b.md")
    files.forget("gone")
    files.trim(keep=[])
    assert files.inputs() == []
