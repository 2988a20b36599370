"""One capability: its main spec, and what the live changes do to its requirements."""

import re
from dataclasses import dataclass
from pathlib import Path

from planls.dialects.openspec.layout import live_deltas, locate, spec_path, specs_in
from planls.dialects.openspec.model.blocks import Operation
from planls.dialects.openspec.model.delta import Delta, Entry
from planls.dialects.openspec.model.main_spec import Fault, MainSpec
from planls.dialects.openspec.model.specs import Placed
from planls.dialects.openspec.project.change import read
from planls.workspace import Workspace

_REQUIREMENT_NAME = re.compile(r"### Requirement:([^\r\n]+)")


@dataclass(frozen=True)
class Capability:
    files: Workspace
    root: Path
    name: str

    @classmethod
    def of(cls, files: Workspace, path: Path) -> "Capability | None":
        """That of a main spec or a delta."""
        place = locate(path)
        return cls(files, place.root, place.capability) if place and place.capability else None

    @property
    def main_path(self) -> Path:
        return spec_path(self.root, self.name)

    @property
    def main_spec(self) -> MainSpec | None:
        return read(self.files, self.main_path, MainSpec)

    @property
    def delta_paths(self) -> list[Path]:
        return live_deltas(self.files, self.root, self.name)

    def entries(self, without: Path | None = None) -> dict[str, list[Entry]]:
        """The live deltas' entries by name. A renamed one is listed under both of its names.

        The entries of the delta `without` may be left out, but need not be.
        """
        paths = self.delta_paths
        if not paths or paths == [without]:
            return {}
        return self.files.derive(_entries_by_name, self.root, self.name)

    def provider(self, name: str, without: Path) -> Entry | None:
        """The entry by which another live change gives the main spec this name."""
        for each in self.entries(without).get(name, ()):
            provides = each.operation is Operation.ADDED or each.side == "TO"
            if provides and each.name == name and each.holder.source.path != without:
                return each
        return None

    def main_fault(self, main: MainSpec) -> Fault | None:
        """The first fault that is still there after one of the live deltas, or with none."""
        if not main.faults:
            return None
        deltas = [read(self.files, path, Delta) for path in self.delta_paths]
        replaced = [delta.replaced for delta in deltas if delta and delta.entries]
        return main.fault_after(frozenset.intersection(*replaced)) if replaced else main.faults[0]

    def elsewhere(self, name: str) -> tuple[str, Placed] | None:
        """Another capability whose main spec has a requirement of this name."""
        for other in self.files.derive(_capabilities_by_requirement, self.root).get(name, ()):
            spec = Capability(self.files, self.root, other).main_spec
            if other != self.name and spec and name in spec.by_name:
                return other, spec.by_name[name]
        return None


def _entries_by_name(files: Workspace, root: Path, capability: str) -> dict[str, list[Entry]]:
    found: dict[str, list[Entry]] = {}
    for path in live_deltas(files, root, capability):
        if delta := read(files, path, Delta):
            for entry in delta.entries:
                found.setdefault(entry.name, []).append(entry)
                if delta.renames and (old := delta.name_before(entry)) != entry.name:
                    found.setdefault(old, []).append(entry)
    return found


def _capabilities_by_requirement(files: Workspace, root: Path) -> dict[str, list[str]]:
    """A quick search that parses no spec, so a name inside a fence is listed too."""
    found: dict[str, list[str]] = {}
    for capability, path in specs_in(files, root):
        for name in files.derive(_names_in, path):
            found.setdefault(name, []).append(capability)
    return found


def _names_in(files: Workspace, path: Path) -> list[str]:
    source = files.source(path)
    return [name.strip() for name in _REQUIREMENT_NAME.findall(source.text if source else "")]
