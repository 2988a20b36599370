"""Paths as the command line prints them."""

from pathlib import Path


def shown(path: Path) -> str:
    """With `/`, and relative to the working directory when inside it."""
    here = Path.cwd()
    return (path.relative_to(here) if path.is_relative_to(here) else path).as_posix()
