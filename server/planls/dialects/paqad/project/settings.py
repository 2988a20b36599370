"""The project's settings: its frameworks, its modules, and how it treats similar names."""

import os
import re
from pathlib import Path

from planls.dialects.paqad.layout import HOME
from planls.limits import InputTooLargeError
from planls.syntax.json.parser import strings, text_of
from planls.syntax.tree import Array, Node, Object
from planls.workspace import Workspace

_PROFILE = ".paqad/project-profile.yaml"
_MODULE_MAP = "docs/instructions/rules/module-map.yml"
_NO_FRAMEWORK = "short-video"
_MODES = ("off", "warn", "strict")
_MODE = re.compile(r"""^[ \t]*+decision_arm_mode[ \t]*+=[ \t"']*+(\w+)""", re.MULTILINE)


def frameworks(files: Workspace, root: Path) -> tuple[str, ...]:
    listed = _dig(_yaml(files, root / _PROFILE), "stack_profile", "frameworks")
    return tuple(name.text for name in strings(listed) if name.text != _NO_FRAMEWORK)


def modules(files: Workspace, root: Path) -> list[str]:
    listed = _dig(_yaml(files, root / _MODULE_MAP), "modules")
    items = listed.items if isinstance(listed, Array) else []
    return [slug for module in items if (slug := text_of(module, "slug"))]


def lookalike_mode(files: Workspace, root: Path) -> str:
    """`decision_arm_mode`. The team sets a minimum, which personal settings can only raise."""
    folder = root / HOME / "configs"
    shared = [folder / name for name in files.entries(folder) if name.startswith(".config.")]
    team = [mode for path in shared for mode in _modes_in(files, path)] or ["warn"]
    own = [os.environ.get("PAQAD_DECISION_ARM_MODE"), *_modes_in(files, root / HOME / ".config")]
    return max([team[-1], *(mode for mode in own if mode in _MODES)], key=_MODES.index)


def _modes_in(files: Workspace, path: Path) -> list[str]:
    source = files.source(path)
    written = _MODE.findall(source.text.lower()) if source else []
    return [mode for mode in written if mode in _MODES][-1:]


def _dig(value: Node | None, *keys: str) -> Node | None:
    for key in keys:
        value = _get(value, key)
    return value


def _get(mapping: Node | None, key: str) -> Node | None:
    """A key's value, which may also come from a mapping that is merged in with `<<`."""
    pending, seen = [mapping], set[int]()
    while pending:
        node = pending.pop()
        if isinstance(node, Object) and id(node) not in seen:
            if value := node.get(key):
                return value
            seen.add(id(node))
            merged = node.get("<<")
            pending += reversed(merged.items) if isinstance(merged, Array) else [merged]
    return None


def _yaml(files: Workspace, path: Path) -> Node | None:
    """None for an invalid file, which paqad ignores too."""
    source = files.source(path)
    if source is None:
        return None
    from planls.syntax.yaml.parser import read_yaml

    try:
        read = read_yaml(source.text, aliases=True)
    except InputTooLargeError:
        return None
    return None if read.error else read.root
