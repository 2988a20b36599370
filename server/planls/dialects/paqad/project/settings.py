"""What the project says of itself: its frameworks, its modules, and how it treats lookalikes."""

import os
import re
from pathlib import Path

from planls.dialects.paqad.layout import HOME
from planls.limits import InputTooLargeError
from planls.syntax.tree import plain
from planls.workspace import Workspace

_PROFILE = ".paqad/project-profile.yaml"
_MODULE_MAP = "docs/instructions/rules/module-map.yml"
_NO_FRAMEWORK = "short-video"
_MODES = ("off", "warn", "strict")
_MODE = re.compile(r"""^[ \t]*+decision_arm_mode[ \t]*+=[ \t"']*+(\w+)""", re.MULTILINE)


def frameworks(files: Workspace, root: Path) -> tuple[str, ...]:
    listed = _dig(_yaml(files, root / _PROFILE), "stack_profile", "frameworks")
    names = listed if isinstance(listed, list) else []
    return tuple(name for name in names if isinstance(name, str) and name != _NO_FRAMEWORK)


def modules(files: Workspace, root: Path) -> list[str]:
    listed = _dig(_yaml(files, root / _MODULE_MAP), "modules")
    slugs = [_dig(module, "slug") for module in listed] if isinstance(listed, list) else []
    return [slug for slug in slugs if isinstance(slug, str)]


def lookalike_mode(files: Workspace, root: Path) -> str:
    """`decision_arm_mode`. The team's files set a floor, which a person may only raise."""
    folder = root / HOME / "configs"
    shared = [folder / name for name in files.entries(folder) if name.startswith(".config.")]
    team = [mode for path in shared for mode in _modes_in(files, path)] or ["warn"]
    own = [os.environ.get("PAQAD_DECISION_ARM_MODE"), *_modes_in(files, root / HOME / ".config")]
    return max([team[-1], *(mode for mode in own if mode in _MODES)], key=_MODES.index)


def _modes_in(files: Workspace, path: Path) -> list[str]:
    source = files.source(path)
    written = _MODE.findall(source.text.lower()) if source else []
    return [mode for mode in written if mode in _MODES][-1:]


def _dig(value: object, *keys: str) -> object:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _yaml(files: Workspace, path: Path) -> object:
    """Nothing for a broken file, as in paqad."""
    source = files.source(path)
    if source is None:
        return None
    from planls.syntax.yaml.parser import read_yaml

    try:
        read = read_yaml(source.text)
    except InputTooLargeError:
        return None
    return None if read.error or read.root is None else plain(read.root)
