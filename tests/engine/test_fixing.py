"""Rounds of fixes, whatever rule they come from."""

import re

from planls.findings import CreateFile, Fix, Problem, RenameFile
from planls.text import Edit, Span, insert
from tests.cli.plans import CLEAN
from tests.engine.rigging import rig


def replacing(old, new):
    def check(plan):
        for found in re.finditer(old, plan.text):
            span = Span(*found.span())
            yield Problem(span, "Wrong.", [Fix("Mend", [Edit(span, new)], safe=True)])

    return check


def fixed(project, monkeypatch, text, *checks):
    rig(monkeypatch, "emoji", *checks)
    count = project.write({"PLAN.md": f"{CLEAN}\n{text}\n"}).fix()
    return count, project.read("PLAN.md").removeprefix(CLEAN).strip()


def test_a_fix_that_uncovers_another_is_followed_up(project, monkeypatch):
    checks = replacing("@", "%"), replacing("%", "&")
    assert fixed(project, monkeypatch, "@ @", *checks) == (4, "& &")


def test_of_two_fixes_that_overlap_only_the_first_is_applied(project, monkeypatch):
    checks = replacing("@%", "first"), replacing("%&", "second")
    assert fixed(project, monkeypatch, "@%&", *checks) == (1, "first&")


def test_fixes_that_undo_each_other_come_to_an_end(project, monkeypatch):
    checks = replacing("@", "%"), replacing("%", "@")
    assert fixed(project, monkeypatch, "@", *checks)[1] in ("@", "%")


def test_a_plan_that_a_later_ones_fix_changes_is_looked_at_again(project, monkeypatch):
    def reaching_back(plan):
        other = plan.files.source(project.root / "a/PLAN.md")
        if plan.path.parent.name == "b" and other.text == CLEAN:
            edit = insert(len(CLEAN), "\n@\n", other.path)
            yield Problem(Span(0, 1), "Wrong.", [Fix("Mend", [edit], safe=True)])

    rig(monkeypatch, "emoji", reaching_back, replacing("@", "%"))
    assert project.write({"a/PLAN.md": CLEAN, "b/PLAN.md": CLEAN}).fix() == 2
    assert project.read("a/PLAN.md") == CLEAN + "\n%\n"


def test_a_file_is_created_but_none_is_replaced_or_renamed(project, monkeypatch):
    def files(plan):
        new, old = plan.path.with_name("new.txt"), plan.path.with_name("old.txt")
        for change in (CreateFile(new, "new"), CreateFile(old, "new"), RenameFile(plan.path, old)):
            yield Problem(Span(0, 1), "Wrong.", [Fix("Mend", [change], safe=True)])

    project.write({"old.txt": "old"})
    assert fixed(project, monkeypatch, "", files) == (1, "")
    assert (project.read("new.txt"), project.read("old.txt")) == ("new", "old")
