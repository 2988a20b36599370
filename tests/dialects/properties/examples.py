"""The files of `docs/examples`, by their paths in it."""

from tests.docs.pages import ROOT

FOLDER = ROOT / "docs/examples"
EXAMPLES = {
    path.relative_to(FOLDER).as_posix(): path.read_text("utf-8")
    for path in sorted(FOLDER.rglob("*"))
    if path.is_file()
}
