"""Where Spec Kit keeps a feature's files."""

from pathlib import Path

from planls.workspace import Workspace

SPEC, PLAN, TASKS = FILE_NAMES = ("spec.md", "plan.md", "tasks.md")

OTHER_FOLDERS = frozenset({"templates", "commands", "prompts", "checklists", ".kiro", "openspec"})
"""Folders whose files have a feature's names, but are templates or belong to another tool."""


def is_project_root(files: Workspace, folder: Path) -> bool:
    return any(files.kind(folder / name) for name in (".specify", ".git"))


def project_root(files: Workspace, feature: Path) -> Path:
    """The folder that the paths in tasks are relative to."""
    marked = (folder for folder in feature.parents if is_project_root(files, folder))
    above_specs = (folder.parent for folder in feature.parents if folder.name == "specs")
    return next(marked, None) or next(above_specs, feature)
