"""What Windows, Wine and macOS lack. A test that needs it is skipped there, with the reason."""

import os
import shutil
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest

WINDOWS = sys.platform == "win32"


def _works(attempt):
    with tempfile.TemporaryDirectory() as folder, suppress(OSError):
        return attempt(Path(folder))
    return False


def _makes_link(folder):
    (folder / "link").symlink_to(folder)
    return (folder / "link").is_symlink()  # Wine reports success and makes nothing.


def _tells_case_apart(folder):
    (folder / "name").touch()
    return not (folder / "NAME").exists()


def _renames_case(folder):
    (folder / "name").touch()
    (folder / "name").replace(folder / "NAME")
    return os.listdir(folder) == ["NAME"]


HAS_LINKS = _works(_makes_link)
CASE_SENSITIVE = _works(_tells_case_apart)

windows_only = pytest.mark.skipif(not WINDOWS, reason="Only Windows behaves this way")
needs_signals = pytest.mark.skipif(WINDOWS, reason="Windows has no POSIX signals")
needs_modes = pytest.mark.skipif(WINDOWS, reason="Windows has no mode bits")
needs_any_file_name = pytest.mark.skipif(WINDOWS, reason="Windows forbids this file name")
needs_case_sensitive_disk = pytest.mark.skipif(not CASE_SENSITIVE, reason="The disk ignores case")
needs_case_renames = pytest.mark.skipif(
    not _works(_renames_case), reason="Wine ignores a rename that changes only case"
)


def skip_at_link(target, link, *_, **__):
    """Stands in for `os.symlink` where that does not work."""
    if not os.fspath(link).endswith("current"):  # pytest links to its newest temporary folder.
        pytest.skip("Symbolic links cannot be made here")


def make_pipe(path):
    if WINDOWS:
        pytest.skip("Windows has no pipes in folders")
    os.mkfifo(path)


def require_git():
    if not shutil.which("git"):
        pytest.skip("git is not installed")
