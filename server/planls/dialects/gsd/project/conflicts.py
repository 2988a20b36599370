"""Finds the live plans of a phase that write the same path and may run at the same time."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from heapq import nsmallest
from itertools import chain
from pathlib import Path

from planls.dialects.gsd.project.phase import Phase, PhasePlan, read_phase
from planls.workspace import Workspace


class Overlap(Enum):
    PATH = auto()
    """The same path in one computed wave."""
    FOLDER = auto()
    """A folder and a path inside it, in one computed wave."""
    DECLARED_WAVE = auto()
    """The same path, in plans that declare one wave but run in different ones."""


@dataclass
class Conflict:
    """One plan's conflict with all the plans that it first overlaps on one path."""

    path: str
    rivals: dict[Overlap, set[int]] = field(default_factory=dict)
    other_paths: list[str] = field(default_factory=list)


class Writers:
    """An index of who writes each shared path.

    A plan is its position in `phase.live`. Sets of numbers keep a large phase fast.
    """

    def __init__(self, phase: Phase) -> None:
        self.phase = phase
        self._numbers = {member: number for number, member in enumerate(phase.live)}
        self._declaring: dict[str, set[int]] = {}
        self._writing_inside: dict[str, set[int]] = {}
        self._in_wave: dict[int, set[int]] = {}
        self._declaring_wave: dict[int | None, set[int]] = {}
        self._new_conflicts: dict[tuple[PhasePlan, ...], tuple[PhasePlan, PhasePlan] | None] = {}
        writers = Counter(chain.from_iterable(member.header.files for member in phase.live))
        shared = {path for path, count in writers.items() if count > 1}
        for member, number in self._numbers.items():
            for folder in member.header.folders.keys() & writers.keys():
                self._writing_inside.setdefault(folder, set()).add(number)
        shared.update(self._writing_inside)
        for member, number in self._numbers.items() if shared else ():
            # With a cycle or an unreadable `depends_on`, the plan's wave is unknown.
            if member in phase.waves and not member.header.hides_dependencies:
                self._in_wave.setdefault(phase.waves[member], set()).add(number)
                self._declaring_wave.setdefault(member.header.wave, set()).add(number)
                for path in shared.intersection(member.header.files):
                    self._declaring.setdefault(path, set()).add(number)
        self._finished = {n for member, n in self._numbers.items() if member.finished}
        self._gaps = {n for member, n in self._numbers.items() if member.header.gap_closure}

    def plans(self, numbers: set[int], most: int | None = None) -> list[PhasePlan]:
        return [self.phase.live[number] for number in nsmallest(most or len(numbers), numbers)]

    def never_beside(self, member: PhasePlan) -> set[int]:
        """The plan itself, the plans of other rounds, and a split quick plan or its parts."""
        own = self._numbers[member]
        found = {own}
        if own in self._gaps:
            found.update(number for number in self._finished if number < own)
        if own in self._finished:
            found.update(number for number in self._gaps if number > own)
        if member.place.quick:
            found.update(
                number
                for other, number in self._numbers.items()
                if _is_part(member, other) or _is_part(other, member)
            )
        return found

    def _nested_with(self, path: str) -> set[int]:
        """The plans that declare a path inside this one, or a folder above it."""
        above = (folder for folder in self._writing_inside if path.startswith(f"{folder}/"))
        declaring = (self._declaring.get(folder, ()) for folder in above)
        return set[int]().union(self._writing_inside.get(path, ()), *declaring)

    def _overlaps(self, member: PhasePlan) -> Iterator[tuple[Overlap, str, set[int]]]:
        """Each path with the plans that it conflicts with, the errors first."""
        together = self._in_wave.get(self.phase.waves.get(member, -1), set())
        if self._numbers.get(member) not in together:
            return
        wave, exempt = member.header.wave, self.never_beside(member)
        declared = set() if wave is None else self._declaring_wave[wave] - together - exempt
        together = together - exempt
        for path in filter(self._declaring.__contains__, member.header.files):
            yield Overlap.PATH, path, self._declaring[path] & together
        for path in member.header.files:
            if self._writing_inside:
                yield Overlap.FOLDER, path, self._nested_with(path) & together
            if path in self._declaring:
                yield Overlap.DECLARED_WAVE, path, self._declaring[path] & declared

    def conflicts_of(self, member: PhasePlan) -> list[Conflict]:
        """Each rival is in one conflict only: that of the first path that the two share."""
        found: dict[tuple[str, bool], Conflict] = {}
        seen: set[int] = set()
        first_in: list[tuple[set[int], Conflict]] = []
        for overlap, path, rivals in self._overlaps(member):
            for earlier, conflict in first_in if rivals else ():
                if path != conflict.path and not earlier.isdisjoint(rivals):
                    conflict.other_paths.append(path)
            if new := rivals - seen:
                conflict = found.setdefault((path, overlap is Overlap.PATH), Conflict(path))
                conflict.rivals[overlap] = new
                first_in.append((new, conflict))
                seen |= new
        return list(found.values())

    def groups(self) -> dict[tuple[PhasePlan, ...], list[str]]:
        """Each set of plans that conflict, with the paths that they conflict on."""
        found: dict[frozenset[int], dict[str, None]] = {}
        for member, number in self._numbers.items():
            for overlap, path, rivals in self._overlaps(member):
                if rivals and (overlap is not Overlap.FOLDER or path in self._writing_inside):
                    found.setdefault(frozenset(rivals | {number}), {})[path] = None
        return {tuple(self.plans(set(group))): list(paths) for group, paths in found.items()}

    def new_conflict(self, order: tuple[PhasePlan, ...]) -> tuple[PhasePlan, PhasePlan] | None:
        """Two plans that would start to conflict if each plan of `order` waited for the last."""
        if order not in self._new_conflicts:
            moved = self.phase.waves_moved_by(order)
            self._new_conflicts[order] = next(self._conflicts_after(moved), None)
        return self._new_conflicts[order]

    def _conflicts_after(
        self, moved: Mapping[PhasePlan, int]
    ) -> Iterator[tuple[PhasePlan, PhasePlan]]:
        in_wave: dict[int, set[int]] = {}
        numbers = {member: self._numbers[member] for member in moved if member in self._numbers}
        for member, number in numbers.items():
            in_wave.setdefault(moved[member], set()).add(number)
        gone = set(numbers.values())
        for member in numbers:
            wave = moved[member]
            beside = (self._in_wave.get(wave, set()) - gone) | in_wave[wave]
            beside -= self._in_wave.get(self.phase.waves[member], set())
            beside -= self.never_beside(member)
            for path in member.header.files if beside else ():
                if rivals := beside & (self._declaring.get(path, set()) | self._nested_with(path)):
                    yield member, self.phase.live[min(rivals)]


def _is_part(part: PhasePlan, whole: PhasePlan) -> bool:
    """Whether the names are like `ID-01-PLAN.md` and `ID-PLAN.md`."""
    prefix = f"{whole.place.id}-"
    rest = part.place.id.removeprefix(prefix)
    return rest != part.place.id and re.match(r"\d+[a-z]?(?:-|$)", rest) is not None


def writers_in(files: Workspace, folder: Path, all_live: bool) -> Writers:
    return Writers(files.derive(read_phase, folder, all_live))
