"""The files that a tool call has changed and that may be plans.

A shell command counts as the writer of a file only if its text points at the file, and the file
changed while the command ran. Time alone is no evidence: people, git and other agents write too.
"""

import os
import time
from collections.abc import Iterator

from planls.cli.hook.events import Event
from planls.dialects.screening import has_plan_suffix, may_be_plan

TYPE_CHECKING = False
if TYPE_CHECKING:
    from planls.cli.hook.shell_writes import Target

# How many seconds before the hook a change may lie: where the agent does not say how long the
# command took, and else on top of that time.
_CERTAIN_SECONDS, _CERTAIN_MARGIN = 300, 5
_OTHER_SECONDS, _OTHER_MARGIN = 5, 1


class Change:
    def __init__(self, path: str, *, certain: bool, named: bool) -> None:
        self.path = path
        self.certain = certain
        """If not, the same change is left to another agent that is known to have made it."""
        self.named = named
        """The agent wrote to this very file, so it is checked even if the plan is finished."""


def possible_plans(event: Event) -> list[Change]:
    paths = (os.path.normpath(os.path.join(event.folder, path)) for path in event.written_paths)
    changes = [Change(path, certain=True, named=True) for path in paths]
    if event.shell_command:
        changes += _changed_by_shell(event)
    strongest = {each.path: each for each in sorted(changes, key=lambda c: (c.certain, c.named))}
    return [each for each in strongest.values() if may_be_plan(each.path)]


def _changed_by_shell(event: Event) -> Iterator[Change]:
    from planls.cli.hook.shell_writes import CERTAIN, POSSIBLE, targets

    now, taken, project = time.time(), event.seconds_taken, event.project
    certain_since = now - (_CERTAIN_SECONDS if taken is None else taken + _CERTAIN_MARGIN)
    other_since = now - (_OTHER_SECONDS if taken is None else taken + _OTHER_MARGIN)
    for target in targets(event.shell_command, event.shell_folder, project):
        if target.evidence == POSSIBLE and taken is None:
            continue
        for path, exact in _destinations(target, project):
            # A copy that leaves the project is a backup.
            if (
                target.sources
                and not _is_inside(path, project)
                and not _is_inside(path, event.folder)
            ):
                continue
            certain = exact and target.evidence == CERTAIN
            since = certain_since if certain else other_since
            if os.path.isdir(path):
                if target.recursive and (not target.moved or _changed_at(path, target) >= since):
                    below = _files_below(path)
                    recent = (p for p in below if target.moved or _changed_at(p, target) >= since)
                    yield from (Change(each, certain=False, named=False) for each in recent)
            elif has_plan_suffix(path) and _changed_at(path, target) >= since:
                yield Change(path, certain=certain, named=certain and not target.moved)


def _destinations(target: "Target", project: str) -> Iterator[tuple[str, bool]]:
    """The existing paths that a target stands for, and whether each was spelt out in full."""
    # A destination may be a folder under any name.
    if not (target.sources or target.recursive or _may_end_like_a_plan(target.path)):
        return
    for path, exact in _matches(target.path, target.folders, project):
        if not target.sources or not os.path.isdir(path):
            yield path, exact
            continue
        names = [os.path.basename(source.rstrip("/\\")) for source in target.sources]
        inside = [match for name in names for match in _matches(name, [path], None)]
        yield from ((match, exact and spelt_out) for match, spelt_out in inside)
        # Otherwise the folder is the source itself, under its new name.
        if not inside and not any(map(has_plan_suffix, names)):
            yield path, exact


def _may_end_like_a_plan(pattern: str) -> bool:
    return has_plan_suffix(pattern) or pattern.endswith("*")


def _matches(pattern: str, folders: list[str], project: str | None) -> list[tuple[str, bool]]:
    """Look in each folder in turn and, if the path's start is unknown, anywhere in `project`."""
    from planls.cli.hook.shell_syntax import UNKNOWN

    for folder in folders:
        if os.path.exists(path := os.path.normpath(os.path.join(folder, pattern))):
            return [(path, True)]
    if not _may_end_like_a_plan(pattern):
        return []
    wildcards = pattern.replace(UNKNOWN, "*")
    if pattern.startswith(UNKNOWN):
        return _search(project, wildcards) if project and pattern.strip(f"{UNKNOWN}/*") else []
    for folder in folders:
        if found := _glob(wildcards, folder):
            return [(path, False) for path in found]
    # Codex does not say in which folder a command ran.
    return _search(project, f"*/{wildcards}") if project and not os.path.isabs(pattern) else []


def _glob(pattern: str, folder: str) -> list[str]:
    if not any(wildcard in pattern for wildcard in "*?["):
        return []
    from fnmatch import fnmatch
    from glob import glob

    start, recursive, name = pattern.partition("/**/")
    found = glob(start, root_dir=folder)
    paths = sorted(os.path.normpath(os.path.join(folder, path)) for path in found)
    if not recursive:
        return paths
    return [each for path in paths for each in _files_below(path) if fnmatch(each, f"*/{name}")]


def _search(project: str, pattern: str) -> list[tuple[str, bool]]:
    """This walks the whole project, so it is done only for a name that is like a plan's."""
    from planls.dialects.screening import has_plan_path

    if not has_plan_path(pattern) or any(character.isspace() for character in pattern):
        return []
    from fnmatch import fnmatch

    pattern = os.path.normpath(pattern)
    return [(path, False) for path in _files_below(project) if fnmatch(path, pattern)]


def _files_below(top: str) -> Iterator[str]:
    """The files that may be plans, outside of dependencies and nested checkouts."""
    for folder, folders, names in os.walk(top):
        if folder != top and not {".git", "pyvenv.cfg"}.isdisjoint([*folders, *names]):
            folders.clear()
            continue
        folders[:] = sorted(set(folders) - {".git", "node_modules"})
        yield from (os.path.join(folder, name) for name in sorted(names) if has_plan_suffix(name))


def _changed_at(path: str, target: "Target") -> float:
    try:
        status = os.stat(path)
        if not target.sources:
            return status.st_mtime
        # A move keeps the modification time. Windows records a move only in the folder's time.
        moved_at = os.stat(os.path.dirname(path)).st_mtime if os.name == "nt" else status.st_ctime
        return max(status.st_mtime, moved_at)
    except OSError:
        return 0


def _is_inside(path: str, folder: str) -> bool:
    return os.path.normcase(path).startswith(os.path.normcase(os.path.join(folder, "")))
