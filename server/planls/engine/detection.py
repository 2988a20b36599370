"""Which dialect a file is in, if any."""

from pathlib import Path

from planls import dialects
from planls.dialects.base.detection import Claim
from planls.text import Source
from planls.workspace import Workspace


def claims(path: Path) -> dict[str, Claim]:
    if not path.is_absolute():
        return dict.fromkeys(dialects.NAMES, Claim.IF_NAMED)
    return {name: dialects.detector(name).claim(path) for name in dialects.NAMES}


def recognise(files: Workspace, path: Path, *, named: bool) -> str | None:
    """The dialect's name. `named` is false for a file that a folder walk came upon."""
    needed = Claim.IF_NAMED if named else Claim.POSSIBLE
    candidates = {name: claim for name, claim in claims(path).items() if claim >= needed}
    source = files.read(path) if candidates else None
    if source is None:
        return None
    if isinstance(source, Source):
        detects = (n for n in candidates if dialects.detector(n).detect(source, files, named=named))
        return next(detects, None)
    # With no content to go by, the path decides whether the failure to read it is our business.
    likeliest = max(candidates, key=candidates.__getitem__)
    return likeliest if named or candidates[likeliest] is Claim.LIKELY else None
