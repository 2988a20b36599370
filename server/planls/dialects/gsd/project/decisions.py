"""Reads the decisions in a phase's CONTEXT.md."""

import re
from dataclasses import dataclass
from pathlib import Path

from planls.dialects.gsd.project.planning_folder import companion
from planls.syntax.markdown.lines import blank_out
from planls.text import Location, Span
from planls.workspace import Workspace

_ID = r"D\d{0,4}-[A-Za-z0-9]{1,12}(?:[-.]\d[A-Za-z0-9]{0,5}){0,4}"
CITATION = re.compile(rf"\b{_ID}\b")
_LINE = re.compile(
    rf"^(?:[ \t]*+[-*] \*\*|#{{3,4}} )({_ID})\b([^\r\n]*(?:\r?\n[ \t]++[^\s*-][^\r\n]*)*)"
    r"|^(#{1,6}) ([^\r\n]*)",
    re.MULTILINE,
)
_EXEMPT_TAG = re.compile(r"[\[(][^\])]{0,40}(informational|folded|deferred|discretion)", re.I)
_EXEMPT_HEADING = re.compile("discretion|deferred", re.IGNORECASE)
_WORDS = 6


@dataclass(frozen=True)
class Decision:
    id: str
    location: Location
    text: str
    locked: bool

    @property
    def opening(self) -> str:
        """Its first words, which a plan may quote in place of its id."""
        return " ".join(words_of(self.text).split()[:_WORDS])


def words_of(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.lower()))


def decisions_of(files: Workspace, folder: Path) -> dict[str, Decision]:
    path = companion(files, folder, "CONTEXT.md")
    return files.derive(_decisions, path) if path else {}


def _decisions(files: Workspace, path: Path) -> dict[str, Decision]:
    source = files.source(path)
    if source is None:
        return {}
    found: dict[str, Decision] = {}
    exempt = False
    visible = blank_out(source.text)
    for line in _LINE.finditer(visible, *_region(visible)):
        if line[3]:
            exempt = _EXEMPT_HEADING.search(line[4]) is not None
            continue
        locked = not exempt and not _EXEMPT_TAG.match(line[2].lstrip(" :*"))
        text = " ".join(line[2].replace("**", "").split()).lstrip(":—–- ")
        location = Location(source, Span(*line.span(1)))
        found.setdefault(line[1], Decision(line[1], location, text, locked))
    return found


def _region(text: str) -> Span:
    """`<decisions>`, or else the section under a heading that mentions decisions."""
    if (start := text.find("<decisions>")) >= 0:
        return Span(start, end if (end := text.find("</decisions>", start)) >= 0 else len(text))
    heading = re.search(r"^(#{1,6}) [^\n]{0,80}?decisions?\b", text, re.MULTILINE | re.IGNORECASE)
    if heading is None:
        return Span(0, 0)
    peer = re.compile(rf"^#{{1,{len(heading[1])}}} ", re.MULTILINE).search(text, heading.end())
    return Span(heading.end(), peer.start() if peer else len(text))
