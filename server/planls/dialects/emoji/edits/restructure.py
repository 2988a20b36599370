"""Edits to a plan's layout: a new plan, a new phase or task, and new numbers."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise

from planls.dialects.emoji.edits.basic import (
    append_line,
    derived_marks,
    now,
    pointer_marks,
    set_mark,
)
from planls.dialects.emoji.model.document import EmojiDocument
from planls.dialects.emoji.model.flavours import COLON, COMPACT, Flavour, NodeKind
from planls.dialects.emoji.model.lines import FIELDS
from planls.dialects.emoji.model.marks import KNOWN_MARK_PATTERN, Status
from planls.dialects.emoji.model.references import Reference, references
from planls.dialects.emoji.model.structure import Node, Structure
from planls.syntax.markdown.parser import read_markdown
from planls.text import Edit, Span, insert, line_around

_HEADING = re.compile(
    rf"^#(?: ++|#{{1,5}} ++(?=\S++ ++Plan\b))(?:{KNOWN_MARK_PATTERN} *+)?"
    r"(?:Plan\b *+(?:[-–—:➖] *+)?)?(?=\S)",
    re.MULTILINE,
)
_ADVICE = (
    "A few words on what this plan achieves",
    "NONE, or the paths of other plans from this folder, with commas between them",
    "When the plan was first written, in UTC",
    "When the plan last changed, in UTC",
    "Set for you when a task starts or is done",
    "Where to resume; set for you when a task starts or is done",
)


def _header_lines(title: str, depends_on: str, phase: str = "", task: str = "") -> list[str]:
    values = zip(FIELDS, (depends_on, now(), now(), phase, task), strict=True)
    fields = (f"{COLON.field_prefix(name)} {value}".rstrip() for name, value in values)
    return [COLON.prefix(NodeKind.PLAN, Status.TODO) + title, *fields]


def commented_header(title: str, depends_on: str) -> str:
    """A header for an agent to append its phases to."""
    lines = zip(_ADVICE, _header_lines(title, depends_on), strict=True)
    header = "".join(f"<!-- {advice} -->\n{line}\n\n" for advice, line in lines)
    return header + "<!-- Phases and their tasks follow -->\n"


def new_plan(title: str) -> str:
    header = _header_lines(title, "NONE", f"{Status.TODO} Phase 1", f"{Status.TODO} Task 1.1")
    return "\n\n".join([*header, _new_phase(COLON, 1)]) + "\n"


def add_title(doc: EmojiDocument) -> Iterator[Edit]:
    """Out of the heading that opens the plan, or else as a new line above the header."""
    structure = doc.structure
    prefix = doc.flavour.prefix(NodeKind.PLAN, structure.mark(structure.status))
    starts = [field.prefix.span.start for field in doc.fields.values()]
    start = min([*starts, *(doc.entry(node).line.start for node in structure.parts[:1])], default=0)
    above = doc.text[:start]
    markdown = read_markdown(above)
    if heading := _HEADING.search(markdown.prose(above).replace("\r", "\n")):
        yield Edit(Span(*heading.span()), prefix)
    else:
        if markdown.left_open:  # A comment that ends on that very line.
            start = line_around(above, markdown.left_open.span.start).start
        yield insert(start, f"{prefix}Title" + "\n" * (1 if doc.flavour.dashed else 2))


def _new_task(flavour: Flavour, number: str) -> str:
    return flavour.prefix(NodeKind.TASK, Status.TODO, number) + "New task"


def _new_phase(flavour: Flavour, number: int) -> str:
    heading = flavour.prefix(NodeKind.PHASE, Status.TODO, str(number)) + "New phase"
    return heading + _gap_under_heading(flavour) + _new_task(flavour, f"{number}.1")


def _gap_under_heading(flavour: Flavour) -> str:
    return "\n" if flavour is COMPACT else "\n\n"


def next_task_number(phase: Node, being_typed: Node | None = None) -> str:
    """The first free number from the count of its tasks, should the phase have a gap."""
    taken = {task.shape.number for task in phase.tasks if task is not being_typed}
    count = len(taken) + 1
    while f"{phase.shape.number}.{count}" in taken:
        count += 1
    return f"{phase.shape.number}.{count}"


def add_task(doc: EmojiDocument, phase: Node) -> Iterator[Edit]:
    """At the end of a phase, which is then no longer done, and nor is the plan."""
    gap = "\n" if phase.tasks else _gap_under_heading(doc.flavour)
    last = phase.tasks[-1] if phase.tasks else phase
    line = _new_task(doc.flavour, next_task_number(phase))
    yield append_line(doc, doc.entry(last).span.end, gap + line)
    grown = _with_one_more_task(doc.structure, phase)
    yield from derived_marks(doc, grown)
    yield from pointer_marks(doc, grown, doc.pointers)


def _with_one_more_task(structure: Structure, phase: Node) -> Structure:
    grown = Structure(structure.skeletons, structure.flavour)
    phase = grown.at[phase.place]
    phase.tally[Status.TODO] += 1
    phase.status = grown.flavour.derive(phase.tally)
    if grown.title:
        grown.title.status = grown.flavour.derive({each.status for each in grown.phases})
    return grown


def add_phase(doc: EmojiDocument) -> Iterator[Edit]:
    structure = doc.structure
    end = section_span(doc, structure.phases[-1]).end if structure.phases else _body_end(doc)
    yield append_line(doc, end, "\n\n" + _new_phase(doc.flavour, len(structure.phases) + 1))
    if structure.title:
        status = doc.flavour.derive({Status.TODO, *(phase.status for phase in structure.phases)})
        yield from set_mark(structure, doc.entry(structure.title).label.mark, status)


def _body_end(doc: EmojiDocument, before: int | None = None, after: int = 0) -> int:
    """The end of the last text before an offset. The checksum stays the last line."""
    end = len(doc.text) if before is None else before
    if doc.checksum and after < doc.checksum.span.start < end:
        end = doc.text.rfind("<!--", 0, doc.checksum.span.start)
    return after + len(doc.text[after:end].rstrip())


def section_span(doc: EmojiDocument, phase: Node) -> Span:
    """A phase from its heading to the first main heading after its last task."""
    last = phase.tasks[-1] if phase.tasks else phase
    after, stop = doc.entry(last).span.end, None
    for index in range(last.place[0], len(doc.blocks)):
        block = doc.blocks[index]
        starts = (block.offset + start for start in block.value.sections)
        if (stop := next((start for start in starts if start > after), None)) is not None:
            break
    return Span(doc.entry(phase).span.start, _body_end(doc, stop, after))


def misnumbered(structure: Structure) -> Iterator[tuple[Node, str]]:
    """Each phase and task whose number is not its position, with the number that is."""
    for count, phase in enumerate(structure.phases, 1):
        numbers = {task: f"{count}.{at}" for at, task in enumerate(phase.tasks, 1)}
        for node, number in ({phase: str(count)} | numbers).items():
            if node.shape.number != number:
                yield node, number


def mistyped(structure: Structure) -> Iterator[str]:
    """The right names of those whose own number is the slip. What names them so is not mistaken."""
    wrong = dict(structure.derive(misnumbered))
    pairs = (pair for phase in structure.phases for pair in pairwise(phase.tasks)) if wrong else ()
    followed_rightly = {task for task, following in pairs if following not in wrong}
    for node, number in wrong.items():
        tasks_are_right = node.tasks and node.tasks[0].shape.number == f"{number}.1"
        is_slip = node.is_astray or tasks_are_right or structure.named[node.name] is not node
        is_slip = is_slip or node in followed_rightly
        if is_slip and (name := f"{node.kind.value} {number}") not in structure.named:
            yield name


def captured_by_renumbering(structure: Structure) -> Iterator[str]:
    """Dependencies on nothing, which the new numbers would silently turn into other tasks."""
    names = {f"{node.kind.value} {number}" for node, number in structure.derive(misnumbered)}
    names.difference_update(structure.derive(mistyped))
    for dependencies in structure.dependencies.values():
        for dependency in dependencies:
            if dependency.names[-1] in names and dependency.names[-1] not in structure.named:
                yield dependency.names[-1]


def renumber(doc: EmojiDocument) -> Iterator[Edit]:
    structure = doc.structure
    numbers = dict(structure.derive(misnumbered))
    new: dict[Span, str] = {}
    for reference, target in _all_references(doc):
        if target:
            for label in reference.labels:
                if meant := target if label.kind is target.kind else target.phase:
                    new[label.number.span] = numbers.get(meant, meant.shape.number)
    for node in structure.parts:
        new[doc.label(node).number.span] = numbers.get(node, node.shape.number)
    return (Edit(span, number) for span, number in new.items() if span.of(doc.text) != number)


def _all_references(doc: EmojiDocument) -> Iterator[tuple[Reference, Node | None]]:
    """In pointers and dependencies, and those to tasks in notes, which would mislead if left."""
    structure = doc.structure
    starts = [doc.label(node).span.start for node in structure.parts]
    prose = read_markdown(doc.text).prose(doc.text)
    for each in references(prose, Span(0, len(prose))):
        in_header = any(field.value.span.touches(each.span) for field in doc.fields.values())
        if each.target.kind is NodeKind.TASK and not in_header:
            above = bisect_right(starts, each.span.start)
            owner = structure.parts[above - 1] if above else None
            yield each, structure.resolve((each.target.name,), owner)
    for name, pointer in doc.pointers.items():
        yield pointer, doc.pointed_at(name)
    for owner in structure.dependencies:
        for each in doc.entry(owner).references:
            yield each, structure.resolve((each.target.name,), owner)
