"""Gathering the overviews, and folding away the finished ones."""

import argparse
import os
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from planls import dialects
from planls.cli.console import Console, Progress, complain
from planls.cli.paths import shown
from planls.cli.targets import targets_of
from planls.cli.views import mermaid, text
from planls.config import Options
from planls.dialects.base.overview import Overview, State
from planls.engine.batch import Targets
from planls.engine.checking import CheckReason
from planls.engine.detection import recognise
from planls.engine.overviews import overviews
from planls.engine.settings import settings_for
from planls.wording import all_of, counted
from planls.workspace import Workspace

Listed = list[tuple[str, Overview]]


def status(arguments: argparse.Namespace) -> int:
    options, files = Options(all=arguments.all, roots=(Path.cwd(),)), Workspace()
    failures: dict[Path, Exception | None] = {}
    with closing(Progress()) as progress:
        targets = targets_of(arguments.paths, options, progress)
        found = list(overviews(files, _counting(targets, progress), options, failures.__setitem__))
    console = Console(sys.stdout, for_programs=arguments.format != "text")
    if arguments.format == "json":
        console.print_json(_json(found), default=shown)
    else:
        named = {Path(os.path.abspath(path)) for path in arguments.paths}
        folded = _finished(files, found, targets, named, options)
        kept = [_pruned(each) for _, each in found if each.path not in folded]
        note = _folded_note(found, folded) if found else "No plans found."
        if arguments.format == "text":
            console.print(*text.lines(console, kept, note, brief=not arguments.all))
        else:
            console.print(*mermaid.lines(console, kept, note))
    for path, check_reason in targets.items():
        if check_reason is CheckReason.NAMED and not recognise(files, path, named=True):
            complain(f"{shown(path)} is not a plan.", "warning")
    for path, crash in failures.items():
        if crash:
            complain(f"{shown(path)}: {crash!r}. This is a bug in planls.")
        else:
            complain(f"{shown(path)} cannot be read. `planls check` says why.", "warning")
    return 2 if any(failures.values()) else 0


def _counting(targets: Targets, progress: Progress) -> Iterator[tuple[Path, CheckReason]]:
    for done, target in enumerate(targets.items()):
        progress.show(f"Reading: {done:,}/{len(targets):,}")
        yield target


def _json(found: Listed) -> dict[str, list[object]]:
    declared = (dialects.load(name).section for name in dialects.NAMES)
    sections: dict[str, list[object]] = {section: [] for section in declared if section}
    for _, overview in found:
        sections.setdefault(overview.section, []).append({"path": overview.path, **overview.data})
    return sections


def _finished(
    files: Workspace, found: Listed, targets: Targets, named: set[Path], options: Options
) -> set[Path]:
    """The overviews that are history, less those that the user asked for."""
    if len(found) == 1 and found[0][1].path.parent in named:
        return set()  # Naming the folder of a lone plan is naming the plan.
    asked, live = set(named), set[Path]()
    for path, check_reason in targets.items():
        if name := recognise(files, path, named=check_reason is CheckReason.NAMED):
            dialect = dialects.load(name)
            unit = dialect.unit(files, path)
            if check_reason is CheckReason.NAMED or settings_for(files, path, options).values.all:
                asked.add(unit)
            if not dialect.finished(files, path):
                live.add(unit)
    over = (State.DONE, State.SUPERSEDED)
    return {o.path for _, o in found if o.state in over or o.path not in live} - asked


def _pruned(overview: Overview) -> Overview:
    """Without inner parts that have no state to show."""
    parts = [replace(p, parts=[each for each in p.parts if each.state]) for p in overview.parts]
    return replace(overview, parts=parts)


def _folded_note(found: Listed, folded: set[Path]) -> str:
    sections = Counter(overview.section for _, overview in found if overview.path in folded)
    counts = [
        counted(count, f"finished {name.removesuffix('s')}") for name, count in sections.items()
    ]
    return (
        f"Not shown: {all_of(counts)}; --all includes {'them' if len(folded) > 1 else 'it'}."
        if counts
        else ""
    )
