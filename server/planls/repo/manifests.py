"""Reads the scripts that `package.json` files define."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from planls.repo.search import THOROUGH, find_files
from planls.repo.tree import Presence, join, presence, read_text
from planls.workspace import Workspace

MANIFEST = "package.json"


class Manifest(NamedTuple):
    path: str
    scripts: Mapping[str, str]
    """Each script's command, by name."""


def nearest_manifest(files: Workspace, root: Path, folder: str) -> Manifest | None:
    """The manifest that npm uses in a folder. None if there is none, or it cannot be read."""
    if presence(files, root, folder) is not Presence.FOLDER:
        return None
    while presence(files, root, join(folder, MANIFEST)) is Presence.ABSENT:
        if not folder:
            return None
        folder = folder.rpartition("/")[0]
    return files.derive(_read_manifest, root, join(folder, MANIFEST))


def any_manifest_may_define(files: Workspace, root: Path, script: str) -> bool:
    """Whether some manifest in the repository defines the script, or cannot be read."""
    manifests = files.derive(_manifests, root)
    return any(manifest is None or script in manifest.scripts for manifest in manifests)


def _manifests(files: Workspace, root: Path) -> list[Manifest | None]:
    return [
        files.derive(_read_manifest, root, path)
        for path in find_files(files, root, THOROUGH, [MANIFEST])
    ]


def _read_manifest(files: Workspace, root: Path, path: str) -> Manifest | None:
    try:
        content = json.loads(read_text(files, root, path) or "")
    except (ValueError, RecursionError):
        return None
    scripts = content.get("scripts", {}) if isinstance(content, dict) else None
    if not isinstance(scripts, dict):
        return None
    if presence(files, root, path.removesuffix(MANIFEST) + "server.js") is Presence.FILE:
        scripts.setdefault("start", "node server.js")  # This is npm's default.
    return Manifest(path, {name: run for name, run in scripts.items() if isinstance(run, str)})
