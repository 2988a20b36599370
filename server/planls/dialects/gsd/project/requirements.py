"""Requirement ids: those that a roadmap gives a phase, and where each is defined."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from planls.dialects.gsd.layout import PlanPlace, phase_number
from planls.dialects.gsd.project.planning_folder import document_of, planning_root
from planls.text import Location, Span
from planls.workspace import Workspace

ID = r"[A-Z][A-Z0-9]{0,19}(?:[-.][A-Z0-9]{1,20}){0,5}(?<=\d)[a-z]?"
_IDS = re.compile(
    rf"(?<![\w-])({ID})(?![\w-])(?:[`*]* ?(?:\.{{2,3}}|…|–|through|thru|to) ?[`*]*(?:{ID}|\d+))?"
    r"((?:/\d{1,4}\b)*)"
)
_HEADING = re.compile(r"^(#{1,6})[ \t]++([^\n]*)", re.MULTILINE)
_PHASE_TITLE = re.compile(r"[^\w\n]*+(?:\[[^\]]*\] *)?phase (\S+)", re.IGNORECASE)
_LABEL = re.compile(
    r"\*\*Requirements(?::\*\*|\*\*[ \t]*:)[ \t]*+"
    r"((?:\r?\n[ \t]*+[-*] [^\r\n]*)++|[^\r\n]*(?:(?<=,)\s++[^\r\n]*)*)"
)
_DASH = re.compile(r"\s[—–-]\s(?![A-Z0-9]+-\d)")
_DEFINITION = re.compile(
    rf"^[ \t]*+(?:[-*] (?:\[.\] )?|\| *|#+ )?[~*`]*({ID})(?![\w-])([^\r\n]*)", re.MULTILINE
)
_LONGEST_RANGE = 200
_TITLE_LETTERS = 12


class Requirement(NamedTuple):
    location: Location
    text: str


def ids_in(text: str) -> list[str]:
    """The ids in a text, with `X-01..X-03` and `X-01/02` spelt out."""
    return [name for found in _IDS.finditer(text) for name in _spelt_out(found)]


def _spelt_out(found: re.Match[str]) -> Iterator[str]:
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
class Section:
    """A phase's part of the roadmap."""

    title: str
    ids: dict[str, Location]


def section_of(files: Workspace, place: PlanPlace) -> Section | None:
    """None when there is no roadmap, or it has no section for this phase."""
    roadmap, number = document_of(files, place, "ROADMAP.md"), phase_number(place.folder.name)
    root = planning_root(place)
    if number is None or root is None or place.quick:
        return None
    if roadmap and (own := files.derive(_sections, roadmap).get(number)):
        return own
    # A phase's folder and its section are not always archived together. Since numbers can start
    # again with each milestone, a section from elsewhere must have the folder's title too.
    slug = _letters(place.folder.name.partition("-")[2])[:_TITLE_LETTERS]
    for path in _documents(files, root, "ROADMAP.md") if slug else ():
        section = files.derive(_sections, path).get(number)
        if section and _letters(section.title).startswith(slug):
            return section
    return None


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.lower())


def _documents(files: Workspace, root: Path, ending: str) -> list[Path]:
    folders = (root, root / "milestones")
    return [f / name for f in folders for name in files.entries(f) if name.endswith(ending)]


def _sections(files: Workspace, path: Path) -> dict[str, Section]:
    source = files.source(path)
    if source is None:
        return {}
    headings = list(_HEADING.finditer(source.text))
    sections: dict[str, Section] = {}
    current, level = None, 0
    for heading, following in zip(headings, [*headings[1:], None], strict=False):
        title = _PHASE_TITLE.match(heading[2])
        if title and (number := phase_number(title[1].rstrip(".*"))):
            # Where a number is used twice, the later section is the current milestone's.
            current, level = Section(heading[2][title.end() :], {}), len(heading[1])
            sections[number] = current
        elif len(heading[1]) <= level:
            current = None
        end = following.start() if following else len(source.text)
        if current and not current.ids and (line := _LABEL.search(source.text, heading.end(), end)):
            for name in _listed(line[1]):
                at = line.start(1) + line[1].find(name)
                span = Span(at, at + len(name)) if name in line[1] else Span(*line.span(1))
                current.ids[name] = Location(source, span)
    return sections


def _listed(value: str) -> Iterator[str]:
    """The ids that a list is made of. One that prose merely speaks of is not the phase's."""
    in_aside = False
    for piece in re.split(
        r"[,;]| and |(?=\n[ \t]*[-*] )", re.sub(r"\([^()]*\)", "", value[:5_000])
    ):
        bare = piece.strip(" \t\r\n[]`*-")
        # After a dash, prose goes on over commas, unless each id has a dash of its own.
        if in_aside and not _DASH.search(bare) and not piece.startswith("\n"):
            continue
        in_aside = _DASH.search(bare) is not None
        if re.match("(?i)tbd|none|n/a", bare):
            return
        while found := _IDS.match(bare):
            yield from _spelt_out(found)
            bare = bare[found.end() :].lstrip(" `*")


class RequirementIndex(NamedTuple):
    """All that the project's roadmaps and requirement files say."""

    defined: dict[str, Requirement]
    mentioned: frozenset[str]
    texts: tuple[str, ...]

    def knows(self, name: str) -> bool:
        return name in self.mentioned or any(name in text for text in self.texts)


def requirement_index(files: Workspace, place: PlanPlace) -> RequirementIndex | None:
    """None when the project has no such file."""
    root = planning_root(place)
    own = document_of(files, place, "REQUIREMENTS.md")
    return files.derive(_register, root, own) if root else None


def _register(files: Workspace, root: Path, own: Path | None) -> RequirementIndex | None:
    paths = [*_documents(files, root, "REQUIREMENTS.md"), *_documents(files, root, "ROADMAP.md")]
    found = (files.source(path) for path in dict.fromkeys([own, *paths]) if path)
    sources = [source for source in found if source]
    defined: dict[str, Requirement] = {}
    for source in sources:
        lines = _DEFINITION.finditer(source.text)
        # A table row traces a requirement to its phase more often than it defines it.
        for line in sorted(lines, key=lambda line: "|" in line[0][:8]):
            text = line[2].strip(" *~`:|—–-").replace("**", "")
            defined.setdefault(line[1], Requirement(Location(source, Span(*line.span(1))), text))
    mentioned = frozenset(name for source in sources for name in ids_in(source.text))
    return RequirementIndex(defined, mentioned, tuple(s.text for s in sources)) if sources else None
