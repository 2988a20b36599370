"""Parses a ROADMAP.md into its phases, its milestones and its checklists."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from planls.dialects.gsd.layout import normal_id, phase_number
from planls.syntax.markdown.lines import blank_out
from planls.text import Location, Source, Span

_LINE = re.compile(r"[^\r\n]+")
_HEADING = re.compile(r" {0,3}(#{1,6})[ \t]++")
_CHECKBOX = re.compile(r"[ \t]*+(?:[-*+]|\d{1,9}[.)])[ \t]++\[([ xX])\][ \t]*+")
_PHASE = re.compile(
    r"(?:[^\w\[]|_)*+"
    r"(?:\[(?-i:[A-Z][A-Z\d_]*+)\.(?P<milestone>\d{1,9})\] *+(?:phase +)?"
    r"|(?:\[[^\]]{0,40}\] *+|\[)?phase +)"
    r"(?P<id>[^\W_]++(?:[-._][^\W_]++)*+)(?P<colon>[*_ ]*+(?:\([^()]*+\) *+)?:)?",
    re.IGNORECASE,
)
_LISTED_PLAN = re.compile(r"[*`\[]*+(?:plan +)?(\w[\w.]*+(?:-[\w.]++)++)", re.IGNORECASE)
_VERSION = re.compile(r"\b(?:v|milestone[ :]++v?|M)(\d{1,9}(?:\.\d{1,9})*+)", re.IGNORECASE)
_MILESTONE_WORD = re.compile(r"\bmilestone\b", re.IGNORECASE)
_MILESTONE_ENTRY = re.compile(
    r"[ \t]*+(?:\d{1,3}\. )?(?:\[[ x]\]|\W|_)*+(?:(?:shipped|previous|completed?)\W++)?"
    r"(?:v\d|milestone\b|M\d)",
    re.IGNORECASE,
)
_SHIPPED = re.compile(r"\bshipped\b", re.IGNORECASE)
_NOT_SHIPPED = re.compile(
    r"\b(?:not|never|yet|be|when|once|until|partly|partially|half)[ -]shipped\b"
    r"|\bin[ -]progress\b|\(planned\b|\[ \]|🚧|📋",
    re.IGNORECASE,
)
_PHASES_WORD = re.compile(r"\b(?:ph|f)ase[sn]?:?[ *]++(?=\d)", re.IGNORECASE)
# `2-01` is one phase of milestone 2, while `1-4` and `01-04` are ranges.
_NUMBER = (
    r"(?:[1-9]\d?-0\d|\d{1,3}[a-z]?)(?:\.\d{1,3})*+"
    r"(?![\w/%]| (?:plans?|tasks?|req\w*|days?|commits?)\b)"
)
_RANGE = re.compile(
    rf"({_NUMBER})(?: ?(?:[-‐-―−]{{1,2}}|\.\.|to|through) ?(?:phase )?({_NUMBER}))?"
    r"(?:(?:,? and|,| ?[&+]) ?(?=\d))?",
    re.IGNORECASE,
)


class PhaseRange(NamedTuple):
    first: str
    last: str

    def includes(self, phase_id: str) -> bool:
        """`1-4` includes 2.1, but not 4.1, and not the phase 2-01 of milestone 2."""
        if not phase_id[:1].isdigit() or ("-" in phase_id) != ("-" in self.first):
            return False
        return sort_key(self.first) <= sort_key(phase_id) <= sort_key(self.last)


def sort_key(phase_id: str) -> list[tuple[int, str]]:
    return [(int(n), letter) for n, letter in re.findall(r"(\d{1,9})([A-Z]?)", phase_id)]


def phase_ranges(text: str, start: int) -> Iterator[PhaseRange]:
    """Reads a list such as `1-4, 6 and 8.1` that begins at `start`."""
    while found := _RANGE.match(text, start):
        yield PhaseRange(normal_id(found[1]), normal_id(found[2] or found[1]))
        start = found.end()


@dataclass(eq=False)
class Milestone:
    """One line that names a milestone. Several lines may name the same one."""

    version: tuple[int, ...]
    shipped: bool
    phases: list[PhaseRange]
    level: int = 0
    """The level of its heading, or 0."""


class PhaseCheckbox(NamedTuple):
    title: str
    ticked: bool
    milestone: Milestone | None


class ListedPlan(NamedTuple):
    id: str
    """As written, without `-PLAN.md`."""
    ticked: bool
    location: Location


@dataclass(eq=False)
class Section:
    """A phase's heading and the text below it."""

    id: str
    title: str
    heading: Location
    body: Span
    milestone: Milestone | None


@dataclass(eq=False)
class Roadmap:
    source: Source
    text: str
    """The source's text with fences and comments blanked out."""
    sections: dict[str, list[Section]] = field(default_factory=dict)
    checkboxes: dict[str, list[PhaseCheckbox]] = field(default_factory=dict)
    milestones: list[Milestone] = field(default_factory=list)
    plans: list[ListedPlan] = field(default_factory=list)


def parse_roadmap(source: Source) -> Roadmap:
    parser = _Parser(Roadmap(source, blank_out(source.text)))
    for line in _LINE.finditer(parser.roadmap.text):
        parser.read(line[0], line.start())
    milestones = parser.roadmap.milestones
    shipped = {milestone.version for milestone in milestones if milestone.shipped} - {()}
    for milestone in milestones:
        milestone.shipped |= milestone.version in shipped and not milestone.phases
    return parser.roadmap


def _phase_named(text: str, start: int) -> tuple[list[str], str] | None:
    """The ids and the title in `Phase 3: Search`. The first id is the full one."""
    found = _PHASE.match(text, start)
    if found is None:
        return None
    written, number = normal_id(found["id"]), phase_number(found["id"])
    if not (found["colon"] or number):
        return None  # A heading such as "Phase Details".
    ids = [f"{normal_id(found['milestone'])}-{written}"] if found["milestone"] else []
    ids.append(written)
    if number and not re.match(r"[\d.]++-\d", written):
        ids.append(number)
    title = re.split(r"\*\*| [-–—]++ | \(", text[found.end() :].lstrip(" *_:.-–—"))[0]
    return list(dict.fromkeys(ids)), title.strip()


class _Parser:
    def __init__(self, roadmap: Roadmap) -> None:
        self.roadmap = roadmap
        self._section: Section | None = None
        self._section_level = 0
        self._in_milestone_list = False
        self._open: list[Milestone] = []
        """The milestones whose heading or `<details>` encloses this line, outermost first."""
        self._details: list[int] = []
        """For each open `<details>`, how many milestones were open before it."""

    @property
    def _milestone(self) -> Milestone | None:
        return self._open[-1] if self._open else None

    def read(self, line: str, start: int) -> None:
        if "<details" in line:
            self._details.append(len(self._open))
        if heading := _HEADING.match(line):
            self._read_heading(line, start, len(heading[1]), heading.end())
        elif "<summary" in line and _names_milestone(line) and not _is_phase_summary(line):
            self._end_section(start)
            self._open.append(self._add_milestone(line))
        elif (box := _CHECKBOX.match(line)) and (phase := _phase_named(line, box.end())):
            for phase_id in phase[0]:
                entry = PhaseCheckbox(phase[1], box[1] != " ", self._milestone)
                self.roadmap.checkboxes.setdefault(phase_id, []).append(entry)
        elif self._is_milestone_entry(line):
            self._add_milestone(line)
        elif box and (plan := _LISTED_PLAN.match(line, box.end())):
            plan_id = plan[1].rstrip(".").removesuffix(".md").removesuffix("-PLAN")
            location = Location(self.roadmap.source, Span(*plan.span(1)).shift(start))
            self.roadmap.plans.append(ListedPlan(plan_id, box[1] != " ", location))
        if "</details" in line and self._details:
            del self._open[self._details.pop() :]

    def _is_milestone_entry(self, line: str) -> bool:
        """Whether a line is an entry for a milestone, and not a sentence that mentions one."""
        if self._in_milestone_list and line.startswith(("- ", "* ")):
            return not _phase_named(line, 0)
        return _MILESTONE_ENTRY.match(line) is not None and not (
            self._section and line.lstrip()[:1].isalnum()
        )

    def _read_heading(self, line: str, start: int, level: int, text_start: int) -> None:
        phase = _phase_named(line, text_start)
        is_deeper = level > self._section_level
        if self._section and is_deeper and (not phase or self._section.id in phase[0]):
            return
        self._end_section(start)
        if phase:
            source, end = self.roadmap.source, start + len(line)
            heading = Location(source, Span(start + text_start, end))
            body = Span(end, len(source.text))
            self._section = Section(phase[0][0], phase[1], heading, body, self._milestone)
            self._section_level = level
            for phase_id in phase[0]:
                self.roadmap.sections.setdefault(phase_id, []).append(self._section)
            return
        outside = self._details[-1] if self._details else 0
        while len(self._open) > outside and self._open[-1].level >= level:
            self._open.pop()
        self._in_milestone_list = "milestones" in line.lower()
        if _names_milestone(line):
            self._open.append(self._add_milestone(line, level))

    def _end_section(self, end: int) -> None:
        if self._section:
            self._section.body = Span(self._section.body.start, end)
        self._section = None

    def _add_milestone(self, line: str, level: int = 0) -> Milestone:
        version, phases = _VERSION.search(line), _PHASES_WORD.search(line)
        milestone = Milestone(
            tuple(map(int, version[1].split("."))) if version else (),
            _SHIPPED.search(line) is not None and not _NOT_SHIPPED.search(line),
            list(phase_ranges(line, phases.end())) if phases else [],
            level,
        )
        self.roadmap.milestones.append(milestone)
        return milestone


def _is_phase_summary(line: str) -> bool:
    """Whether a `<summary>` is about one phase, as in `Phase 3: API v2 (shipped)`."""
    return _phase_named(re.sub(r"<[^<>]*>", "", line), 0) is not None


def _names_milestone(heading: str) -> bool:
    return any(pattern.search(heading) for pattern in (_VERSION, _MILESTONE_WORD, _SHIPPED))
