"""The files of `docs/examples`, by their paths in it."""

from planls.engine.detection import recognise
from planls.workspace import Workspace
from tests.docs.pages import ROOT

FOLDER = ROOT / "docs/examples"
EXAMPLES = {
    path.relative_to(FOLDER).as_posix(): path.read_text("utf-8")
    for path in sorted(FOLDER.rglob("*"))
    if path.is_file()
}
PLANS = [name for name in EXAMPLES if recognise(Workspace(), FOLDER / name, named=False)]
"""The examples that are plans. The rest are files that plans refer to, such as a roadmap."""
