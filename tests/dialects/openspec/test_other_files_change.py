"""After edits to any of the files that a delta depends on, cached findings equal fresh ones."""

import tempfile
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from planls.config import Options
from planls.engine.checking import CheckReason, check_file
from planls.workspace import Workspace
from tests.dialects.openspec import samples as s
from tests.support import Project

DELTAS = [
    s.added(s.TAX),
    s.modified(s.TAX),
    s.modified(s.total("A")),
    s.modified(s.total("B"), s.WRAP),
    s.removed("Cart total", "Gift wrap"),
    s.renamed("Gift wrap", "Tax line"),
]
VERSIONS = {
    s.DELTA: DELTAS,
    s.OTHER_DELTA: DELTAS,
    s.MAIN: [s.MAIN_TEXT, s.added(s.WRAP), s.main_spec(s.TAX, "### Requirement: Gift wrap\n")],
    "openspec/specs/tax/spec.md": [s.main_spec(s.TAX), s.MAIN_TEXT],
    s.METADATA: [
        f"schema: spec-driven\n{key}: true" for key in ("skip_specs", "retire_capabilities")
    ],
}
EDITS = [(name, text) for name, texts in VERSIONS.items() for text in texts]


def findings(files, paths):
    checked = (check_file(files, path, Options(), CheckReason.NAMED) for path in paths)
    return [each.findings() for each in checked]


@given(st.lists(st.sampled_from(EDITS), min_size=3, max_size=7))
def test_cached_findings_equal_fresh_ones(edits):
    with tempfile.TemporaryDirectory() as folder:
        project, files, paths = Project(Path(folder)), Workspace(), set()
        for name, text in edits:
            project.write({name: text})
            paths.add(project.root / name)
            files.notice(project.root / name)
            assert findings(files, paths) == findings(Workspace(), paths)
