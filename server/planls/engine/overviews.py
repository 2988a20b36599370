"""The overviews of the plans among some files."""

import logging
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from planls import dialects
from planls.config import Options, SettingsError
from planls.dialects.base.overview import Overview
from planls.engine.checking import CheckReason, dialect_of, plan_at
from planls.limits import InputTooLargeError
from planls.workspace import Workspace

log = logging.getLogger(__name__)


def overviews(
    files: Workspace,
    targets: Iterable[tuple[Path, CheckReason]],
    options: Options,
    failed: Callable[[Path, Exception | None], None] = lambda path, crash: None,
) -> Iterator[tuple[str, Overview]]:
    """One for each unit of work, with its dialect's name.

    `failed` hears of each plan that cannot be read, and of each that planls crashes on.
    """
    seen: set[tuple[str, Path]] = set()
    for path, check_reason in targets:
        name = dialect_of(files, path, options, named=check_reason is not CheckReason.FOUND)
        if name is None:
            continue
        dialect, overview = dialects.load(name), None
        try:
            unit = (name, dialect.unit(files, path))
            if unit in seen:
                continue
            if plan := plan_at(files, path, dialect, options):
                overview = dialect.overview(plan)
            else:
                failed(path, None)
        except SettingsError:
            raise
        except InputTooLargeError:
            failed(path, None)
        except Exception as error:
            log.exception("The overview of %s failed", path)
            failed(path, error)
        if overview:
            seen.add(unit)
            yield name, overview
