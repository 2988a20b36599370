"""Where OpenSpec keeps its files, and what each path means."""

from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from planls.workspace import Kind, Workspace

ROOT, CHANGES, SPECS, ARCHIVE = "openspec", "changes", "specs", "archive"
SPEC, TASKS, PROPOSAL, METADATA = "spec.md", "tasks.md", "proposal.md", ".openspec.yaml"


class Role(Enum):
    MAIN_SPEC = auto()
    DELTA = auto()
    STRAY = auto()
    """A Markdown file that lies near the place of a delta, where OpenSpec does not read it."""
    TASKS = auto()
    PROPOSAL = auto()
    METADATA = auto()


ROLE_BY_NAME = {TASKS: Role.TASKS, PROPOSAL: Role.PROPOSAL, METADATA: Role.METADATA}


class Place(NamedTuple):
    role: Role
    root: Path
    """The `openspec` folder."""
    change: Path | None = None
    """The change's folder. A main spec has none."""
    capability: str = ""
    """For a stray file, the capability that it seems meant for, if its path says."""
    archived: bool = False


def locate(path: Path) -> Place | None:
    """None for a file that is not OpenSpec's, or that planls does not check."""
    return _locate(path) if ROOT in path.parts else None


@lru_cache(maxsize=1024)
def _locate(path: Path) -> Place | None:
    parts = path.parts
    starts = (index + 1 for index, part in enumerate(parts) if part == ROOT)
    return next(filter(None, (_below_root(Path(*parts[:n]), parts[n:]) for n in starts)), None)


def _below_root(root: Path, parts: tuple[str, ...]) -> Place | None:
    if len(parts) < 3 or any(part.startswith(".") for part in parts if part != METADATA):
        return None
    if parts[0] == SPECS and parts[-1] == SPEC:
        return Place(Role.MAIN_SPEC, root, capability="/".join(parts[1:-1]))
    archived = parts[1] == ARCHIVE
    depth = 3 if archived else 2
    if parts[0] != CHANGES or not (found := _role_in_change(parts[depth:])):
        return None
    return Place(found[0], root, root.joinpath(*parts[:depth]), found[1], archived)


def _role_in_change(parts: tuple[str, ...]) -> tuple[Role, str] | None:
    match parts:
        case [name] if name in ROLE_BY_NAME:
            return ROLE_BY_NAME[name], ""
        case ["spec.md"] | ["specs", "spec.md"]:
            return Role.STRAY, ""
        case ["specs", *capability, "spec.md"]:
            return Role.DELTA, "/".join(capability)
        case ["specs", *capability, name] if name.lower().endswith(".md"):
            return Role.STRAY, "/".join(capability) or name[: -len(".md")]
    return None


def spec_path(folder: Path, capability: str) -> Path:
    """The main spec if `folder` is the root, or the delta if it is a change."""
    return folder / SPECS / capability / SPEC


def spec_folder_files(files: Workspace, folder: Path) -> list[Path]:
    """Every file under the `specs` folder of the root or of a change, except hidden ones."""
    return files.derive(_files_under_specs, folder)


def _files_under_specs(files: Workspace, folder: Path) -> list[Path]:
    found: list[Path] = []
    folders = [folder / SPECS]
    for each in folders:
        for name, kind in files.entries(each).items():
            if not name.startswith(".") and kind is not Kind.LINKED_FOLDER:
                (found if kind is Kind.FILE else folders).append(each / name)
    return found


def specs_in(files: Workspace, folder: Path) -> Iterator[tuple[str, Path]]:
    """The root's main specs or a change's deltas, each with its capability."""
    depth = len(folder.parts) + 1
    for path in spec_folder_files(files, folder):
        if path.name == SPEC and (capability := "/".join(path.parts[depth:-1])):
            yield capability, path


def live_deltas(files: Workspace, root: Path, capability: str) -> list[Path]:
    """The deltas for a capability in all the changes that are not archived."""
    return files.derive(_deltas_by_capability, root).get(capability, [])


def _deltas_by_capability(files: Workspace, root: Path) -> dict[str, list[Path]]:
    found: dict[str, list[Path]] = {}
    for name, kind in files.entries(root / CHANGES).items():
        if kind is not Kind.FILE and name != ARCHIVE and not name.startswith("."):
            for capability, path in specs_in(files, root / CHANGES / name):
                found.setdefault(capability, []).append(path)
    return found
