"""Tells whether git ignores a path, from the `.gitignore` files at and below the root."""

import re
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from planls.repo.tree import join, read_text
from planls.workspace import Workspace

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_NEVER_TRACKED = frozenset({".git", ".hg", ".svn", "node_modules", "__pycache__"})
_SPECIAL = re.compile(r"\[.*+|[*?/\\!\s]")
_MOST_PATTERNS = 5_000
_MOST_WILDCARDS = 6
"""Matching takes exponential time in the number of wildcards."""


class _Pattern(NamedTuple):
    line: str
    literal: str
    """Text that every matching path contains. Most patterns need no compiling because of it."""
    literal_in_name: str
    only_folders: bool
    depth: int | None
    """The number of parts in every matching path, if that is fixed."""

    @classmethod
    def of(cls, line: str) -> "_Pattern":
        bare = line.rstrip()
        last = bare.rstrip("/").rpartition("/")[2]
        literals = (max(_SPECIAL.split(text), key=len) for text in (bare, last))
        # pathspec lets `a/**` match the folder `a` itself, and git does not.
        line = f"{bare}/*" if bare.endswith("/**") else line
        is_fixed = "/" in bare.rstrip("/") and "**" not in bare
        depth = bare.lstrip("!").strip("/").count("/") + 1 if is_fixed else None
        return cls(line, next(literals), next(literals), bare.endswith("/"), depth)

    def may_match(self, path: str, name: str, is_folder: bool) -> bool:
        """pathspec would also match a pattern against the folders above the path."""
        has_literals = self.literal in path and self.literal_in_name in name
        has_depth = self.depth is None or self.depth == path.rstrip("/").count("/") + 1
        return has_literals and has_depth and (is_folder or not self.only_folders)


def is_ignored(files: Workspace, root: Path, path: str, is_folder: bool = False) -> bool | None:
    """None if a `.gitignore` that applies cannot be read. The path need not exist."""
    return files.derive(_is_ignored, root, path, is_folder)


def _is_ignored(files: Workspace, root: Path, path: str, is_folder: bool) -> bool | None:
    parent, _, name = path.rpartition("/")
    # No pattern can bring back a file whose folder is ignored.
    if parent and (inherited := is_ignored(files, root, parent, True)) is not False:
        return inherited
    if name in _NEVER_TRACKED:
        return True
    parts = path.split("/")
    for depth in reversed(range(len(parts))):  # The nearest file decides.
        patterns = files.derive(_patterns, root, "/".join(parts[:depth]))
        if patterns is None:
            return None
        rest = "/".join(parts[depth:]) + "/" * is_folder
        lines = tuple(
            pattern.line for pattern in patterns if pattern.may_match(rest, name, is_folder)
        )
        if lines and (verdict := _compiled(lines).check_file(rest).include) is not None:
            return verdict
    return False


def _patterns(files: Workspace, root: Path, folder: str) -> list[_Pattern] | None:
    text = read_text(files, root, join(folder, ".gitignore"))
    if text is None:
        return None
    lines = [line for line in text.splitlines() if line.strip() and not line.startswith("#")]
    is_slow = (line.replace("**", "*").count("*") > _MOST_WILDCARDS for line in lines)
    if len(lines) > _MOST_PATTERNS or any(is_slow):
        return None
    return [_Pattern.of(line) for line in lines]


@lru_cache(maxsize=256)
def _compiled(lines: tuple[str, ...]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec

    def is_valid(line: str) -> bool:
        try:
            GitIgnoreSpec.from_lines([line])
        except (ValueError, re.error):
            return False  # git skips such a line too.
        return True

    return GitIgnoreSpec.from_lines(filter(is_valid, lines))
