"""Headings that are meant as delta sections, but that OpenSpec does not read as such."""

import re
from collections.abc import Iterator

from planls.dialects.openspec.model.blocks import Operation
from planls.dialects.openspec.model.delta import Delta
from planls.text import Edit, Span

_SYNONYMS = {
    "NEW": Operation.ADDED,
    "CHANGED": Operation.MODIFIED,
    "UPDATED": Operation.MODIFIED,
    "DELETED": Operation.REMOVED,
}
_WORD = f"({'|'.join([*Operation, *_SYNONYMS])})"
_SECTION = re.compile(
    rf"(?:[\d.]++ )?{_WORD}(?:\s++requirements\b.*|\s++requirement)?", re.I | re.A
)
_LABELLED_REQUIREMENT = re.compile(rf"{_WORD}\s++(?=requirement:)", re.I | re.A)


def _operation(word: str) -> Operation:
    return _SYNONYMS.get(word.upper()) or Operation(word.upper())


def meant_section(title: str) -> Operation | None:
    """For a title such as `Added` or `DELETED Requirements`."""
    found = _SECTION.fullmatch(title)
    return _operation(found[1]) if found else None


def section_repairs(delta: Delta) -> list[Edit]:
    """The edits that give a delta without delta sections the ones that its headings stand for."""
    edits: list[Edit] = []
    current = plain = None
    for level, title, line in _headings(delta):
        if operation := meant_section(title):
            edits.append(Edit(line, operation.heading))
        elif level == 3 and (label := _LABELLED_REQUIREMENT.match(title)):
            operation = _operation(label[1])
            above = "" if operation is current else f"{operation.heading}\n\n"
            edits.append(Edit(line, f"{above}### {title[label.end() :]}"))
        elif level == 2 and title.lower() == "requirements":
            plain = plain or Edit(line, Operation.ADDED.heading)
        current = operation or (current if level > 2 else None)
    return edits or ([plain] if plain else [])


def _headings(delta: Delta) -> Iterator[tuple[int, str, Span]]:
    """Those of the first three levels, except the requirements' own."""
    for section in delta.sections:
        if section.title:
            yield 2, section.title, section.head.line
        for holder in section.blocks:
            for level, title, line in holder.block.headings:
                if level <= 3:
                    yield level, title, line.shift(holder.offset)
