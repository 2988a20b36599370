"""Paths as the command line prints them."""

from pathlib import Path

from planls.findings import Finding, RelatedPlace


def shown(path: Path, here: Path | None = None) -> str:
    """With `/`, and relative to the working directory when inside it."""
    here = here or Path.cwd()
    return (path.relative_to(here) if path.is_relative_to(here) else path).as_posix()


def address(place: Finding | RelatedPlace, here: Path | None = None) -> str:
    return f"{shown(place.path, here)}:{place.start.line}:{place.start.column}"
