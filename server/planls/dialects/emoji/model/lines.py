"""Reads the title, fields, phases and tasks in one block of a plan, in any flavour."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import NamedTuple

from planls.dialects.emoji.model.flavours import DASH, NodeKind
from planls.dialects.emoji.model.marks import (
    KNOWN_MARK_PATTERN,
    MARK_PATTERN,
    is_known,
    status_meant,
)
from planls.dialects.emoji.model.references import (
    NUMBER_PATTERN,
    Label,
    Reference,
    Token,
    clauses,
    references,
)
from planls.syntax.markdown.parser import read_markdown
from planls.syntax.markdown.result import Markdown, Verbatim
from planls.text import Span, line_around

DEPENDS_ON, CREATED, UPDATED = "Depends On", "Created", "Updated"
CURRENT_PHASE, CURRENT_TASK = "Current Phase", "Current Task"
FIELDS = (DEPENDS_ON, CREATED, UPDATED, CURRENT_PHASE, CURRENT_TASK)

_GAP = r"[^\S\n]*+"
_UNBOLD = r"(?::?\*\*)?"
# This also matches malformed tasks, so that each gets one finding and still counts as a task.
_ENTRY = re.compile(
    rf"""^(?P<indent>{_GAP})(?P<leader>\#{{1,6}}|[-+]|\*(?!\*)|[0-9]{{1,9}}[.)])?{_GAP}
    (?P<all_bold>\*\*)?(?:(?P<mark>{MARK_PATTERN}){_GAP})?(?P<bold>\*\*)?
    (?P<label>(?P<word>Plan(?={_GAP}[:{DASH}])|Phase|Task|(?(mark)|(?!)))
      (?:(?<!Plan){_GAP}(?P<number>[0-9]++[,-][0-9]++(?!\S)|{NUMBER_PATTERN})|(?<=Plan)))
    (?(bold){_UNBOLD}|(?(all_bold){_UNBOLD})){_GAP}
    (?P<separator>{DASH}\ufe0f?|(?<!\s)[:.]|[-–—:.](?!\S))?
    (?(mark)|(?:{_GAP}(?P<late_mark>{KNOWN_MARK_PATTERN})(?!\S))?)(?P<rest>[^\n]*+)""",
    re.MULTILINE | re.VERBOSE | re.IGNORECASE,
)
_FIELD = re.compile(
    rf"^(?P<prefix>(?:[-*+] ++)?(?:\*\*|__)?(?P<name>{'|'.join(FIELDS)})"
    r"(?::(?:\*\*|__)?|(?:\*\*|__):))(?P<value>[^\n]*+)",
    re.MULTILINE | re.IGNORECASE | re.ASCII,
)
_SEAL = re.compile(r"<!-- *+checksum: *+(\w*+) *+-->")
_FIELD_NAMES = {name.lower(): name for name in FIELDS}
_KINDS = {kind.lower(): kind for kind in NodeKind} | {"": NodeKind.TASK}
_PLAIN_NUMBER = {
    NodeKind.PHASE: re.compile(r"[0-9]+"),
    NodeKind.TASK: re.compile(r"[0-9]+\.[0-9]+"),
}


class Form(IntEnum):
    """How closely the start of a line, up to its number, follows the format."""

    EXACT = auto()
    INDENTED = auto()
    LOOSE = auto()
    INCOMPLETE = auto()
    """A task without the word `Task`, or a phase with neither its mark nor its `##`."""


_Matches = dict[re.Match[str], Form]


class Shape(NamedTuple):
    """An entry without its spans and title, which is all that checks of other lines need."""

    kind: NodeKind
    number: str
    mark: str
    form: Form
    lacks_dash: bool
    in_phase: bool | None
    """Whether the last main heading above it names a phase. None when its block has none."""
    in_list: bool
    """Whether it is an item of a list that has a well-formed task."""
    needs: tuple[tuple[str, ...], ...]
    """The names in each of its references."""

    @property
    def phase_number(self) -> str:
        """The phase that its number puts it in."""
        return self.number.partition(".")[0]


class Entry(NamedTuple):
    """The plan's title, a phase's heading, or a task with its sub-bullets."""

    span: Span
    line: Span
    label: Label
    title: Token
    references: tuple[Reference, ...]
    shape: Shape

    def shift(self, by: int) -> "Entry":
        return Entry(
            self.span.shift(by),
            self.line.shift(by),
            self.label.shift(by),
            self.title.shift(by),
            tuple(reference.shift(by) for reference in self.references),
            self.shape,
        )


class Field(NamedTuple):
    name: str
    prefix: Token
    value: Token

    def shift(self, by: int) -> "Field":
        return Field(self.name, self.prefix.shift(by), self.value.shift(by))


class Skeleton(NamedTuple):
    shapes: tuple[Shape, ...]
    ends_in_phase: bool | None


@dataclass(frozen=True, slots=True)
class Lines:
    entries: list[Entry]
    skeleton: Skeleton
    fields: list[Field]
    checksum: Token | None
    sections: list[int]
    """Where each phase and each other heading of the first two levels starts."""
    hidden: list[Span]
    """Fences and comments."""
    has_body: bool
    """Whether there is any text but the title, the fields and comments."""
    left_open: Verbatim | None


def read_lines(text: str) -> Lines:
    markdown = read_markdown(text)
    prose = markdown.prose(text).replace("\r", "\n")
    headings = [heading.span for heading in markdown.headings if heading.level <= 2]
    forms = {found: _form(found) for found in _ENTRY.finditer(prose)}
    matches = {found: form for found, form in forms.items() if _is_entry(found, form)}
    phases = {
        found.start()
        for found, form in matches.items()
        if _kind(found) is NodeKind.PHASE and form is not Form.INCOMPLETE
    }
    sections = sorted({*phases, *(span.start for span in headings)})
    entries = list(_entries(prose, matches, markdown, {at: at in phases for at in sections}))
    fields = [_field(found, prose) for found in _FIELD.finditer(prose)]
    header_lines = len(fields) + any(entry.label.kind is NodeKind.PLAN for entry in entries)

    return Lines(
        entries,
        Skeleton(tuple(e.shape for e in entries), sections[-1] in phases if sections else None),
        fields,
        _checksum(text, markdown),
        sections,
        [verbatim.span for verbatim in markdown.fences + markdown.comments],
        sum(bool(line.strip(" \t-")) for line in prose.split("\n")) > header_lines,
        markdown.left_open,
    )


def _checksum(text: str, markdown: Markdown) -> Token | None:
    """The value in the last checksum comment, if that has a line to itself."""
    seals = (_SEAL.match(text, *comment.span) for comment in reversed(markdown.comments))
    seal = next(filter(None, seals), None)
    if seal is None or line_around(text, seal.start()).of(text).strip() != seal[0]:
        return None
    return Token(Span(*seal.span(1)), seal[1])


def _kind(found: re.Match[str]) -> NodeKind:
    return _KINDS[found["word"].casefold()]


def _form(found: re.Match[str]) -> Form:
    kind, unmarked = _kind(found), not found["mark"] and not found["late_mark"]
    if not found["word"] or (kind is NodeKind.PHASE and unmarked and found["leader"] != "##"):
        return Form.INCOMPLETE
    if found["late_mark"]:
        return Form.LOOSE
    words = filter(None, [found["mark"], kind, found["number"]])
    if found.string[found.end("indent") : found.end("label")] != kind.leader + " ".join(words):
        return Form.LOOSE
    return Form.INDENTED if found["indent"] else Form.EXACT


def _is_entry(found: re.Match[str], form: Form) -> bool:
    """Whether a line is not prose. The more malformed it is, the more evidence this needs."""
    kind, mark, leader = _kind(found), found["mark"] or found["late_mark"], found["leader"] or ""
    exact = form is Form.EXACT
    if kind is NodeKind.PLAN:
        return exact or (leader == "#" and bool(mark))
    if exact and mark:
        return True
    if not _PLAIN_NUMBER[kind].fullmatch(found["number"]):
        return False
    leads = "#" in leader if kind is NodeKind.PHASE else leader in ("-", "*", "+")
    in_place = leads and not found["indent"]
    if not found["word"]:
        return in_place and is_known(mark)
    if found["mark"] and status_meant(mark) is not None and not mark.isalpha():
        return kind is NodeKind.TASK or leads
    return in_place and not (mark or "").isalpha()


def _entries(
    prose: str, matches: _Matches, markdown: Markdown, sections: dict[int, bool]
) -> Iterator[Entry]:
    item_ends = {item.span.start: item.span.end for item in reversed(markdown.items)}
    stops = sorted({*sections, *(found.start() for found in matches), len(prose)})
    pending, in_phase = list(reversed(sections.items())), None
    listed = _in_task_lists(prose, matches, markdown)
    for found, form in matches.items():
        while pending and pending[-1][0] <= found.start():
            in_phase = pending.pop()[1]
        stop = stops[bisect_right(stops, found.start())]
        if _kind(found) is not NodeKind.PHASE:
            stop = min(stop, item_ends.get(found.start(), found.end()))
        yield _entry(prose, found, form, stop, in_phase, found.start() in listed)


def _in_task_lists(prose: str, matches: _Matches, markdown: Markdown) -> set[int]:
    """The start offsets of the items of every list that has a well-formed task."""
    tasks = {
        m.start() for m, form in matches.items() if form is Form.EXACT and is_known(m["mark"] or "")
    }
    runs: list[set[int]] = []
    end = 0
    for item in (item.span for item in markdown.items if not item.depth):
        if not runs or prose[end : item.start].strip():
            runs.append(set())
        runs[-1].add(item.start)
        end = item.end
    return {start for run in runs if not run.isdisjoint(tasks) for start in run}


def _entry(
    prose: str, found: re.Match[str], form: Form, stop: int, in_phase: bool | None, in_list: bool
) -> Entry:
    """Read one entry. Its dependencies may be anywhere up to `stop`."""
    kind, name = _kind(found), Span(*found.span("label"))
    before_name = found.start("bold") if found["bold"] else name.start
    mark = Token.of(found, "late_mark" if found["late_mark"] else "mark", before_name)
    label = Label(kind, name, mark, Token.of(found, "number", name.end))
    line = Span(found.start(), found.start() + len(found[0].rstrip()))
    rest = Span(min(found.start("rest"), line.end), stop)
    lists = [] if kind is NodeKind.PLAN else list(clauses(prose, rest))
    needs = tuple(each for clause in lists for each in references(prose, clause.inner))
    # An anchor with no reference after it is part of the title.
    title_end = min(lists[0].span.start, line.end) if needs else line.end
    title = Span(rest.start, title_end).trimmed(prose)
    if kind is NodeKind.PHASE:
        stop = lists[-1].span.end if needs else line.end
    span = Span(line.start, max(line.end, Span(line.start, stop).trimmed(prose).end))
    needs_dash = kind is NodeKind.PLAN or title.start < title.end
    lacks_dash = needs_dash and DASH not in (found["separator"] or "")
    names = tuple(tuple(each.name for each in reference.labels) for reference in needs)
    shape = Shape(kind, label.number.text, mark.text, form, lacks_dash, in_phase, in_list, names)
    return Entry(span, line, label, Token(title, title.of(prose)), needs, shape)


def _field(found: re.Match[str], prose: str) -> Field:
    value = Span(*found.span("value")).trimmed(prose)
    if value.start == value.end:
        at = found.end("prefix") + found["value"].startswith(" ")
        value = Span(at, at)
    name = _FIELD_NAMES[found["name"].lower()]
    return Field(name, Token.of(found, "prefix"), Token(value, value.of(prose)))
