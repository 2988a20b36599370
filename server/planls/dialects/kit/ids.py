"""An index of the ids that a folder's files declare and cite."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from planls.assist import Hover
from planls.dialects.base.symbols import Mention
from planls.findings import Change
from planls.text import Edit, Location, Source, Span


class Occurrence(NamedTuple):
    """One place where an id is written."""

    kind: str
    """The kind of thing that it names, such as "task"."""
    id: str
    source: Source
    span: Span
    declares: bool = False
    ends_range: bool = False
    """Whether it is either end of a range, as in `T001-T004`."""

    @property
    def location(self) -> Location:
        return Location(self.source, self.span)

    def replaced(self, text: str) -> Edit:
        return Edit(self.span, text, self.source.path)


class IdIndex:
    """Build one for each folder, through `Workspace.derive`."""

    def __init__(self, scope: Path, occurrences: Iterable[Occurrence]) -> None:
        self._scope = scope
        self._by_id: dict[tuple[str, str], list[Occurrence]] = {}
        self._first_declared: dict[tuple[str, str], Occurrence] = {}
        for each in occurrences:
            self._by_id.setdefault(each[:2], []).append(each)
            if each.declares:
                self._first_declared.setdefault(each[:2], each)

    def occurrences(self, kind: str, id: str) -> Sequence[Occurrence]:
        return self._by_id.get((kind, id), ())

    def declaration(self, kind: str, id: str) -> Occurrence | None:
        return self._first_declared.get((kind, id))

    def citations(self, kind: str, id: str) -> list[Occurrence]:
        return [each for each in self.occurrences(kind, id) if not each.declares]

    def mentions(
        self,
        path: Path,
        hover: Callable[[Occurrence], Hover | None],
        rename: Callable[[Occurrence, str], Iterable[Change]] | None = None,
        renameable: Iterable[str] = (),
        rename_note: str = "",
    ) -> Iterator[Mention]:
        """One file's mentions of declared ids. `renameable` lists the kinds that `rename` takes."""
        kinds = set(renameable)
        for key in self._first_declared:
            for each in self._by_id[key]:
                if each.source.path == path:
                    yield Mention(
                        each.span,
                        (self._scope, *key),
                        each.declares,
                        hover=partial(hover, each),
                        rename=partial(rename, each) if rename and each.kind in kinds else None,
                        rename_note=rename_note,
                    )
