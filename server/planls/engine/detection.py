"""Which dialect a file is in, if any."""

from pathlib import Path

from planls import dialects
from planls.dialects.base.detection import PathMatch
from planls.text import Source
from planls.workspace import Workspace
from planls.workspace.disk import OUTSIDE


def path_matches(path: Path) -> dict[str, PathMatch]:
    if not path.is_absolute():
        return dict.fromkeys(dialects.NAMES, PathMatch.IF_NAMED)
    return {name: dialects.detector(name).match_path(path) for name in dialects.NAMES}


def recognise(files: Workspace, path: Path, *, named: bool) -> str | None:
    """The dialect's name. `named` is false for a file that a folder walk came upon."""
    needed = PathMatch.IF_NAMED if named else PathMatch.POSSIBLE
    candidates = {name: match for name, match in path_matches(path).items() if match >= needed}
    source = files.read(path) if candidates else None
    if source is None or source is OUTSIDE:
        return None
    if isinstance(source, Source):
        detects = (n for n in candidates if dialects.detector(n).detect(source, files, named=named))
        return next(detects, None)
    # The file cannot be read, so its path alone decides whether to report that.
    likeliest = max(candidates, key=candidates.__getitem__)
    return likeliest if named or candidates[likeliest] is PathMatch.LIKELY else None
