"""The overviews of the plans among some files."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from planls import dialects
from planls.config import Options
from planls.dialects.overview import Overview
from planls.engine.checking import Attention, dialect_of, plan_at
from planls.limits import InputTooLargeError
from planls.workspace import Workspace


def overviews(
    files: Workspace, targets: Iterable[tuple[Path, Attention]], options: Options
) -> Iterator[tuple[str, Overview]]:
    """One for each unit of work, with its dialect's name."""
    seen: set[tuple[str, Path]] = set()
    for path, attention in targets:
        name = dialect_of(files, path, options, named=attention is not Attention.FOUND)
        if name is None:
            continue
        dialect = dialects.load(name)
        unit = (name, dialect.unit(files, path))
        with suppress(InputTooLargeError):  # `check` reports it.
            plan = None if unit in seen else plan_at(files, path, dialect, options)
            if overview := plan and dialect.overview(plan):
                seen.add(unit)
                yield name, overview
