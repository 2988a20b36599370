"""Guesses which name of a requirement or scenario an unknown one stands for."""

from collections.abc import Collection

from planls.dialects.openspec.model.delta import Entry
from planls.dialects.openspec.project.merge import Merge, scenarios_not_in

_LEAST_SIMILARITY = 75
_LONGEST_COMPARED = 200


def most_similar(name: str, choices: Collection[str], least: int = 0) -> str | None:
    """`least` is a percentage."""
    if not choices:
        return None
    from rapidfuzz import fuzz, process  # Only a delta with a mistake pays for the import.

    found = process.extractOne(
        name[:_LONGEST_COMPARED], list(choices), scorer=fuzz.ratio, score_cutoff=least
    )
    return found[0] if found else None


class NearNames:
    """The names in the main spec that the delta does not use, which an unknown one may mean."""

    def __init__(self, merge: Merge) -> None:
        used = {entry.name for entry in (*merge.delta.written, *merge.delta.removed)}
        self._unused = {name: each for name, each in merge.present.items() if name not in used}
        self._names = [name for name in self._unused if len(name) <= _LONGEST_COMPARED]

    def nearest(self, entry: Entry) -> str | None:
        """A similar name, or a less similar one whose scenarios the entry keeps."""
        if similar := most_similar(entry.name, self._names, _LEAST_SIMILARITY):
            return similar
        name = most_similar(entry.name, self._names, _LEAST_SIMILARITY // 2)
        if name is None or entry.listed:
            return None
        block = self._unused[name].block
        lost = scenarios_not_in(block, entry.holder.block.scenario_names)
        return name if len(lost) * 2 <= len(block.scenarios) else None
