"""Where Kiro keeps a spec's files."""

from pathlib import Path

TASKS, REQUIREMENTS, BUGFIX = FILE_NAMES = ("tasks.md", "requirements.md", "bugfix.md")
DESIGN = "design.md"

_SPECS = (".kiro", "specs")
_ARCHIVES = ("archive", "_archive")


def is_spec_folder(folder: Path) -> bool:
    return folder.parts[-3:-1] == _SPECS or is_archived(folder)


def is_archived(folder: Path) -> bool:
    parts = folder.parts
    return any(parts[i - 2 : i] == _SPECS for i, name in enumerate(parts[:-1]) if name in _ARCHIVES)
