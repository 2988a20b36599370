"""Turning a fix's changes into what is done to each file."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from planls.findings import Change, CreateFile, RenameFile
from planls.text import Edit, Source, apply_edits
from planls.workspace import Workspace
from planls.workspace.disk import OUTSIDE

_BARE_LINE_FEED = re.compile(r"(?<!\r)\n")


class Rewrite(NamedTuple):
    before: Source | None
    """None for a new file."""
    after: Source


@dataclass
class ChangeSet:
    """Edits come first, then new files, then renames."""

    edits: dict[Source, list[Edit]] = field(default_factory=dict)
    created: list[CreateFile] = field(default_factory=list)
    renamed: list[RenameFile] = field(default_factory=list)

    @property
    def paths(self) -> list[Path]:
        """Every path that is edited, created, renamed or renamed to."""
        written = [source.path for source in self.edits] + [new.path for new in self.created]
        return [*written, *(path for rename in self.renamed for path in rename)]

    def rewrites(self) -> list[Rewrite]:
        """The edited and created files, with their new text. The renames come after these."""
        edited = [
            Rewrite(source, replace(source, text=apply_edits(source.text, edits)))
            for source, edits in self.edits.items()
        ]
        return edited + [Rewrite(None, Source.of(new.path, new.text)) for new in self.created]


def gather(changes: Iterable[Change], home: Path, files: Workspace) -> ChangeSet:
    """Group changes by file, in each file's own line ends. `home` is the plan they came from.

    The result is empty if any change would go through a link that leads outside the project.
    """
    gathered = ChangeSet()
    for change in changes:
        if isinstance(change, CreateFile):
            gathered.created.append(change)
        elif isinstance(change, RenameFile):
            gathered.renamed.append(change)
        elif files.read(change.path or home) is OUTSIDE:
            return ChangeSet()
        elif source := files.source(change.path or home):
            text = _BARE_LINE_FEED.sub(source.newline, change.text)
            if text != change.span.of(source.text):
                gathered.edits.setdefault(source, []).append(Edit(change.span, text))
    return gathered if all(map(files.may_read, gathered.paths)) else ChangeSet()
