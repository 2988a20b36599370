"""Which files are emoji plans."""

import re
from pathlib import Path

from planls.dialects.base.detection import PathMatch
from planls.dialects.emoji.model.marks import KNOWN_MARK_PATTERN as _MARK
from planls.text import Source
from planls.workspace import Workspace

_LINE = r"(?<![^\r\n])"
_TITLE = re.compile(rf"{_LINE}#[ \xa0]+(?:{_MARK}[ \xa0]*Plan[ \xa0]*[:➖]|Plan ➖)")
_POINTER = re.compile(rf"{_LINE}(?:\*\*|[-*] (?:\*\*)?)Current (?:Phase|Task)(?:\*\*)?:")
_MARKED = re.compile(rf"{_LINE}(?:## +{_MARK} +Phase|[-*+] +{_MARK} +Task) [0-9]")
_ABOUT_A_PLAN = re.compile(r"(?:^|[-_. ])(?:reviews?|outline|summary)(?:[-_. ]v?[0-9]+)?$")
_MOST_TEXT_READ = 200_000


def match_path(path: Path) -> PathMatch:
    stem = path.stem.lower()
    if path.suffix.lower() not in (".md", ".markdown") or _ABOUT_A_PLAN.search(stem):
        return PathMatch.NONE
    # In `.planning`, the name alone is no evidence, because other tools use it too.
    if path.name == "PLAN.md" and ".planning" not in path.parts:
        return PathMatch.LIKELY
    return PathMatch.POSSIBLE if "plan" in stem else PathMatch.IF_NAMED


def detect(source: Source, files: Workspace, *, named: bool) -> bool:
    text, by_name = source.text, source.on_disk and match_path(source.path) >= PathMatch.POSSIBLE
    end = _evidence_end(text, by_name)
    if end is None:
        return False
    if not any(marker in text[:end] for marker in ("```", "~~~", "<!--")):
        return True
    from planls.syntax.markdown.parser import read_markdown

    text = text[:_MOST_TEXT_READ]
    return _evidence_end(read_markdown(text).prose(text), by_name) is not None


def _evidence_end(text: str, by_name: bool) -> int | None:
    """Where the lines that identify an emoji plan end, or None if the text has no such lines."""
    if not any(mark in text for mark in "☐❓⚙❌☑✅➖"):
        return None
    if title := _TITLE.search(text):
        return title.end()
    pointer = _POINTER.search(text) if by_name else None
    marked = pointer and _MARKED.search(text)
    return max(pointer.end(), marked.end()) if pointer and marked else None
