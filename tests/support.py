"""A project in a temporary folder, as the tests see it. `‸` in a file marks the cursor."""

from dataclasses import replace
from pathlib import Path

import planls
from planls.config import Options
from planls.engine.batch import find_targets
from planls.engine.changes import gather
from planls.engine.checking import CheckReason, check_file
from planls.engine.fixing import fix_files
from planls.text import Span, apply_edits
from planls.workspace import Workspace

CURSOR = "‸"


def underlined(finding):
    """The marked part of a finding's first line."""
    end = finding.end.column - 1 if finding.end.line == finding.start.line else None
    return finding.source_line[finding.start.column - 1 : end]


class Project:
    def __init__(self, root: Path):
        self.root = root
        self.cursor = None

    def write(self, files):
        for name, text in files.items():
            path = self.root / name
            if CURSOR in text:
                self.cursor = (name, text.index(CURSOR))
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.replace(CURSOR, "").encode())
        return self

    def read(self, name):
        return (self.root / name).read_bytes().decode()

    def findings(self, *names, **options):
        """Those of the named files, or else of a walk of the whole project."""
        found = planls.check(*(self.root / name for name in names or ["."]), **options)
        crashes = [finding.message for finding in found if finding.rule == "internal-error"]
        assert not crashes
        return found

    def report(self, *names, **options):
        """Every finding, as "level rule: underlined text"."""
        return [f"{f.severity} {f.rule}: {underlined(f)}" for f in self.findings(*names, **options)]

    def fix(self, *names, unsafe=False, **options):
        """As `planls check --fix` does. Returns the number of fixes."""
        files, options = Workspace(), Options(**options)
        targets = find_targets(files, [self.root / name for name in names or ["."]], options)
        fixed = fix_files(files, targets.items(), options, unsafe=unsafe)
        self.write({after.path: after.raw for _, after in fixed.rewrites})
        return fixed.applied

    def checked(self, name=None):
        """The named file, or the one with the cursor. Its `plan` is what a dialect is given."""
        path = self.root / (name or self.cursor[0])
        return check_file(Workspace(), path, Options(roots=(self.root,)), CheckReason.NAMED)

    def actions(self):
        """The dialect's actions at the cursor, by title."""
        checked, offset = self.checked(), self.cursor[1]
        return {a.title: a for a in checked.dialect.actions(checked.plan, Span(offset, offset))}

    def apply(self, changes, name=None):
        """Carry out the changes of a fix, action or rename that came from that file."""
        gathered = gather(changes, self.root / (name or self.cursor[0]), Workspace())
        for source, edits in gathered.edits.items():
            self.write({source.path: replace(source, text=apply_edits(source.text, edits)).raw})
        self.write(dict(gathered.created))
        for old, new in gathered.renamed:
            old.rename(new)
