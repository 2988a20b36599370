"""Adding, removing and sorting phases and tasks."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from planls.dialects.emoji.edits.basic import (
    append_line,
    derived_marks,
    pointer_marks,
    set_mark,
)
from planls.dialects.emoji.model.document import EmojiDocument
from planls.dialects.emoji.model.flavours import COMPACT, Flavour, NodeKind
from planls.dialects.emoji.model.marks import Status
from planls.dialects.emoji.model.structure import Node, Structure
from planls.text import LINE_END, Edit, Span, insert, line_around

_INDENTED_LINES = re.compile(r"(?:\s*?[\r\n][ \t]++\S[^\r\n]*+)*+")
_FINAL_RULE = re.compile(r"(?<=[\r\n])(?:-{3,}|\*{3,}|_{3,})\Z")


def _new_task(flavour: Flavour, number: str, title: str = "New task") -> str:
    return flavour.prefix(NodeKind.TASK, Status.TODO, number) + title


def new_phase(flavour: Flavour, number: int) -> str:
    heading = flavour.prefix(NodeKind.PHASE, Status.TODO, str(number)) + "New phase"
    return heading + _gap_under_heading(flavour) + _new_task(flavour, f"{number}.1")


def _gap_under_heading(flavour: Flavour) -> str:
    return "\n" if flavour is COMPACT else "\n\n"


def next_task_number(phase: Node, being_typed: Node | None = None) -> str:
    """The number after the phase's count of tasks, or the next one that is free."""
    taken = {task.shape.number for task in phase.tasks if task is not being_typed}
    count = len(taken) + 1
    while f"{phase.shape.number}.{count}" in taken:
        count += 1
    return f"{phase.shape.number}.{count}"


def add_task(
    doc: EmojiDocument, phase: Node, number: str = "", title: str = "New task"
) -> Iterator[Edit]:
    """Add a task at the end of a phase, and update the marks that follow from it."""
    line = _new_task(doc.flavour, number or next_task_number(phase), title)
    if phase.tasks:
        yield insert(task_span(doc, phase.tasks[-1]).end, f"\n{line}")
    else:
        section = section_span(doc, phase)
        text = _FINAL_RULE.sub("", section.of(doc.text)).rstrip()
        gap = "\n\n" if LINE_END.search(text) else _gap_under_heading(doc.flavour)
        yield append_line(doc, section.start + len(text), gap + line)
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


def add_phase(doc: EmojiDocument, text: str = "") -> Iterator[Edit]:
    """Add `text`, or else a phase with one task, after the last phase."""
    structure = doc.structure
    end = section_span(doc, structure.phases[-1]).end if structure.phases else _body_end(doc)
    yield append_line(
        doc, end, "\n\n" + (text or new_phase(doc.flavour, len(structure.phases) + 1))
    )
    if structure.title:
        status = doc.flavour.derive({Status.TODO, *(phase.status for phase in structure.phases)})
        yield from set_mark(structure, doc.entry(structure.title).label.mark, status)


def _body_end(doc: EmojiDocument, before: int | None = None, after: int = 0) -> int:
    """Where the text before an offset ends, not counting the checksum comment."""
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


def task_span(doc: EmojiDocument, task: Node) -> Span:
    """A task's whole lines, with the code blocks and comments indented under it."""
    parts, span = doc.structure.parts, doc.entry(task).span
    after = bisect_right(parts, task.place, key=lambda node: node.place)
    limit = doc.entry(parts[after]).line.start if after < len(parts) else len(doc.text)
    end = line_around(doc.text, span.end).end
    if not doc.is_prose(end):  # A comment that begins on the task's line continues below it.
        end = line_around(doc.text, max(doc.text.find("-->", end), end)).end
    indented = _INDENTED_LINES.match(doc.text, end, limit)
    return Span(span.start, indented.end() if indented else end)


def _whole(doc: EmojiDocument, node: Node) -> Span:
    return task_span(doc, node) if node.kind is NodeKind.TASK else section_span(doc, node)


def remove(doc: EmojiDocument, node: Node) -> Edit:
    """Delete a task or a phase with all that is under it, and leave no extra blank line."""
    text, span = doc.text, _whole(doc, node)
    following = len(text) - len(text[span.end :].lstrip())
    siblings = node.phase.tasks if node.phase else []
    if any(doc.entry(task).line.start == following for task in siblings):
        return Edit(Span(span.start, following), "")
    before = line_around(text, len(text[: span.start].rstrip())).end if span.start else 0
    return Edit(Span(min(before, span.start), span.end), "")


def sort_by_number(doc: EmojiDocument, nodes: Sequence[Node]) -> Iterator[Edit]:
    """Reorder the phases, or one phase's tasks. The text between them stays where it is."""

    def number(node: Node) -> list[tuple[int, str]]:
        return [(len(digits), digits) for digits in re.findall("[0-9]+", node.shape.number)]

    for old, new in zip(nodes, sorted(nodes, key=number), strict=True):
        if old is not new:
            yield Edit(_whole(doc, old), LINE_END.sub("\n", _whole(doc, new).of(doc.text)))
