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
    `ValueError` for a wrong dialect, rule name or setting.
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
    return check_targets(find_targets(Workspace(), paths or ["."], options), options).findings
