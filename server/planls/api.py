"""The Python API."""

import os
from pathlib import Path

from planls.config import Options
from planls.engine.batch import check_targets, find_targets
from planls.findings import Finding
from planls.workspace import Workspace


def check(
    *paths: str | os.PathLike[str],
    all: bool = False,
    strict: bool = False,
    dialect: str | None = None,
) -> list[Finding]:
    """Check files and folders as `planls check` does. With no path, the working directory."""
    options = Options(all=all, strict=strict, dialect=dialect, roots=(Path.cwd(),))
    files = Workspace()
    return check_targets(files, find_targets(files, paths or ["."], options), options).findings
