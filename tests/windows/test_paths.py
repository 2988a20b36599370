"""Backslashes, drives, network paths and junctions on the command line."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from planls.dialects.kit.paths import resolve
from planls.workspace import disk
from tests.cli.plans import CLEAN, FIRST, NO_ACTION, STALE
from tests.platforms import windows_only

pytestmark = windows_only


@pytest.mark.parametrize(
    "spelling", ["{name}", ".\\{name}", "{root}\\{name}", "{lower}\\{name}"], ids=str
)
def test_reports_have_relative_paths_with_slashes(planls, project, spelling):
    project.write({"my plans/PLAN.md": STALE})
    root = str(project.root)
    path = spelling.format(name="my plans\\PLAN.md", root=root, lower=root.lower())
    assert "my plans/PLAN.md:9:4" in planls("check", path).out
    assert "file=my plans/PLAN.md," in planls("check", "--format", "github", path).out
    (result,) = planls("check", "--format", "sarif", path).json["runs"][0]["results"]
    place = result["locations"][0]["physicalLocation"]
    assert place["artifactLocation"]["uri"] == "my%20plans/PLAN.md"


def test_sarif_names_a_file_elsewhere_by_its_drive(planls, project, monkeypatch):
    project.write({"PLAN.md": STALE, "here/notes.txt": ""})
    monkeypatch.chdir("here")
    (result,) = planls("check", "--format", "sarif", "..").json["runs"][0]["results"]
    uri = result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
    assert uri.startswith(f"file:///{project.root.drive}/")


def test_patterns_in_settings_match_paths_with_backslashes(planls, project):
    settings = 'exclude = ["old/*/PLAN.md"]\n[per-path-ignores]\n"new/**" = ["stale-status"]\n'
    project.write({".planls.toml": settings, "old/a/PLAN.md": STALE, "new/a/PLAN.md": STALE})
    assert planls("check", ".\\old", "new\\a").status == 0


def test_a_name_that_windows_forbids_is_an_absent_file(tmp_path):
    assert disk.read(tmp_path / "what?.md", 100) is None


@pytest.mark.parametrize("written", ["//host/share/a.md", "\\\\host\\share\\a.md"])
def test_a_plan_cannot_point_at_a_network_share(written):
    assert resolve(Path("C:/shop"), written) == Path("C:/host/share/a.md")
    assert resolve(Path("//ours/work/shop"), written) == Path("//ours/work/host/share/a.md")


@pytest.mark.parametrize("written", ["//?/UNC/host/share/a.md", "//./pipe/a", "//?/D:/a.md"])
def test_a_plan_cannot_point_at_a_device(written):
    assert resolve(Path("C:/shop"), written).drive == "C:"


def test_a_project_on_a_share_may_point_within_that_share():
    root = Path("//ours/work/shop")
    assert resolve(root, "../a.md") == resolve(root, "//OURS/work/a.md") == root.parent / "a.md"


def test_a_junction_that_loops_is_walked_once(planls, project):
    import _winapi

    project.write({FIRST: NO_ACTION})
    try:
        _winapi.CreateJunction(str(project.root), str(project.root / "again"))
    except OSError:
        pytest.skip("Wine has no junctions")
    assert [file["path"] for file in planls("check", "--format", "json").json["files"]] == [FIRST]


def test_a_git_program_in_the_project_is_never_run(planls, project, monkeypatch):
    project.write({"PLAN.md": CLEAN})
    shutil.copy(sys.executable, "git.exe")
    monkeypatch.delenv("NoDefaultCurrentDirectoryInExePath", raising=False)
    monkeypatch.setenv("PATH", os.pathsep.join([".", ""]))
    assert "This needs git, which is not on PATH." in planls("check", "--since", "HEAD").err
