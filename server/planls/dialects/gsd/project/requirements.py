"""Reads requirement ids: those that a roadmap gives a phase, and where each is defined."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from planls.dialects.gsd.layout import PlanPlace, place_of
from planls.dialects.gsd.project.planning_folder import document_of, documents_in, planning_root
from planls.dialects.gsd.project.roadmap import roadmap_phase
from planls.syntax.markdown.lines import blank_out
from planls.text import Location, Span
from planls.workspace import Workspace

ID = r"[A-Z][A-Z0-9]{0,19}(?:[-.][A-Z0-9]{1,20}){0,5}(?<=\d)[a-z]?"
_IDS = re.compile(
    rf"(?<![\w-])({ID})(?![\w-])(?:[`*]* ?(?:\.{{2,3}}|…|–|through|thru|to) ?[`*]*(?:{ID}|\d+))?"
    r"((?:/\d{1,4}\b)*)"
)
_LABEL = re.compile(
    r"\*\*Requirements(?::\*\*|\*\*[ \t]*:)[ \t]*+"
    r"((?:\r?\n[ \t]*+[-*] [^\r\n]*)++|[^\r\n]*(?:(?<=,)\s++[^\r\n]*)*)"
)
_DASH = re.compile(r"\s[—–-]\s(?![A-Z0-9]+-\d)")
_DEFINITION = re.compile(
    rf"^[ \t]*+(?:[-*] (?:\[.\] )?|\| *|#+ )?[~*`]*({ID})(?![\w-])([^\r\n]*)", re.MULTILINE
)
_LONGEST_RANGE = 200


class Requirement(NamedTuple):
    location: Location
    text: str


def ids_in(text: str) -> list[str]:
    """The ids in a text, with `X-01..X-03` and `X-01/02` expanded."""
    return [name for found in _IDS.finditer(text) for name in _expanded(found)]


def _expanded(found: re.Match[str]) -> Iterator[str]:
    first = found[1]
    prefix = first.rstrip("0123456789")
    digits = first[len(prefix) :]
    yield first
    yield from (prefix + number for number in found[2].split("/")[1:])
    last = re.search(r"\d{1,9}$", found[0][len(first) : len(found[0]) - len(found[2])])
    if last and 0 < len(digits) < 10 and int(last[0]) - int(digits) < _LONGEST_RANGE:
        for number in range(int(digits) + 1, int(last[0]) + 1):
            yield f"{prefix}{number:0{len(digits)}}"


@dataclass(frozen=True)
class PhaseRequirements:
    """The ids on the `Requirements` line of a phase's roadmap section."""

    ids: dict[str, Location]


def section_of(files: Workspace, place: PlanPlace) -> PhaseRequirements | None:
    """None when there is no roadmap, or it has no section for this phase."""
    return None if place.quick else files.derive(_phase_requirements, place.folder)


def _phase_requirements(files: Workspace, folder: Path) -> PhaseRequirements | None:
    phase = roadmap_phase(files, place_of(folder / "PLAN.md"))
    if phase is None or phase.section is None:
        return None
    ids: dict[str, Location] = {}
    if line := _LABEL.search(phase.roadmap.text, *phase.section.body):
        for name in _listed(line[1]):
            at = line.start(1) + line[1].find(name)
            span = Span(at, at + len(name)) if name in line[1] else Span(*line.span(1))
            ids[name] = Location(phase.roadmap.source, span)
    return PhaseRequirements(ids)


def _listed(value: str) -> Iterator[str]:
    """The ids that are items of the list. An id inside a remark is skipped."""
    in_remark = False
    for piece in re.split(
        r"[,;]| and |(?=\n[ \t]*[-*] )", re.sub(r"\([^()]*\)", "", value[:5_000])
    ):
        bare = piece.strip(" \t\r\n[]`*-")
        # A remark after a dash continues past commas, unless the next id has a dash of its own.
        if in_remark and not _DASH.search(bare) and not piece.startswith("\n"):
            continue
        in_remark = _DASH.search(bare) is not None
        if re.match("(?i)tbd|none|n/a", bare):
            return
        while found := _IDS.match(bare):
            yield from _expanded(found)
            bare = bare[found.end() :].lstrip(" `*")


class RequirementIndex(NamedTuple):
    """The ids in all of the project's roadmaps and requirement files."""

    defined: dict[str, Requirement]
    mentioned: frozenset[str]
    texts: tuple[str, ...]

    def knows(self, name: str) -> bool:
        return name in self.mentioned or any(name in text for text in self.texts)


def requirement_index(files: Workspace, place: PlanPlace) -> RequirementIndex | None:
    """None when the project has no such file."""
    root = planning_root(place)
    own = document_of(files, place, "REQUIREMENTS.md")
    return files.derive(_read_index, root, own) if root else None


def _read_index(files: Workspace, root: Path, own: Path | None) -> RequirementIndex | None:
    paths = [
        *documents_in(files, root, "REQUIREMENTS.md"),
        *documents_in(files, root, "ROADMAP.md"),
    ]
    found = (files.source(path) for path in dict.fromkeys([own, *paths]) if path)
    sources = [source for source in found if source]
    defined: dict[str, Requirement] = {}
    for source in sources:
        lines = _DEFINITION.finditer(blank_out(source.text))
        # Table rows come last: most only map a requirement to its phase.
        for line in sorted(lines, key=lambda line: "|" in line[0][:8]):
            text = line[2].strip(" *~`:|—–-").replace("**", "")
            defined.setdefault(line[1], Requirement(Location(source, Span(*line.span(1))), text))
    mentioned = frozenset(name for source in sources for name in ids_in(source.text))
    return RequirementIndex(defined, mentioned, tuple(s.text for s in sources)) if sources else None
