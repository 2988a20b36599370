"""Resolve and complete the project paths that plans contain."""

import os
from collections.abc import Iterator
from pathlib import Path

from planls.assist import Completion, CompletionKind
from planls.dialects.base.symbols import Target
from planls.text import Span
from planls.workspace import Kind, Workspace


def resolve(root: Path, written: str) -> Path:
    path = Path(os.path.normpath(root / written.replace("\\", "/")))
    # To look at `//host/share`, Windows signs in to that host as the user. A plan must not be able
    # to cause that, so the path is taken as a local one, as it is on other systems.
    if path.anchor.startswith("\\") and not root.is_relative_to(path.anchor):
        return Path(root.anchor or "/", "./" + path.as_posix().lstrip("/"))
    return path


def file_target(files: Workspace, root: Path, written: str) -> Target | None:
    path = resolve(root, written)
    return Target(path) if files.kind(path) is Kind.FILE else None


def folder_of(typed: str) -> str:
    """The text up to and including the last path separator."""
    return typed[: typed.replace("\\", "/").rfind("/") + 1]


def complete_path(files: Workspace, root: Path, typed: str, span: Span) -> Iterator[Completion]:
    """Offer the entries of the folder in `typed`, the text from the span's start to the cursor."""
    folder = folder_of(typed)
    for name, kind in files.entries(resolve(root, folder)).items():
        if kind is Kind.FILE:
            yield Completion(span, folder + name, CompletionKind.FILE)
        elif name != ".git":
            yield Completion(span, f"{folder}{name}/", CompletionKind.FOLDER, opens_next=True)
