"""Working out fixes on all cores, with the same result as in one process.

Each batch is fixed alone. Where one batch has changed a file that another read, both results are
thrown away, and those batches are fixed again as one.
"""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from planls.config import Options
from planls.engine.batch import Targets, batches
from planls.engine.checking import Narrow
from planls.engine.fixing import Fixed, Refusal, fix_files
from planls.engine.workers import on_all_cores
from planls.graph import reachable
from planls.workspace import Workspace
from planls.workspace.links import LinkPolicy


class _Attempt(NamedTuple):
    plans: list[Path]
    fixed: Fixed
    read: set[str]
    """The `Input.name` of each file and folder that the checks read."""


@dataclass(frozen=True)
class Fixer:
    options: Options
    links: LinkPolicy
    unsafe: bool
    refusal: Refusal
    narrow: Narrow | None = None

    def __call__(self, batch: Targets) -> _Attempt:
        files = Workspace(self.links)
        fixed = fix_files(
            files,
            batch.items(),
            self.options,
            unsafe=self.unsafe,
            refusal=self.refusal,
            narrow=self.narrow,
        )
        return _Attempt(list(batch), fixed, {key.name for key in files.inputs()})


def fix_on_all_cores(targets: Targets, fixer: Fixer, advance: Callable[[int], None]) -> Fixed:
    """Nothing is written. `advance` gets the number of files done."""
    order = {path: number for number, path in enumerate(targets)}
    work, attempts = list(batches(targets)), list[_Attempt]()
    while work:
        attempts += on_all_cores(fixer, work, advance)
        groups = list(_dependent_groups(attempts))
        attempts = [group[0] for group in groups if len(group) == 1]
        work = []
        for group in (group for group in groups if len(group) > 1):
            plans = sorted((path for each in group for path in each.plans), key=order.__getitem__)
            work.append({path: targets[path] for path in plans})
    whole = Fixed()
    for attempt in sorted(attempts, key=lambda attempt: order[attempt.plans[0]]):
        whole.add(attempt.fixed)
    return whole


def _dependent_groups(attempts: Sequence[_Attempt]) -> Iterator[list[_Attempt]]:
    writers = defaultdict[str, set[int]](set)
    for number, attempt in enumerate(attempts):
        for before, after in attempt.fixed.rewrites:
            writers[os.path.normcase(after.path)].add(number)
            if before is None:  # A new file changes its folder's listing too.
                writers[os.path.normcase(after.path.parent)].add(number)
    linked = defaultdict[int, set[int]](set)
    for reader, attempt in enumerate(attempts):
        for writer in {each for path in attempt.read for each in writers.get(path, ())}:
            linked[reader].add(writer)
            linked[writer].add(reader)
    left = set(range(len(attempts)))
    while left:
        group = reachable([left.pop()], linked.__getitem__)
        left -= group
        yield [attempts[number] for number in group]
