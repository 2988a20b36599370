"""The Python API."""

import os
from collections.abc import Iterable
from pathlib import Path

from planls import dialects
from planls.config import Options
from planls.engine.batch import check_targets, find_targets
from planls.engine.settings import require_rules
from planls.findings import Finding
from planls.wording import one_of
from planls.workspace import Workspace
from planls.workspace.links import LinkPolicy


def check(
    *paths: str | os.PathLike[str],
    all: bool = False,
    strict: bool = False,
    dialect: str | None = None,
    select: Iterable[str] = (),
    ignore: Iterable[str] = (),
) -> list[Finding]:
    """Check files and folders as `planls check` does. With no path, the working directory.

    It writes nothing and starts no process. It raises `OSError` for a path that is missing, and
    `ValueError` for a wrong dialect, rule name or setting. It logs a warning for each link that it
    skips because it leads outside the project.
    """
    if dialect not in (None, *dialects.NAMES):
        raise ValueError(f"{dialect!r} is not a dialect. Choose {one_of(dialects.NAMES)}.")
    options = Options(
        all=all,
        strict=strict,
        dialect=dialect,
        select=require_rules(select),
        ignore=require_rules(ignore),
        roots=(Path.cwd(),),
    )
    files = Workspace(LinkPolicy(log_skipped=True))
    targets = find_targets(files, paths or ["."], options)
    return check_targets(targets, options, files.links).findings
