"""Which live plans of a phase write one path while they may run together."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from planls.dialects.gsd.project.phase import Phase, PhasePlan, read_phase
from planls.workspace import Workspace


class WriteSlot(NamedTuple):
    """A path in a wave: the computed one, the declared one, or both."""

    path: str
    computed: int | None
    declared: int | None


class Writers:
    """Grouped, not paired, so that a thousand plans on one file cost a thousand steps."""

    def __init__(self, phase: Phase) -> None:
        self.phase = phase
        self._groups: dict[WriteSlot, list[PhasePlan]] = {}
        writers = Counter(chain.from_iterable(member.header.files for member in phase.live))
        self.shared = {path for path, count in writers.items() if count > 1}
        for member in phase.live:
            for path in filter(self.shared.__contains__, member.header.files):
                for slot in self._slots(member, path):
                    self._groups.setdefault(slot, []).append(member)

    def _slots(self, member: PhasePlan, path: str) -> Iterator[WriteSlot]:
        computed, declared = self.phase.waves.get(member), member.header.wave
        if computed is None or member.header.hides_dependencies:
            return  # Until the cycle or the slip is mended, nobody knows when it runs.
        if declared is not None:
            yield WriteSlot(path, computed, declared)
        yield WriteSlot(path, computed, None)
        if declared is not None:
            yield WriteSlot(path, None, declared)

    def clash(self, member: PhasePlan, path: str) -> tuple[WriteSlot, list[PhasePlan]] | None:
        """The gravest clash of this plan on this path, with all who take part, itself too."""
        groups = ((slot, self._groups.get(slot, [])) for slot in self._slots(member, path))
        return next(((slot, group) for slot, group in groups if len(group) > 1), None)

    def groups(self) -> dict[tuple[PhasePlan, ...], list[str]]:
        """Each set of plans that clash, with the paths that they clash on."""
        found: dict[tuple[PhasePlan, ...], dict[str, None]] = {}
        for slot, group in self._groups.items():
            if len(group) > 1 and None in slot:
                found.setdefault(tuple(group), {})[slot.path] = None
        return {group: list(paths) for group, paths in found.items()}


def writers_in(files: Workspace, folder: Path, all_live: bool) -> Writers:
    return Writers(files.derive(read_phase, folder, all_live))
