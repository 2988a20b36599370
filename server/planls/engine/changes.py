"""Turning a fix's changes into what is done to each file."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from planls.findings import Change, CreateFile, RenameFile
from planls.text import Edit, Source
from planls.workspace import Workspace

_BARE_LINE_FEED = re.compile(r"(?<!\r)\n")


@dataclass
class ChangeSet:
    """Edits come first, then new files, then renames."""

    edits: dict[Source, list[Edit]] = field(default_factory=dict)
    created: list[CreateFile] = field(default_factory=list)
    renamed: list[RenameFile] = field(default_factory=list)


def gather(changes: Iterable[Change], home: Path, files: Workspace) -> ChangeSet:
    """Group changes by file, in each file's own line ends. `home` is the plan they came from."""
    gathered = ChangeSet()
    for change in changes:
        if isinstance(change, CreateFile):
            gathered.created.append(change)
        elif isinstance(change, RenameFile):
            gathered.renamed.append(change)
        elif source := files.source(change.path or home):
            text = _BARE_LINE_FEED.sub(source.newline, change.text)
            if text != change.span.of(source.text):
                gathered.edits.setdefault(source, []).append(Edit(change.span, text))
    return gathered
