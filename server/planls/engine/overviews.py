"""Groups plan files into units of work, and builds each unit's overview."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from planls import dialects
from planls.config import Options, SettingsError
from planls.dialects.base.overview import Conflict, Overview, Part
from planls.engine.checking import CheckReason, check_file, dialect_of, plan_at
from planls.engine.settings import settings_for
from planls.limits import InputTooLargeError
from planls.workspace import Workspace

log = logging.getLogger(__name__)

OnFailure = Callable[[Path, Exception | None], None]
"""Called with a plan that cannot be read, or with a plan and the crash that it caused."""


class WorkUnit(NamedTuple):
    dialect: str
    path: Path


def group_into_units(
    files: Workspace, targets: Mapping[Path, CheckReason], options: Options
) -> dict[WorkUnit, list[Path]]:
    """The plans among the targets, by unit."""
    units: dict[WorkUnit, list[Path]] = {}
    for path, check_reason in targets.items():
        if name := dialect_of(files, path, options, named=check_reason is not CheckReason.FOUND):
            units.setdefault(WorkUnit(name, dialects.load(name).unit(files, path)), []).append(path)
    return units


def overview_of(
    files: Workspace,
    unit: WorkUnit,
    plans: Iterable[Path],
    options: Options,
    on_failure: OnFailure,
    *,
    brief: bool = False,
) -> Overview | None:
    """With `brief`, a finished unit may come without its parts, which saves parsing its plans."""
    dialect = dialects.load(unit.dialect)
    for path in plans:
        try:
            if brief and (overview := dialect.brief_overview(files, unit.path)):
                return overview
            plan = plan_at(files, path, dialect, options)
            if plan is None:
                on_failure(path, None)
            elif overview := dialect.overview(plan):
                return without_silenced_conflicts(files, unit.dialect, overview, options)
        except SettingsError:
            raise
        except InputTooLargeError:
            on_failure(path, None)
        except Exception as error:
            log.exception("The overview of %s failed", path)
            on_failure(path, error)
    return None


def without_silenced_conflicts(
    files: Workspace, dialect: str, overview: Overview, options: Options
) -> Overview:
    """Drop each conflict that settings or ignore comments silence in all of its files."""
    if not overview.conflicts:
        return overview
    paths = {part.id: part.location.source.path for part in every_part(overview.parts)}

    @cache
    def reports(path: Path, rule: str) -> bool:
        if settings_for(files, path, options).values.rules.get(rule) == "off":
            return False
        only_this_rule = replace(options, select=frozenset([rule]))
        checked = check_file(files, path, only_this_rule, CheckReason.NAMED, dialect)
        return checked is not None and any(found.rule == rule for found in checked.diagnostics)

    def is_shown(conflict: Conflict) -> bool:
        involved = (paths[name] for name in conflict.ids if name in paths)
        return not conflict.rule or any(reports(path, conflict.rule) for path in involved)

    return replace(overview, conflicts=list(filter(is_shown, overview.conflicts)))


def every_part(parts: Iterable[Part]) -> Iterator[Part]:
    for part in parts:
        yield part
        yield from every_part(part.parts)
