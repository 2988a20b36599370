"""One finding for many places, and advice that is off by default."""

import re

import pytest

from planls.findings import Fix, Problem, Severity
from planls.text import Edit, Span
from tests.cli.plans import CLEAN
from tests.engine.rigging import rig


def marking(level=Severity.INFO, *, fixable="@", **flags):
    def numbering(plan):  # Named for a real rule, so that comments and settings may name it.
        for found in re.finditer("[@%]", plan.text):
            span = Span(*found.span())
            fixes = [Fix("Replace it", [Edit(span, "&")], safe=True)] * (found[0] in fixable)
            yield Problem(span, "Wrong.", fixes, severity=level, **flags)

    return numbering


def findings(project, monkeypatch, check, text, **options):
    rig(monkeypatch, "emoji", check)
    return project.write({"PLAN.md": f"{CLEAN}\n{text}\n"}).findings(**options)


@pytest.mark.parametrize(
    ("level", "places", "expected"),
    [("info", 5, 5), ("info", 6, 1), ("hint", 6, 1), ("warning", 6, 6)],
)
def test_advice_given_more_than_five_times_is_one_finding(
    project, monkeypatch, level, places, expected
):
    assert len(findings(project, monkeypatch, marking(Severity(level)), "@ " * places)) == expected


def test_once_per_file_is_on_the_first_place_with_the_others_related(project, monkeypatch):
    check = marking(Severity.WARNING, once_per_file=True)
    [found] = findings(project, monkeypatch, check, "@ @ @")
    assert found.message == "Wrong. There are 2 more like this in the file."
    assert [place.start.column for place in (found, *found.related)] == [1, 3, 5]
    assert [fix.title for fix in found.fixes] == ["Replace it (all 3 places)", "Replace it"]
    project.apply(project.checked("PLAN.md").diagnostics[0].problem.fixes[0].changes(), "PLAN.md")
    assert project.read("PLAN.md").endswith("& & &\n")


def test_an_ignore_comment_silences_one_place_only(project, monkeypatch):
    text = "<!-- planls: ignore numbering -->\n@\n\nb @\n\nc @"
    [found] = findings(project, monkeypatch, marking(once_per_file=True), text)
    assert (found.source_line, len(found.related)) == ("b @", 1)


def test_fix_reaches_the_places_that_have_one(project, monkeypatch):
    [found] = findings(project, monkeypatch, marking(once_per_file=True), "% @ @")
    assert found.fixes == ()
    assert project.fix() == 2
    assert project.read("PLAN.md").endswith("% & &\n")


@pytest.mark.parametrize(
    ("options", "settings", "levels"),
    [
        ({}, "", []),
        ({"select": ["numbering"]}, "", ["info"]),
        ({"strict": True}, "", ["info"]),
        ({}, '[rules]\nnumbering = "warning"', ["warning"]),
        ({"strict": True}, '[rules]\nnumbering = "off"', []),
    ],
)
def test_advice_that_is_off_by_default(project, monkeypatch, options, settings, levels):
    project.write({".planls.toml": settings})
    found = findings(project, monkeypatch, marking(off_by_default=True), "@", **options)
    assert [finding.severity for finding in found] == levels
