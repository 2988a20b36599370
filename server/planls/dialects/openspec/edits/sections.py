"""Edits to a delta's sections and requirements."""

import re
from collections.abc import Iterable

from planls.dialects.openspec.model.blocks import BlockText, Lookalike, Operation, Scenario
from planls.dialects.openspec.model.delta import Delta, Entry
from planls.dialects.openspec.model.specs import Placed, Section
from planls.findings import Fix
from planls.text import LINE_END, Edit, Span, insert, line_around
from planls.wording import counted

_DIVIDER = re.compile(r"-{3,}|\*{3,}|_{3,}|<!--.*-->")


def content_end(text: str, span: Span) -> int:
    """Where the text in `span` ends, without a rule or comment that leads to the next block."""
    end = span.trimmed(text).end
    while (line := line_around(text, end)).start > span.start and _DIVIDER.fullmatch(
        text[line.start : end]
    ):
        end = Span(span.start, line.start).trimmed(text).end
    return end


def _paragraph_after(text: str, end: int, new: str) -> Edit:
    return insert(line_around(text, end).end, f"\n\n{new}")


def retitle(section: Section, operation: Operation) -> Edit:
    return Edit(section.head.line, operation.heading)


def move_fixes(delta: Delta, entry: Entry, to: Operation, *, whole_section: bool) -> list[Fix]:
    """Move an entry, or with `whole_section` all those of its section, under another heading."""
    section = entry.section
    target = next((each for each in delta.delta_sections if each.operation is to), None)
    alone = len(section.requirements) == 1
    if (alone and target is None) or (whole_section and not alone):
        title = f"Move to {to}" if alone else f"Change the section to {to}"
        return [Fix(title, [retitle(section, to)])]
    if delta.open_fence is not None:
        return []  # The block might land inside that fence, or take it along.

    def edits() -> list[Edit]:
        text, block = delta.source.text, entry.holder
        moved = LINE_END.sub("\n", text[block.offset : content_end(text, block.span)])
        if target:
            addition = _paragraph_after(text, content_end(text, target.span), moved)
        else:
            addition = insert(section.head.offset, f"{to.heading}\n\n{moved}\n\n")
        gone = section.span if alone and not section.head.block.body else block.span
        if gone.end == len(text):  # Leave no blank line at the end of the file.
            above = line_around(text, Span(0, gone.start).trimmed(text).end).end
            gone = Span(above, line_around(text, gone.trimmed(text).end).end)
        return [addition, Edit(gone, "")]

    return [Fix(f"Move to {to}", edits)]


def rename_pair(old: str, new: str) -> str:
    return f"- FROM: `### Requirement: {old}`\n- TO: `### Requirement: {new}`"


def add_rename(delta: Delta, old: str, new: str) -> Edit:
    """In the RENAMED section, which is made above the other delta sections if there is none."""
    text, pair = delta.source.text, rename_pair(old, new)
    for section in delta.delta_sections:
        if section.operation is Operation.RENAMED:
            return _paragraph_after(text, content_end(text, section.span), pair)
    return insert(delta.delta_sections[0].head.offset, f"{Operation.RENAMED.heading}\n\n{pair}\n\n")


def copy_scenarios_fix(into: Placed, current: BlockText, scenarios: list[Scenario]) -> Fix:
    def edits() -> list[Edit]:
        text, source = into.source.text, current.text
        copies = (source[each.span.start : content_end(source, each.span)] for each in scenarios)
        own = into.block.scenarios
        end = content_end(text, own[-1].span.shift(into.offset) if own else into.span)
        return [_paragraph_after(text, end, LINE_END.sub("\n", "\n\n".join(copies)))]

    return Fix(f"Copy {counted(len(scenarios), 'scenario')} from the main spec", edits)


def scenario_headings_fix(holder: Placed, lookalikes: Iterable[Lookalike]) -> Fix:
    edits = [Edit(each.line.shift(holder.offset), f"#### {each.title}") for each in lookalikes]
    what = "them `####` headings" if edits[1:] else "it a `####` heading"
    return Fix(f"Make {what}", edits)
