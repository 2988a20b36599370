"""A quick test that rules out most files before any dialect is loaded.

The hook runs it after every write, so it imports almost nothing. It must let through every file
that a dialect's `detect` accepts, and may let through more.
"""

import os
import re

from planls.dialects import NAMES

_MARKDOWN, _JSON, _YAML = (".md", ".markdown"), (".json",), (".yaml", ".yml")
_MAX_BYTES_READ = 4_000_000

# By dialect: its file types, a pattern for its paths (in lower case, with `/`), and a pattern for
# the text of a plan that lies under any other path.
SCREENS = {
    "emoji": (_MARKDOWN, "plan[^/]*$", r"#[^#\w]++Plan\s*+[:➖]"),
    "gsd": (_MARKDOWN, "plan[^/]*$", "wave[\"']?:"),
    "paqad": (_JSON, "plan[^/]*$", r'paqad\.plan|"reuse"|reuse\W+(?:consulted|reusing|new_con)'),
    "ghs": (_MARKDOWN + _JSON, "ghs/plans/", None),
    "speckit": (_MARKDOWN, r"(?:spec|plan|tasks)\.md$", None),
    "openspec": (_MARKDOWN + _YAML, "openspec/", None),
    "kiro": (_MARKDOWN, r"\.kiro/|(?:requirements|bugfix|tasks)\.md$", None),
}


def has_plan_suffix(path: str) -> bool:
    name = os.path.basename(path).lower()
    return name.endswith(_MARKDOWN + _YAML) or ".json" in name


def has_plan_path(path: str) -> bool:
    """Whether the path alone makes the file worth a dialect's closer look."""
    spelling = path.lower().replace("\\", "/")
    return any(re.search(pattern, spelling) for pattern, _ in _screens_for(path))


def may_be_plan(path: str) -> bool:
    if not has_plan_suffix(path) or not os.path.isfile(path):
        return False
    if has_plan_path(path):
        return True
    patterns = [pattern for _, pattern in _screens_for(path) if pattern]
    if not patterns:
        return False
    try:
        with open(path, "rb") as stream:
            text = stream.read(_MAX_BYTES_READ).decode(errors="replace")
    except OSError:
        return False
    return any(re.search(pattern, text) for pattern in patterns)


def _screens_for(path: str) -> list[tuple[str, str | None]]:
    name = os.path.basename(path).lower()
    screens = (SCREENS[dialect] for dialect in NAMES)
    return [(paths, text) for types, paths, text in screens if any(each in name for each in types)]
