"""Collects the overviews that the user asked for, and folds away the finished ones."""

import argparse
import os
import sys
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

from planls import dialects
from planls.cli.console import Console, Progress, complain
from planls.cli.paths import shown
from planls.cli.summary import skipped_links
from planls.cli.targets import targets_of
from planls.cli.views import mermaid, text
from planls.config import Options
from planls.dialects.base.overview import Overview
from planls.engine.checking import CheckReason
from planls.engine.overviews import WorkUnit, group_into_units, overview_of
from planls.engine.settings import settings_for
from planls.wording import all_of, counted, quoted
from planls.workspace import Workspace
from planls.workspace.disk import absolute_path


@dataclass
class _Selection:
    units: dict[WorkUnit, list[Path]]
    asked_for: set[WorkUnit]
    """Units that are shown even if they are finished."""
    not_plans: list[Path]
    by_name: dict[str, list[WorkUnit]] = field(default_factory=dict)


def status(arguments: argparse.Namespace) -> int:
    options, files = Options(all=arguments.all, roots=(Path.cwd(),)), Workspace()
    failures: dict[Path, Exception | None] = {}
    found: dict[WorkUnit, Overview] = {}
    with closing(Progress()) as progress:
        selection = _select(files, arguments.paths, options, progress)
        unknown = [name for name, units in selection.by_name.items() if not units]
        named = selection.asked_for.union(*selection.by_name.values())
        for number, (unit, plans) in enumerate(() if unknown else selection.units.items()):
            progress.show(f"Reading: {number:,}/{len(selection.units):,}")
            brief = arguments.format != "json" and unit not in named
            overview = overview_of(files, unit, plans, options, failures.__setitem__, brief=brief)
            if overview:
                found[unit] = overview
    for name in unknown:
        complain(f"There is no file, folder or phase {quoted(name)} in the current folder.")
    if unknown:
        return 2
    _print(arguments, found, selection)
    for path in selection.not_plans:
        complain(f"{shown(path)} is not a plan.", "warning")
    for note in skipped_links(files.skipped_links):
        complain(note, "warning")
    for path, crash in failures.items():
        if crash:
            complain(f"{shown(path)}: {crash!r}. This is a bug in planls.")
        else:
            complain(f"{shown(path)} cannot be read. `planls check` says why.", "warning")
    return 2 if any(failures.values()) else 0


def _select(files: Workspace, words: list[str], options: Options, progress: Progress) -> _Selection:
    """Each word is a path or, if there is no such path, a unit's short name."""
    names = [w for w in words if w and not os.path.dirname(w) and not os.path.lexists(w)]
    paths = [word for word in words if word not in names]
    targets = targets_of(files, paths, options, progress)
    units = group_into_units(files, targets, options)
    named = {absolute_path(path) for path in paths}
    asked_for = {
        unit
        for unit, plans in units.items()
        if not named.isdisjoint([unit.path, *plans])
        or (len(units) == 1 and unit.path.parent in named)
        or settings_for(files, plans[0], options).values.all
    }
    plans = {path for members in units.values() for path in members}
    not_plans = [p for p, why in targets.items() if why is CheckReason.NAMED and p not in plans]
    selection = _Selection(units, asked_for, not_plans)
    nearby = (
        group_into_units(files, targets_of(files, ["."], options, progress), options)
        if names
        else {}
    )
    for name in names:
        matches = [u for u in nearby if dialects.load(u.dialect).unit_has_name(u.path, name)]
        selection.by_name[name] = matches
        units |= {unit: nearby[unit] for unit in matches}
    return selection


def _print(
    arguments: argparse.Namespace, found: dict[WorkUnit, Overview], selection: _Selection
) -> None:
    console = Console(sys.stdout, for_programs=arguments.format != "text")
    if arguments.format == "json":
        console.print_json(_json(list(found.values())), default=shown)
        return
    folded = set() if arguments.all else _folded(found, selection)
    kept = [_pruned(overview) for unit, overview in found.items() if unit not in folded]
    hidden = [overview for unit, overview in found.items() if unit in folded]
    note = _folded_note(hidden) if found else "No plans found."
    if arguments.format == "text":
        console.print(*text.lines(console, kept, note, brief=not arguments.all))
    else:
        console.print(*mermaid.lines(console, kept, note))


def _json(overviews: list[Overview]) -> dict[str, list[object]]:
    declared = (dialects.load(name).section for name in dialects.NAMES)
    sections: dict[str, list[object]] = {section: [] for section in declared if section}
    for overview in overviews:
        sections.setdefault(overview.section, []).append({"path": overview.path, **overview.data})
    return sections


def _folded(found: dict[WorkUnit, Overview], selection: _Selection) -> set[WorkUnit]:
    """The finished units that the user did not ask for."""
    folded = {unit for unit, overview in found.items() if overview.finished} - selection.asked_for
    for units in selection.by_name.values():
        # A number can be used again in a later milestone. It then means the unfinished unit.
        if folded.issuperset(units):
            folded -= set(units)
    return folded


def _pruned(overview: Overview) -> Overview:
    """The overview without the inner parts that have no state."""
    parts = [replace(p, parts=[each for each in p.parts if each.state]) for p in overview.parts]
    return replace(overview, parts=parts)


def _folded_note(hidden: list[Overview]) -> str:
    if not hidden:
        return ""
    sections = Counter(overview.section.removesuffix("s") for overview in hidden)
    counts = all_of(counted(count, f"finished {noun}") for noun, count in sections.items())
    return f"Not shown: {counts}; --all includes {'them' if len(hidden) > 1 else 'it'}."
