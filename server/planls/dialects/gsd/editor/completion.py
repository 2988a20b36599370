"""Completion in the frontmatter and in tags. It goes by the text, which is half typed as a rule."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from planls.assist import Completion, CompletionKind
from planls.dialects.gsd.editor.tag_completion import complete_in_tags
from planls.dialects.gsd.edits.scaffold import field_values
from planls.dialects.gsd.layout import place_of
from planls.dialects.gsd.model.document import GsdPlan
from planls.dialects.gsd.model.schema import PlanFrontmatter
from planls.dialects.gsd.project.decisions import decisions_of
from planls.dialects.gsd.project.phase import phase_of
from planls.dialects.gsd.project.requirements import requirement_index, section_of
from planls.dialects.kit.paths import complete_path
from planls.schema.fields import SchemaField
from planls.schema.help import complete_keys, complete_values
from planls.syntax.yaml.cursor import Cursor, cursor_in
from planls.text import Span, line_around
from planls.wording import clip

_PATH_KEYS = ("files_modified", "files_deleted", "path", "from", "to")
_LONGEST_WORD = 300
_FIRST_ITEM = {"depends_on": '["{}"]', "coupling_justified": '["{}"]', "requirements": "[{}]"}
_QUOTED = re.compile(r""""[^"]*"|'[^']*'|(["'])""")
_BLOCK_LEAD = re.compile(r" *+(?:- ++(?:[\w-]++: ++)?+|[\w-]++: ++)(?!\[)")
_DECISION = re.compile(r"(?<![\w.-])D\d*-[\w.-]*\Z")
_REST_OF_ID = re.compile(r"(?:\.?[\w-])*")
_REST_OF_PATH = re.compile(r"(?:\.*[\w@+~$/-]|\[[\w.]*\]|\(\w*\)/)*")


def complete(plan: GsdPlan, offset: int) -> Iterable[Completion]:
    header = plan.doc.header
    content = header.bounds.content
    # Frontmatter that is not closed yet ends with the last line that looks like YAML.
    reach = content.end if header.trusted else line_around(plan.text, content.end).end + 1
    if header.present and content.start <= offset < reach:
        return _in_frontmatter(plan, offset)
    return complete_in_tags(plan, offset) or _in_text(plan, offset)


def _in_frontmatter(plan: GsdPlan, offset: int) -> Iterable[Completion]:
    cursor = cursor_in(plan.text, plan.doc.header.bounds.content, offset)
    slot = SchemaField(PlanFrontmatter).at(cursor.steps) if cursor else None
    if cursor is None or slot is None:
        return ()
    span, text = cursor.span, plan.text
    if slot.model and not cursor.after_key:
        form = "{}" if text.startswith(":", span.end) else "{}: "
        return complete_keys(slot, span, cursor.siblings, form)
    line = text[line_around(text, offset).start : offset]
    opening = next((found for found in _QUOTED.finditer(line) if found[1]), None)
    if not opening and line.rstrip().endswith(('"', "'", "]")):
        return ()  # The value is closed already.
    form = "{}" if opening else _form(text, cursor, slot)
    if slot.name in ("depends_on", "coupling_justified"):
        return _siblings(plan, span, form)
    if cursor.steps in (["phase"], ["plan"], ["wave"]):
        value = field_values(plan)[slot.name]
        return [Completion(span, value, CompletionKind.VALUE, text=form.format(value))]
    if slot.name == "requirements":
        return _requirements(plan, span, form)
    if slot.name in _PATH_KEYS:
        # Outside a list in brackets, spaces and brackets are part of a path.
        lead = opening or _BLOCK_LEAD.match(line)
        start = offset - len(line) + lead.end() if lead else span.start
        return (replace(p, text=form.format(p.label)) for p in _paths(plan, start, offset))
    return complete_values(slot, span, form)


def _form(text: str, cursor: Cursor, slot: SchemaField) -> str:
    """How to write a value at the cursor. The first item of a list begins the list too."""
    gap = " " * (text[cursor.span.start - 1] in ":-")
    if slot.item is None:
        return gap + "{}"
    if not cursor.after_key:
        return "- {}"
    return gap + _FIRST_ITEM[slot.name] if slot.name in _FIRST_ITEM else "\n  - {}"


def _reference(span: Span, name: str, detail: str, form: str = "{}") -> Completion:
    return Completion(span, name, CompletionKind.REFERENCE, clip(detail), text=form.format(name))


def _siblings(plan: GsdPlan, span: Span, form: str) -> Iterator[Completion]:
    phase = phase_of(plan)
    others = (t for t in plan.doc.header.dependencies if not t.span.touches(span))
    listed = {phase.names.find(token.text) for token in others}
    for member in phase.scheduled:
        if member.place.id and member.place.path != plan.path and member not in listed:
            yield _reference(span, member.id, member.doc.objective, form)


def _requirements(plan: GsdPlan, span: Span, form: str) -> Iterator[Completion]:
    """The phase's own come first."""
    place = place_of(plan.path)
    section, register = section_of(plan.files, place), requirement_index(plan.files, place)
    defined = register.defined if register else {}
    listed = {s.text for s in plan.doc.header.items("requirements") if not s.span.touches(span)}
    for name in dict.fromkeys([*(section.ids if section else ()), *defined]):
        if name not in listed:
            yield _reference(span, name, defined[name].text if name in defined else "", form)


def _word(text: str, start: int, offset: int, rest: re.Pattern[str]) -> Span:
    """With what is left of it after the cursor."""
    found = rest.match(text, offset, offset + _LONGEST_WORD)
    return Span(start, found.end() if found else offset)


def _paths(plan: GsdPlan, start: int, offset: int) -> Iterable[Completion]:
    root = place_of(plan.path).project or next(iter(plan.roots), None)
    span = _word(plan.text, start, offset, _REST_OF_PATH)
    return complete_path(plan.files, root, plan.text[start:offset], span) if root else ()


def _in_text(plan: GsdPlan, offset: int) -> Iterable[Completion]:
    before = plan.text[max(offset - _LONGEST_WORD, 0) : offset]
    word = re.split(r"""[\s,>`"']""", before)[-1].lstrip("([*")
    start = offset - len(word)
    if word.startswith("@"):
        return _paths(plan, start + 1, offset)
    if begun := _DECISION.search(word):
        span = _word(plan.text, start + begun.start(), offset, _REST_OF_ID)
        if decisions := decisions_of(plan.files, place_of(plan.path).folder).values():
            return [_reference(span, decision.id, decision.text) for decision in decisions]
    for block in plan.doc.tasks:
        lists = (c for c in block.value.element.children if c.name in ("files", "read_first"))
        if any(child.content.shift(block.offset).holds(offset) for child in lists):
            return _paths(plan, start, offset)
    return ()
