"""Which files belong to a Spec Kit feature."""

import re
from pathlib import Path

from planls.dialects.base.detection import PathMatch
from planls.dialects.speckit.layout import (
    FILE_NAMES,
    OTHER_FOLDERS,
    PLAN,
    SPEC,
    TASKS,
    is_project_root,
)
from planls.text import Source
from planls.workspace import Workspace

_SPEC_HEADER = (
    r"(?<![^\r\n])(?:#[ \t]++Feature Specification[:：]|[-* ]{0,4}Feature Branch\**[:：])"
)


def match_path(path: Path) -> PathMatch:
    if path.name not in FILE_NAMES or path.parent.name in OTHER_FOLDERS:
        return PathMatch.NONE
    numbered = path.parent.name.partition("-")[0].isdecimal() and path.parent.parent.name == "specs"
    likely = numbered and OTHER_FOLDERS.isdisjoint(path.parts)
    return PathMatch.LIKELY if likely else PathMatch.POSSIBLE


def detect(source: Source, files: Workspace, *, named: bool) -> bool:
    if not source.on_disk:
        return _has_task(source)
    folder = source.path.parent
    if _is_in_other_folder(files, folder):
        return False
    if named and source.path.name == TASKS and _has_task(source):
        return True
    return files.derive(_is_feature, folder)


def _is_in_other_folder(files: Workspace, folder: Path) -> bool:
    """Folders above the project's root do not count, so a project in `~/templates` is checked."""
    if not OTHER_FOLDERS.isdisjoint(folder.parts):
        for each in (folder, *folder.parents):
            if is_project_root(files, each):
                return False
            if each.name in OTHER_FOLDERS:
                return True
    return False


def _is_feature(files: Workspace, folder: Path) -> bool:
    below_specs = "specs" in folder.parent.parts
    spec = files.source(folder / SPEC) if below_specs else None
    if spec and _occurs_in_prose(_SPEC_HEADER, spec.text):
        return True
    if not (files.kind(folder / SPEC) or (below_specs and files.kind(folder / PLAN))):
        return False
    tasks = files.source(folder / TASKS)
    return tasks is not None and _has_task(tasks)


def _has_task(source: Source) -> bool:
    from planls.dialects.speckit.model.patterns import TASK_START

    return _occurs_in_prose(rf"(?<![^\r\n]){TASK_START}", source.text)


def _occurs_in_prose(pattern: str, text: str) -> bool:
    found = re.search(pattern, text)
    if found and any(marker in text[: found.start()] for marker in ("```", "~~~", "<!--")):
        from planls.syntax.markdown.lines import blank_out

        found = re.search(pattern, blank_out(text))
    return found is not None
