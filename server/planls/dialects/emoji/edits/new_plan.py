"""The text of a new plan, and of a missing title line."""

import re
from collections.abc import Iterator

from planls.dialects.emoji.edits.basic import (
    now,
)
from planls.dialects.emoji.edits.restructure import new_phase
from planls.dialects.emoji.model.checksum import checksum
from planls.dialects.emoji.model.document import EmojiDocument
from planls.dialects.emoji.model.flavours import COLON, SPACED, Flavour, NodeKind
from planls.dialects.emoji.model.lines import FIELDS
from planls.dialects.emoji.model.marks import KNOWN_MARK_PATTERN, Status
from planls.syntax.markdown.parser import read_markdown
from planls.text import Edit, Span, insert, line_around

_HEADING = re.compile(
    rf"^#(?: ++|#{{1,5}} ++(?=\S++ ++Plan\b))(?:{KNOWN_MARK_PATTERN} *+)?"
    r"(?:Plan\b *+(?:[-–—:➖] *+)?)?(?=\S)",
    re.MULTILINE,
)
_ADVICE = (
    "A few words on what this plan achieves",
    "NONE, or the paths of other plans, relative to this folder and separated by commas",
    "When the plan was first written, in UTC",
    "When the plan last changed, in UTC",
    "Set for you when a task starts or is done",
    "Where to resume; set for you when a task starts or is done",
)


def _header_lines(
    flavour: Flavour, title: str, depends_on: str, phase: str, task: str
) -> list[str]:
    values = zip(FIELDS, (depends_on, now(), now(), phase, task), strict=True)
    fields = (f"{flavour.field_prefix(name)} {value}".rstrip() for name, value in values)
    return [flavour.prefix(NodeKind.PLAN, Status.TODO) + title, *fields]


def commented_header(title: str, depends_on: str) -> str:
    """A header in the colon flavour, for an agent to append its phases to."""
    lines = zip(_ADVICE, _header_lines(COLON, title, depends_on, "", ""), strict=True)
    header = "".join(f"<!-- {advice} -->\n{line}\n\n" for advice, line in lines)
    return header + "<!-- Phases and their tasks follow -->\n"


def sealed_header(title: str, depends_on: str) -> str:
    """A header in the spaced flavour, with its checksum."""
    header = "\n".join(_header_lines(SPACED, title, depends_on, "NONE", "NONE"))
    return f"{header}\n<!-- checksum: {checksum(header, SPACED)} -->\n"


def new_plan(title: str) -> str:
    header = _header_lines(
        COLON, title, "NONE", f"{Status.TODO} Phase 1", f"{Status.TODO} Task 1.1"
    )
    return "\n\n".join([*header, new_phase(COLON, 1)]) + "\n"


def add_title(doc: EmojiDocument) -> Iterator[Edit]:
    """Turn the plan's first heading into its title line, or add one above the header."""
    structure = doc.structure
    prefix = doc.flavour.prefix(NodeKind.PLAN, structure.mark(structure.status))
    starts = [field.prefix.span.start for field in doc.fields.values()]
    start = min([*starts, *(doc.entry(node).line.start for node in structure.parts[:1])], default=0)
    above = doc.text[:start]
    markdown = read_markdown(above)
    if heading := _HEADING.search(markdown.prose(above).replace("\r", "\n")):
        yield Edit(Span(*heading.span()), prefix)
    else:
        if markdown.left_open:  # The header begins on the last line of a comment.
            start = line_around(above, markdown.left_open.span.start).start
        yield insert(start, f"{prefix}Title" + "\n" * (1 if doc.flavour.dashed else 2))
