"""Works out what `openspec archive` would make of a delta and its main spec."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, islice
from pathlib import Path

from planls.dialects.openspec.model.blocks import BlockText, Operation, Scenario, fold
from planls.dialects.openspec.model.delta import Delta, Entry
from planls.dialects.openspec.model.main_spec import Fault, MainSpec
from planls.dialects.openspec.model.specs import Placed
from planls.dialects.openspec.project.capability import Capability
from planls.dialects.openspec.project.change import is_archived, read
from planls.workspace import Workspace

_MOST_SPELLINGS = 3


def merge_of(files: Workspace, path: Path) -> "Merge | None":
    """None for a delta that is archived or has no entry, or whose main spec cannot be read."""
    return files.derive(_merge_of, path)


def _merge_of(files: Workspace, path: Path) -> "Merge | None":
    delta, capability = read(files, path, Delta), Capability.of(files, path)
    if not (delta and delta.entries and capability) or is_archived(files, path):
        return None
    main = capability.main_spec
    if main is None and files.read(capability.main_path) is not None:
        return None
    merge = Merge(delta, main)
    for entry in merge.missing:
        if provider := capability.provider(entry.name, path):
            merge.providers[entry] = provider
    return merge


class Merge:
    """Unlike OpenSpec, it goes on after a failure, and takes care to report each cause once."""

    def __init__(self, delta: Delta, main: MainSpec | None) -> None:
        self.delta = delta
        self.main = main
        self.main_fault: Fault | None = main.fault_after(delta.replaced) if main else None
        """While there is one, nothing is compared, and the fields below stay empty."""
        self.missing: list[Entry] = []
        """The entries that name a requirement which is not there when their turn comes."""
        self.spellings: dict[Entry, list[str]] = {}
        """For a missing entry, the names that differ from its own only in case or spacing."""
        self.providers: dict[Entry, Entry] = {}
        """For a missing entry, the entry of another live change that brings that name."""
        self.taken: dict[Entry, Placed] = {}
        """The ADDED and `TO:` entries whose name is in use, with the requirement that has it."""
        self.dropped: dict[Entry, tuple[Placed, list[Scenario]]] = {}
        """The MODIFIED entries that lack scenarios, with the requirement that has them."""
        self.present: dict[str, Placed] = dict(main.by_name) if main else {}
        """The requirements by name, as the steps so far have left them."""
        self._new_names: dict[str, list[str]] = {}
        self._unresolved: set[str] = set()
        if self.main_fault is None:
            self._rename()
            self._remove()
            self._modify()
            self._add()

    @property
    def empties_spec(self) -> bool:
        """Whether only removals are applied, and no requirement is left or was ever there."""
        if self.main_fault or self.providers or self.delta.written or self.delta.renames:
            return False
        return not self.present

    def is_refused(self, missing: Entry) -> bool:
        """OpenSpec takes a REMOVED name that is simply gone as removed already."""
        return missing.operation is not Operation.REMOVED or bool(self.spellings[missing])

    def _other_spellings(self, name: str) -> list[str]:
        folded = fold(name)
        in_main = self.main.by_folded_name.get(folded, []) if self.main else []
        names = chain(in_main, self._new_names.get(folded, ()))
        return list(dict.fromkeys(islice(filter(self.present.get, names), _MOST_SPELLINGS)))

    def _note_missing(self, entry: Entry) -> None:
        if entry not in self.delta.clashing and entry.name not in self._unresolved:
            self.missing.append(entry)
            self.spellings[entry] = self._other_spellings(entry.name)

    def _rename(self) -> None:
        self._unresolved |= {entry.name for entry in self.delta.unpaired}
        for old, new in self.delta.renames:
            if old.name not in self.present:
                near = set(self._other_spellings(old.name)) - {new.name}
                if near or new.name not in self.present:  # Otherwise it is merged already.
                    self._note_missing(old)
                    self._unresolved.add(new.name)
                continue
            holders = [each for each in self._other_spellings(new.name) if each != old.name]
            if holders or new.name == old.name:
                if new not in self.delta.clashing:
                    self.taken[new] = self.present[holders[0] if holders else old.name]
                self._unresolved.add(new.name)
            else:
                self.present[new.name] = self.present.pop(old.name)
                self._new_names.setdefault(fold(new.name), []).append(new.name)

    def _remove(self) -> None:
        for entry in self.delta.removed:
            if self.present.pop(entry.name, None) is None:
                self._note_missing(entry)
            self._unresolved.add(entry.name)

    def _modify(self) -> None:
        for entry in self.delta.modified:
            current = self.present.get(entry.name)
            if current is None:
                self._note_missing(entry)
            elif entry.name not in self._unresolved and entry not in self.delta.clashing:
                lost = scenarios_not_in(current.block, entry.holder.block.scenario_names)
                if lost:
                    self.dropped[entry] = current, lost

    def _add(self) -> None:
        for entry in self.delta.added:
            folded = entry.holder.block.folded_name
            current = self.present.get(entry.name)
            if current is None and (
                folded in self._new_names or (self.main and folded in self.main.by_folded_name)
            ):
                current = next(map(self.present.get, self._other_spellings(entry.name)), None)
            if current is None:
                self.present[entry.name] = entry.holder
                self._new_names.setdefault(folded, []).append(entry.name)
            elif entry not in self.delta.clashing and (
                current.block.content != entry.holder.block.content
            ):
                self.taken[entry] = current


def scenarios_not_in(block: BlockText, names: Sequence[str]) -> list[Scenario]:
    """The block's scenarios that `names` lacks. A name that occurs twice is needed twice."""
    own = block.scenario_names
    if own == names[: len(own)]:
        return []
    left, lacking = Counter(names), []
    for scenario in block.scenarios:
        left[scenario.name] -= 1
        if left[scenario.name] < 0:
            lacking.append(scenario)
    return lacking
