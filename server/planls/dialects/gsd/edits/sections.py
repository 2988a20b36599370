"""Edits to the sections around the tasks, such as `<objective>` and `<context>`."""

from collections.abc import Iterator

from planls.dialects.gsd.layout import PlanPlace
from planls.dialects.gsd.model.document import GsdDocument
from planls.dialects.gsd.project.outcome import summary_names
from planls.text import Edit, Span, insert, line_around


def append_to_section(doc: GsdDocument, name: str, line: str) -> list[Edit]:
    """Add a last line to a section, if the plan has that section."""
    for block in doc.prose:
        section = block.value.section(name)
        if section and section.closer and section.closer is not section.opener:
            content = section.content.of(block.text)
            end = block.offset + section.content.start + len(content.rstrip())
            return [insert(end, f"\n{line}")]
    return []


def summary_references(doc: GsdDocument, place: PlanPlace) -> Iterator[Span]:
    """The file name in each `@` line of `<context>` that reads that plan's SUMMARY."""
    names, text = summary_names(place), doc.source.text
    for block in doc.prose:
        for span in (span.shift(block.offset) for span in block.value.references):
            folder, _, name = span.of(text).replace("\\", "/").rpartition("/")
            if name in names and folder.rpartition("/")[2] in ("", ".", place.path.parent.name):
                yield Span(span.end - len(name), span.end)


def also_read(doc: GsdDocument, old: PlanPlace, new: PlanPlace) -> Iterator[Edit]:
    """Where the plan reads the SUMMARY of `old`, add a line that reads the SUMMARY of `new`."""
    if name := next(summary_references(doc, old), None):
        line = line_around(doc.source.text, name.start)
        lead = doc.source.text[line.start : name.start]
        yield insert(line.end, f"\n{lead}{summary_names(new)[0]}", doc.source.path)
