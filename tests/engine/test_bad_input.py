"""Files that give no plan, and code of ours that fails."""

import os
from pathlib import Path

import pytest

import planls
from planls.findings import Problem
from planls.limits import MAX_FINDINGS_PER_RULE
from planls.text import Span
from tests.cli.plans import CLEAN, FIRST, SECOND, STALE, gsd
from tests.engine.rigging import crash, rig
from tests.platforms import make_pipe


def huge(path):
    path.touch()
    os.truncate(path, 100_000_000)


@pytest.mark.parametrize(
    ("make", "rule", "words"),
    [
        (lambda path: path.write_bytes(b"\x89PNG\r\n\0"), "unreadable-file", "not UTF-8"),
        (lambda path: path.write_bytes(gsd().encode("utf-16-le")), "unreadable-file", "NUL"),
        (lambda path: path.write_bytes(b"---\nphase: caf\xe9"), "unreadable-file", "line 2"),
        (make_pipe, "unreadable-file", "not a regular file"),
        (lambda path: path.symlink_to("gone"), "unreadable-file", "points at nothing"),
        (lambda path: path.symlink_to(path.name), "unreadable-file", "cannot be read"),
        (huge, "input-too-large", "larger than 2 MB"),
        (Path.touch, "missing-frontmatter", "empty"),
    ],
)
def test_a_bad_file_gives_one_finding_and_its_sibling_none(project, make, rule, words):
    make(project.write({SECOND: gsd(2)}).root / FIRST)
    for paths in ([], [FIRST]):
        (finding,) = project.findings(*paths)
        assert (finding.path.name, finding.rule, finding.severity) == (
            "01-01-PLAN.md",
            rule,
            "error",
        )
        assert words in finding.message


def test_a_file_that_we_may_not_read(project, monkeypatch):
    def refuse(path):
        raise PermissionError(13, "Permission denied")

    project.write({FIRST: gsd()})
    monkeypatch.setattr(Path, "read_bytes", refuse)
    assert [f.message for f in project.findings()] == [
        "This file cannot be read: Permission denied."
    ]


def test_an_unchecked_file_does_not_pass_under_select(project):
    project.write({FIRST: "\0"})
    assert project.report(select=["wave-mismatch"]) == ["error unreadable-file: \0"]


@pytest.mark.parametrize("byte", [b"\0", b"\xff"])
@pytest.mark.parametrize("newline", [b"\n", b"\r\n"])
def test_a_bad_byte_is_reported_at_its_place(project, byte, newline):
    content = "\ufeff---\nwave: 1\né: a".encode().replace(b"\n", newline) + byte + b"b"
    (project.write({FIRST: ""}).root / FIRST).write_bytes(content)
    (finding,) = project.findings()
    assert (finding.rule, finding.start, finding.end) == ("unreadable-file", (3, 5), (3, 6))
    assert "line 3" in finding.message.lower()


def test_rules_that_crash_give_one_finding_and_the_rest_still_run(project, monkeypatch):
    def recurse(plan):
        return recurse(plan)

    rig(monkeypatch, "emoji", crash, recurse)
    project.write({"PLAN.md": STALE})
    failure, stale = planls.check()
    assert (failure.rule, stale.rule) == ("internal-error", "stale-status")
    assert "crash, recurse (RuntimeError: boom)" in failure.message


def test_a_parser_that_crashes_affects_only_its_own_file(project, monkeypatch):
    rig(monkeypatch, "gsd", parse=crash)
    project.write({FIRST: gsd(), "PLAN.md": STALE})
    assert [finding.rule for finding in planls.check()] == ["stale-status", "internal-error"]


def test_an_endless_rule_is_cut_short(project, monkeypatch):
    def endless(plan):
        while True:
            yield Problem(Span(0, 1), "Wrong.")

    rig(monkeypatch, "emoji", endless)
    findings = project.write({"PLAN.md": CLEAN}).findings()
    assert len(findings) == MAX_FINDINGS_PER_RULE + 1
    assert findings[-1].message == "Wrong. Any more like it are not listed."
