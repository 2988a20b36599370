"""The ways in which agents on Windows spell a path."""

import pytest

from tests.cli.plans import STALE
from tests.platforms import windows_only

pytestmark = windows_only


@pytest.fixture
def roots(project):
    """The project's folder, as each program writes it."""
    project.write({"docs/PLAN.md": STALE})
    native, posix = str(project.root), project.root.as_posix()
    return {
        "native": native,
        "doubled": native.replace("\\", "\\\\"),
        "lower": native.lower(),
        "cursor": f"/{posix[0].lower()}{posix[1:]}",
        "bash": f"/{posix[0].lower()}{posix[2:]}",
    }


@pytest.mark.parametrize(
    "path",
    ["docs\\PLAN.md", "{native}\\docs\\PLAN.md", "{cursor}/docs/PLAN.md", "{bash}/docs/PLAN.md"],
)
@pytest.mark.parametrize("folder", ["native", "lower", "cursor"])
def test_a_written_file(hook, roots, path, folder):
    given = {"file_path": path.format(**roots)}
    status, _, err = hook("PostToolUse", tool_name="Write", tool_input=given, cwd=roots[folder])
    assert (status, "docs/PLAN.md:9" in err) == (2, True)


def test_a_patched_file(hook, roots):
    given = {"command": "*** Begin Patch\r\n*** Update File: docs\\PLAN.md\r\n*** End Patch\r\n"}
    assert hook("PostToolUse", tool_name="apply_patch", tool_input=given).status == 2


@pytest.mark.parametrize(
    "command",
    [
        "echo x >> {bash}/docs/PLAN.md",
        "cd {bash}/docs && sed -i s/a/b/ PLAN.md",
        'echo x >> "{doubled}\\\\docs\\\\PLAN.md"',
        "Set-Content -Path '{native}\\docs\\PLAN.md' -Value x",
        "'x' | Out-File .\\docs\\PLAN.md",
        "Add-Content .\\docs\\*.md x",
        "Set-Location {native}\\docs; Add-Content PLAN.md x",
        'Copy-Item PLAN.md "{native}\\docs\\"',
    ],
)
def test_a_shell_command(hook, roots, command):
    given = {"command": command.format(**roots)}
    assert hook("PostToolUse", tool_name="PowerShell", tool_input=given).status == 2


def test_a_stop_finds_the_plans_that_were_written_under_another_spelling(hook, roots):
    hook("PostToolUse", tool_input={"file_path": "docs/PLAN.md"}, cwd=roots["lower"])
    assert "stale-status" in "".join(hook("Stop")[1:])


def test_records_are_kept_in_the_local_application_data(hook, roots, monkeypatch, tmp_path_factory):
    monkeypatch.delenv("XDG_CACHE_HOME")
    monkeypatch.setenv("LOCALAPPDATA", str(folder := tmp_path_factory.mktemp("local")))
    hook("PostToolUse", tool_input={"file_path": "docs/PLAN.md"})
    assert len(list((folder / "planls" / "hook").iterdir())) == 1
