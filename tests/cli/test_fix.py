"""`--fix`, `--unsafe-fixes` and `--diff`."""

import errno
import io
import os
import subprocess

import pytest

from planls.cli.console import Console
from planls.cli.fixes import save
from planls.cli.patch import print_patch
from planls.engine.changes import Rewrite
from planls.findings import Fix, Problem, RenameFile
from planls.text import Source, Span
from planls.workspace import writing
from tests.cli.plans import CLEAN, CONFLICT, FIRST, PHASE, SECOND, STALE, gsd
from tests.engine.rigging import crash, rig
from tests.platforms import needs_signals, require_git

AS_SAVED = {
    "plain": lambda text: text,
    "crlf-and-bom": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "no-final-newline": str.rstrip,
}


def git_apply(patch):
    require_git()
    subprocess.run(["git", "-c", "core.autocrlf=false", "apply"], input=patch.encode(), check=True)


@pytest.mark.parametrize("saved", AS_SAVED.values(), ids=AS_SAVED)
def test_fix_changes_only_what_it_must(planls, project, saved):
    plan = project.write({"PLAN.md": saved(STALE)}).root / "PLAN.md"
    plan.chmod(0o640)
    mode = plan.stat().st_mode
    status, out, err = planls("check", "--fix")
    assert (status, err) == (0, "")
    assert out.startswith("Checked 1 plan: no findings.\nApplied 1 fix to 1 file.\n")
    assert project.read("PLAN.md") == saved(CLEAN)
    assert plan.stat().st_mode == mode
    assert os.listdir() == ["PLAN.md"]


@pytest.mark.parametrize("saved", AS_SAVED.values(), ids=AS_SAVED)
def test_diff_writes_nothing_and_gives_a_patch_that_git_applies(planls, project, saved):
    project.write({"my plans/PLAN.md": saved(STALE)})
    status, patch, err = planls("check", "--diff", "--fix")
    assert (status, project.read("my plans/PLAN.md")) == (1, saved(STALE))
    assert "Would apply 1 fix to 1 file." in err
    git_apply(patch)
    assert project.read("my plans/PLAN.md") == saved(CLEAN)


def test_a_diff_carries_no_escape_or_workflow_command(planls, project):
    project.write({"PLAN.md": STALE.replace("Lamp\n\n", "Lamp\n\n::stop-commands::\x1b[2J\n\n")})
    assert "\n \\x3a:stop-commands::\\x1b[2J\n" in planls("check", "--diff").out


def test_a_guess_takes_both_flags_and_a_second_run_changes_nothing(planls, project):
    project.write(CONFLICT)
    for flag in ("--fix", "--unsafe-fixes"):
        assert planls("check", flag).status == 1
        assert {name: project.read(name) for name in CONFLICT} == CONFLICT
    assert planls("check", "--fix", "--unsafe-fixes").status == 0
    assert "No file was changed." in planls("check", "--fix", "--unsafe-fixes").out


def test_a_fix_that_renames_is_not_promised(planls, project):
    project.write({f"{PHASE}/01-01-plan.md": gsd()})
    out = planls("check").out
    assert ("= fix in an editor: Rename" in out, "would mend" in out) == (True, False)


def test_an_ignored_rule_is_not_fixed(planls, project):
    project.write({"PLAN.md": STALE})
    planls("check", "--fix", "--ignore", "stale-status")
    assert project.read("PLAN.md") == STALE


def test_a_file_with_two_names_is_written_once_and_its_link_stays(planls, project):
    link = project.write({"PLAN.md": STALE}).root / "same-plan.md"
    link.symlink_to("PLAN.md")
    assert planls("check", "--fix").status == 0
    assert (link.is_symlink(), project.read("PLAN.md")) == (True, CLEAN)


def test_a_file_that_cannot_be_written_is_reported_and_the_rest_are_fixed(planls, project):
    project.write({"a/PLAN.md": STALE, "a/PLAN.md.lock/in-the-way": "", "b/PLAN.md": STALE})
    status, out, err = planls("check", "--fix")
    assert (status, project.read("a/PLAN.md"), project.read("b/PLAN.md")) == (2, STALE, CLEAN)
    assert err.startswith("planls: error: cannot lock ")
    assert "Applied 1 fix to 1 file." in out


def test_a_fix_that_crashes_is_reported_and_the_rest_are_applied(planls, project, monkeypatch):
    def broken(plan):
        yield Problem(Span(0, 1), "Wrong.", [Fix("Mend", crash, safe=True)])

    rig(monkeypatch, "emoji", broken)
    project.write({"PLAN.md": STALE})
    status, _, err = planls("check", "--fix")
    assert (status, project.read("PLAN.md")) == (2, CLEAN)
    assert "PLAN.md: the fix for broken failed" in err


THIRD = f"{PHASE}/01-03-PLAN.md"
CHAIN = {**CONFLICT, THIRD: gsd(3, wave=2, depends_on='"01-02"')}
"""The conflict's one fix changes the second and the third plan."""


@pytest.mark.parametrize("form", ["text", "json", "github", "sarif"])
def test_every_format_names_each_changed_file_with_its_fixes(planls, project, form):
    project.write({"PLAN.md": STALE, **CHAIN})
    out = planls("check", "--fix", "--unsafe-fixes", "--format", form, "--level", "error").out
    listed = out.partition('"fixed"')[2] if form == "json" else out
    assert all(word in listed for word in (SECOND, THIRD, "wave-file-conflict", "stale-status"))
    assert FIRST not in listed


def test_json_lists_a_shared_fix_under_each_of_its_files(planls, project):
    project.write(CHAIN)
    fixed = planls("check", "--fix", "--unsafe-fixes", "--format", "json").json["fixed"]
    assert [(each["path"], each["fixes"][0]["safe"]) for each in fixed] == [
        (SECOND, False),
        (THIRD, False),
    ]


@pytest.mark.parametrize("blocked", [SECOND, THIRD])
@pytest.mark.parametrize("step", ["_draft", "_rename"])
def test_a_fix_of_several_files_is_written_whole_or_not_at_all(
    planls, project, monkeypatch, blocked, step
):
    real = getattr(writing, step)

    def failing(*arguments):
        if project.root / blocked in arguments:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(*arguments)

    monkeypatch.setattr(writing, step, failing)
    project.write({"PLAN.md": STALE, **CHAIN})
    status, out, err = planls("check", "--fix", "--unsafe-fixes")
    assert (status, "No space left" in err, project.read("PLAN.md")) == (2, True, CLEAN)
    assert (project.read(SECOND), project.read(THIRD)) == (CHAIN[SECOND], CHAIN[THIRD])
    assert f"Skipped the fixes that change {blocked}" in out
    assert len(os.listdir(PHASE)) == 3


@needs_signals
@pytest.mark.parametrize("moment", ["fsync", "replace"])
def test_sigterm_leaves_no_lock_no_draft_and_no_half_of_a_fix(finished, project, moment):
    project.write(CHAIN)
    setup = f"""
import os, signal
real, calls = os.{moment}, []
def terminating(*arguments):
    calls.append(real(*arguments))
    if len(calls) == 1:
        os.kill(os.getpid(), signal.SIGTERM)
os.{moment} = terminating
"""
    assert finished("check", "--fix", "--unsafe-fixes", setup=setup) == (143, "", "")
    assert {
        f"{PHASE}/{name}": project.read(f"{PHASE}/{name}") for name in os.listdir(PHASE)
    } == CHAIN


def test_only_staged_files_are_fixed_and_all_are_checked(planls, project, git):
    project.write({"a/PLAN.md": STALE, "b/PLAN.md": STALE, **CHAIN})
    git("add", "a", FIRST, SECOND)
    status, out, _ = planls("check", "--fix", "--unsafe-fixes", "--only-fix-staged")
    assert (project.read("a/PLAN.md"), project.read("b/PLAN.md")) == (CLEAN, STALE)
    assert project.read(THIRD) == CHAIN[THIRD]
    assert (status, "--> b/PLAN.md" in out) == (1, True)
    assert f"change {THIRD}: it is not staged" in out


@pytest.mark.parametrize("extra", ["", "\u200f \x1b\n::x\n"], ids=["plain", "escaped"])
@pytest.mark.parametrize("way", ["save", "patch"])
def test_edits_new_files_and_renames_go_together(project, way, extra):
    root = project.write({"a.md": "a\n", "b b.md": "b\n", "c.md": "c\n"}).root

    def rewrite(name, old, new):
        return Rewrite(old and Source.of(root / name, old), Source.of(root / name, new + extra))

    rewrites = [rewrite("b b.md", "b\n", "B\n"), rewrite("n/n.md", None, "n\n")]
    rewrites.append(rewrite("a.md", "a\n", "A\n"))
    renames = [
        RenameFile(root / "b b.md", root / "d d.md"),
        RenameFile(root / "c.md", root / "e.md"),
    ]
    if way == "save":
        save(rewrites, renames)
    else:
        print_patch(Console(patch := io.StringIO()), rewrites, renames)
        assert "\x1b" not in patch.getvalue()
        git_apply(patch.getvalue())
    names = (path.relative_to(root).as_posix() for path in root.rglob("*") if path.is_file())
    assert {name: project.read(name) for name in names} == {
        "a.md": f"A\n{extra}",
        "d d.md": f"B\n{extra}",
        "e.md": "c\n",
        "n/n.md": f"n\n{extra}",
    }


def test_a_fix_that_needs_an_excluded_sibling_is_skipped(planls, project):
    project.write({".planls.toml": 'exclude = ["01-03-PLAN.md"]', **CHAIN})
    out = planls("check", "--fix", "--unsafe-fixes").out
    assert (project.read(THIRD), "the settings exclude it" in out) == (CHAIN[THIRD], True)
