"""Keeps the roadmap's list of a phase's plans in step with a refactoring."""

import re
from collections.abc import Iterator, Mapping

from planls.dialects.gsd.layout import PlanPlace, canonical_id, normal_id
from planls.dialects.gsd.project.phase import PhasePlan
from planls.dialects.gsd.project.roadmap import RoadmapPhase
from planls.text import Edit, Span, insert, line_around, whole_lines

_ENTRY = re.compile(
    r"^[ \t]*+(?:[-*+]|\d{1,9}[.)])[ \t]++(?:\[(?P<tick>[ xX])\][ \t]*+)?(?P<mark>[*`\[]*+)"
    r"(?:[Pp]lan )?(?P<id>\w[\w.]*+(?:-[\w.]++)++)(?:[*`]++|\]\([^()\s]*+\))?"
    r"(?P<separator>[ \t]*+[-–—:]++[ \t]*+)?",
    re.MULTILINE,
)
_WAVE = re.compile(r"[(\[]wave (\d{1,9})\b", re.IGNORECASE)
_PLAN_COUNT = re.compile(r"\*\*Plans(?::\*\*|\*\*[ \t]*+:)[ \t]*+(?:\d++/)?(\d{1,4}) (plans?)\b")
_PROGRESS_ROW = re.compile(
    r"^\|[ *]*+(?:Phase )?(\d[\d.]*?[A-Za-z]?)[.:]?[ *]++[^\n]*?\| *+\d++/(\d{1,4}) *+\|",
    re.MULTILINE,
)


def _entry_of(phase: RoadmapPhase, place: PlanPlace) -> re.Match[str] | None:
    names = {normal_id(place.id), normal_id(canonical_id(place.id)), normal_id(place.path.stem)}
    for entry in _ENTRY.finditer(phase.roadmap.text, *phase.section.body) if phase.section else ():
        if normal_id(entry["id"].rstrip(".").removesuffix(".md").removesuffix("-PLAN")) in names:
            return entry
    return None


def add_entry(phase: RoadmapPhase, old: PlanPlace, new: PlanPlace, title: str) -> Iterator[Edit]:
    """List the new plan below the old one, in the same style, and count it."""
    source = phase.roadmap.source
    if entry := _entry_of(phase, old):
        lead = source.text[entry.start() : entry.end()].replace("[x]", "[ ]").replace("[X]", "[ ]")
        names = {old.path.stem: new.path.stem, canonical_id(old.id): canonical_id(new.id)}
        lead = re.sub("|".join(map(re.escape, names)), lambda found: names[found[0]], lead)
        line = f"{lead}{'' if entry['separator'] else ' — '}{title}"
        yield insert(_end_of_item(source.text, entry.start()), f"\n{line}", source.path)
    count = _PLAN_COUNT.search(phase.roadmap.text, *phase.section.body) if phase.section else None
    if count:
        yield Edit(Span(count.start(1), count.end(2)), f"{int(count[1]) + 1} plans", source.path)
    rows = [
        row for row in _PROGRESS_ROW.finditer(phase.roadmap.text) if normal_id(row[1]) == phase.id
    ]
    if len(rows) == 1:
        yield Edit(Span(*rows[0].span(2)), str(int(rows[0][2]) + 1), source.path)


def _end_of_item(text: str, start: int) -> int:
    """The end of a list item's last line, with the indented lines that continue it."""
    line = line_around(text, start)
    depth = len(line.of(text)) - len(line.of(text).lstrip())
    while (after := whole_lines(text, line).end) > line.end:
        following = line_around(text, after)
        content = following.of(text)
        if not content.strip() or len(content) - len(content.lstrip()) <= depth:
            break
        line = following
    return line.end


def note_superseded(phase: RoadmapPhase, place: PlanPlace, successor: str) -> Iterator[Edit]:
    source = phase.roadmap.source
    if entry := _entry_of(phase, place):
        line = line_around(source.text, entry.start()).trimmed(source.text)
        if "supersede" not in line.of(source.text).lower():
            yield insert(line.end, f" (superseded by {successor})", source.path)


def update_waves(phase: RoadmapPhase, waves: Mapping[PhasePlan, int]) -> Iterator[Edit]:
    """Correct a note such as `(Wave 2)` in the entry of each plan that moves."""
    text = phase.roadmap.text
    for member, wave in waves.items():
        entry = _entry_of(phase, member.place) if wave != member.header.wave else None
        note = _WAVE.search(text, *line_around(text, entry.start())) if entry else None
        if note and int(note[1]) == member.header.wave:
            yield Edit(Span(*note.span(1)), str(wave), phase.roadmap.source.path)
